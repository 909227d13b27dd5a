//go:build record

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
)

// Each method here stages a room, and returns the inspection that is made of it after a restart.
// An inspection reads the room and then teaches on, since much of what is stored shows only then.

const ok = http.StatusOK

// fullScene sets every key that can be set at once.
const fullScene = `{
  "title": "Größe & <b>weight</b>", "notes": "Is it $5 or $10? **Bold**, and </script> as text.",
  "show": {"view": "network", "hard": true, "hideHeldOut": true, "error": "target-output"}, "controls": ["train", "rate"],
  "data": {
    "points": [[-1.5, 0.2, 0], [-1, -1, 0], [-0.4, 1.1, 1], [0.1, 1.6, 1], [1.2, -0.3, 2], [1.7, 0.4, 2], [0.3, -1.4, 0], [0.6, 0.9, 1]],
    "heldOut": [[-1.2, -0.4, 0], [1.4, 0, 2]], "heldOutShare": 0.2, "range": [-2, 2],
    "legend": {"x1": {"name": "height", "centre": 30, "scale": 5}, "x2": {"name": "girth", "centre": 2, "scale": 0.5}, "y": {"name": "kind", "centre": 0, "scale": 1}, "classes": ["Oak", "=Elm", "Ash"]}
  },
  "network": {
    "features": ["x1", "x2", "x1*x2"], "hidden": [2], "activation": "sigmoid", "output": "softmax", "bias": true, "init": "uniform", "seed": 9,
    "weights": [{"w": [[0.5, -0.3, 0.1], [-0.2, 0.8, 0.4]], "b": [0.1, -0.1]}, {"w": [[0.3, -0.6], [-0.4, 0.7], [0.9, 0.2]], "b": [0, 0.05, -0.05]}]
  },
  "training": {"loss": "cross-entropy", "reduction": "sum", "rate": 0.05, "batch": 3, "shuffle": true, "optimizer": "adam", "penalty": "l2", "penaltyRate": 0.01, "stop": "never"}
}`

// untidyLesson has what editors and people leave in files: a repeated key, a key in another case, and nulls.
const untidyLesson = `{
  "version": 1, "title": "A draft", "title": "Week 3",
  "scenes": [
    {"Title": "Draw two groups", "mode": "contribute", "quota": 3, "pattern": "blobs", "question": null,
     "scene": {"network": {"hidden": [], "weights": [{"w": [[0.4, -0.7]], "b": [0.2]}]}, "training": {"optimizer": "momentum", "rate": 0.3}}},
    {"scene": "xor", "notes": "Held back until the answer.", "rounds": 2, "action": "train", "epochs": 10,
     "question": {"kind": "choice", "text": "Is it $5 or $10, </script>?", "options": ["$5", "$10", "=Neither"], "answer": 1}},
    {"title": "Add a layer", "settings": {"hidden": [3, 2], "activation": "relu"}, "action": "step"},
    {"scene": {"data": {"generate": {"shape": "moons", "count": 20, "noise": 0.1, "seed": 4}}}, "mode": "explore", "controls": ["train", "layers"], "colours": true},
    {"scene": "https://playground.tensorflow.org/#activation=relu&dataset=gauss&networkShape=2&seed=0.5"},
    {"scene": ` + fullScene + `}
  ]
}`

func addPoint(x1, x2 float64, y int) string {
	return fmt.Sprintf(`"type":"addPoint","x1":%v,"x2":%v,"y":%d`, x1, x2, y)
}

func vote(choice int) string { return fmt.Sprintf(`"type":"vote","question":1,"choice":%d`, choice) }

const next, step = `"type":"next"`, `"type":"step"`

func (r *recorder) inspectLists() {
	key := r.server.hostKey()
	r.note(exchange{Route: "GET /api/library", Token: key}, ok)
	r.note(exchange{Route: "GET /api/lessons", Token: key}, ok)
	r.note(exchange{Route: "GET /api/library", Token: "a key that leaked"}, http.StatusUnauthorized)
}

func (r *recorder) roomOfAnOldHostKey(store string) (inspect func()) {
	s := r.newRoom("old-key", `{"scene":"worked-example"}`)
	student := s.as("").join()
	r.replaceHostKey(store)
	var renewed struct{ TeacherToken string }
	s.server.call("POST", s.path("teachers"), s.server.hostKey(), "", &renewed)
	return func() {
		s.noteRequest("GET state", renewed.TeacherToken, ok)
		s.noteRequest("GET state", s.teacher, http.StatusUnauthorized)
		s.noteRequest("GET state", student, ok)
	}
}

func (r *recorder) lessonInItsSecondRound() (inspect func()) {
	var saved struct{ ID string }
	r.server.call("POST", "/api/lessons", r.server.hostKey(), untidyLesson, &saved)
	s := r.newRoom("lesson", fmt.Sprintf(`{"lesson":%q}`, saved.ID))
	students := s.admit(5)
	s.teach(next)
	for k, student := range students {
		s.as(student).order(addPoint(-0.8+0.3*float64(k), 0.5, 1))
		s.as(student).order(addPoint(0.7-0.3*float64(k), -0.6, 0))
	}
	const repeated = `{"type":"addPoint","id":"sent twice","x1":0.9,"x2":0.9,"y":1}`
	s.as(students[0]).send(repeated)
	s.as(students[1]).order(addPoint(0.4321, 0, 1))
	s.teach(`"type":"eraseRegion","x1":[0.43,0.44],"x2":[-0.1,0.1]`, `"type":"train","epochs":15`, `"type":"bookmark","title":"Trained"`, next)
	s.teach(`"type":"removeStudent","author":7`, next) // the last student, whose points have been put aside
	for k, student := range students[:4] {
		s.as(student).order(vote(k % 3))
	}
	s.teach(next, next)
	s.as(students[0]).order(vote(2))
	s.as(students[1]).order(vote(1))
	s.forceCheckpoint()
	s.as(students[0]).order(vote(1))
	s.as(students[2]).order(vote(0))
	var assistant, moved struct{ TeacherToken, Code string }
	s.server.call("POST", s.path("assistants"), s.teacher, "", &assistant)
	s.server.call("POST", s.path("code"), s.teacher, "", &moved)
	s.teach(`"type":"setRules","locked":true`)
	recording := s.download()

	return func() {
		recording()
		s.noteRequest("POST join", "", http.StatusNotFound)
		s.code = moved.Code
		s.noteRequest("POST join", "", http.StatusForbidden)
		s.noteRequest("GET state", students[4], http.StatusForbidden)
		s.noteRequest("GET lesson", assistant.TeacherToken, ok)
		s.noteRequest("GET students/4", s.teacher, ok)
		s.noteRequest("GET /api/lessons/"+saved.ID, s.server.hostKey(), ok)
		s.noteLines(s.teacher, "snapshot", "lesson", "tally")
		s.noteLines(people.ProjectorToken(s.teacher), "invite")
		for _, student := range students[:3] {
			s.noteLines(student, "you", "vote")
		}
		s.note(exchange{Room: s.name, Route: "POST " + s.path("commands"), Token: students[0], Body: repeated}, ok)
		s.noteCommand(students[3], vote(1), ok)
		s.goOn(next, next, next) // reveal, train, and show the answer
		s.noteRequest("GET /api/recordings/"+s.replayKey+"/votes", "", ok)
		s.goOn(`"type":"goToScene","scene":3`, next, `"type":"loadClassPoints"`)
		s.noteLines(s.teacher, "snapshot")
		s.goOn(step, `"type":"reset"`, `"type":"setRules","mode":"contribute"`)
		s.noteCommand(students[0], addPoint(0, 0, 1), http.StatusConflict) // their three points are back
		s.noteCommand(students[2], addPoint(0, 0, 1), ok)
		for scene := 4; scene <= 6; scene++ {
			s.noteCommand(s.teacher, fmt.Sprintf(`"type":"goToScene","scene":%d`, scene), ok)
			s.note(exchange{Room: s.name, Route: "GET " + s.path("ws"), Token: s.teacher, Line: "snapshot"}, 0, append(timing, "pointsKept")...)
		}
		s.note(exchange{Room: s.name, Route: "POST /api/lessons", Token: s.server.hostKey(), Body: untidyLesson}, ok)
	}
}

func (r *recorder) builtInLesson() (inspect func()) {
	s := r.newRoom("built-in-lesson", `{"lesson":"matrices"}`)
	s.teach(`"type":"goToScene","scene":2`, next)
	recording := s.download()
	return func() {
		recording()
		s.noteRequest("GET lesson", s.teacher, ok)
		s.noteLines(s.teacher, "snapshot", "lesson")
		s.goOn(next)
	}
}

func (r *recorder) adamInMidStep() (inspect func()) {
	s := r.newRoom("adam", `{"scene":`+fullScene+`}`)
	student := s.admit(1)[0]
	s.teach(`"type":"train","epochs":12`, `"type":"editPoint","point":2,"x1":-0.7`, `"type":"deletePoint","point":8`)
	s.as(student).order(addPoint(1, 1, 2))
	deleted := s.as(student).order(addPoint(-1, 1, 1)).Point
	s.as(student).order(fmt.Sprintf(`"type":"deletePoint","point":%d`, deleted))
	s.teach(`"type":"train","epochs":8`, `"type":"setNeuron","layer":0,"neuron":1,"b":0.75`, `"type":"configure","rate":0.02`, `"type":"train","epochs":9`)
	s.teach(`"type":"show","logCost":true`, `"type":"focus","point":3`, step, `"type":"turn","by":4`, `"type":"editPoint","point":5,"x2":0.1`)
	recording := s.download()
	return func() {
		recording()
		s.noteLines(student, "snapshot")
		s.noteRequest("GET trace?point=1", student, ok)
		s.noteCommand(student, addPoint(0, 0, 0), ok) // its id follows the deleted one's
		s.goOn(`"type":"turn"`, step, `"type":"rewind","epoch":25`, `"type":"rewind","epoch":5`, `"type":"rewind","epoch":16`, step, `"type":"reset"`)
		s.goOn(`"type":"load","scene":` + fullScene)
	}
}

func (r *recorder) openPrediction() (inspect func()) {
	s := r.newRoom("prediction", `{"scene":"xor"}`)
	students := s.admit(2)
	s.teach(`"type":"train","epochs":5`, `"type":"ask","kind":"weight","weight":4`)
	s.as(students[0]).order(vote(0))
	s.as(students[1]).order(vote(1))
	s.teach(`"type":"reveal"`, `"type":"askAgain"`)
	s.as(students[1]).order(vote(2))
	recording := s.download()
	return func() {
		recording()
		s.noteLines(s.teacher, "tally")
		s.goOn(`"type":"reveal"`, step, `"type":"turn","by":30`)
		s.goOn(`"type":"configure","bias":false`, `"type":"ask","kind":"score"`) // the first puts the question away
	}
}

func (r *recorder) ownLabs() (inspect func()) {
	s := r.newRoom("own-labs", `{"scene":"xor"}`)
	students, latecomer := s.admit(3), s.as("").join()
	own := func(student int, commands ...string) {
		for _, fields := range commands {
			s.as(students[student]).order(`"own":true,` + fields)
		}
	}
	s.teach(`"type":"setRules","controls":["train","step","reset","points","layers","optimizer","rate"]`, `"type":"copyLab","epochs":10`)
	s.awaitLabs(10, 10, 10)
	own(0, addPoint(0.4321, 0.1, 1), addPoint(-0.2, 0.3, 0), `"type":"deletePoint","point":1`, step)
	own(1, `"type":"configure","hidden":[2,2]`, `"type":"configure","optimizer":"adam","rate":0.1`, `"type":"train","epochs":20`)
	s.awaitLabs(10, 11, 20)
	s.forceCheckpoint()
	own(2, `"type":"editPoint","point":2,"y":0`, step, step)
	s.teach(`"type":"show","spread":true`)
	eventually(s.t, "the spread has all three labs as they now are", func() bool {
		_, line := exchange{Route: "GET " + s.path("ws"), Token: s.teacher, Line: "snapshot"}.send(s.server)
		var snapshot protocol.Update
		must(0, json.Unmarshal(line, &snapshot))
		return snapshot.Spread != nil && slices.ContainsFunc(snapshot.Spread.Samples, func(lab protocol.Thumbnail) bool { return lab.Frame.Epoch == 12 })
	})
	s.teach(`"type":"showLab","author":3`, `"type":"eraseRegion","x1":[0.43,0.44],"x2":[0,0.2]`)
	recording := s.download()

	return func() {
		recording()
		s.noteLines(s.teacher, "snapshot")
		s.noteRequest("GET wall", s.teacher, ok)
		s.goOn(`"type":"showLab","author":3`) // the erased point stays erased
		s.goOn(`"type":"setRules","mode":"explore"`)
		for k, student := range students {
			s.noteCommand(student, `"own":true,`+step, ok)
			s.goOn(fmt.Sprintf(`"type":"showLab","author":%d`, 3+k), `"type":"setRules","mode":"explore"`)
		}
		s.noteLines(latecomer, "you")
		s.noteWallAt(10, 12, 13, 21)
	}
}

func (r *recorder) endedRoom() (inspect func()) {
	s := r.newRoom("ended", `{"scene":"blobs"}`)
	student, key := s.admit(1)[0], r.server.hostKey()
	s.as(student).order(addPoint(0.25, -0.25, 1))
	s.teach(`"type":"ask","kind":"colour","spot":[0.5,0.5]`)
	s.as(student).order(vote(1))
	s.teach(`"type":"reveal"`, `"type":"train","epochs":20`, `"type":"focus","view":"sum"`, `"type":"turn"`, `"type":"end"`)

	var item, whole, cutShort struct{ ID, ReplayKey string }
	s.server.call("GET", s.path("replay"), s.teacher, "", &item)
	firstLink := item.ReplayKey
	s.server.call("PATCH", "/api/library/"+s.libraryID(), key, `{"title":"Week 2: Größe"}`, &item)
	s.server.call("PATCH", "/api/library/"+item.ID, key, `{"link":"renew"}`, &item)
	s.replayKey = item.ReplayKey
	_, file := s.server.fetch("GET", "/api/recordings/"+s.replayKey, "", nil)
	s.server.call("POST", "/api/recordings", key, string(file), &whole)
	s.server.call("PATCH", "/api/library/"+whole.ID, key, `{"link":"withdraw"}`, new(any))
	s.server.call("POST", "/api/recordings", key, string(file[:bytes.LastIndex(file, []byte(`"seq"`))]), &cutShort)
	deleted := r.newRoom("deleted", `{}`)
	s.server.call("DELETE", "/api/library/"+deleted.libraryID(), key, "", new(any))
	recording := s.download()

	return func() {
		recording()
		s.noteRequest("GET replay", student, ok)
		s.noteRequest("GET /api/recordings/"+s.replayKey+"/votes", "", ok)
		s.noteRequest("GET /api/recordings/"+firstLink, "", http.StatusNotFound)
		s.noteRequest("GET /api/recordings/"+whole.ReplayKey, "", http.StatusNotFound)
		s.noteRequest("GET /api/recordings/"+cutShort.ReplayKey+"/votes", "", ok)
		s.note(exchange{Room: s.name, Route: "GET /api/library/" + whole.ID + "/recording", Token: key, Recording: s.recordingFile()}, ok)
		deleted.noteRequest("GET state", deleted.teacher, http.StatusNotFound)
		s.noteCommand(s.teacher, step, http.StatusGone)
		s.goOn(`"type":"reopen"`, step)
	}
}

// runsUnderWay comes last, so that the server stops in the middle of their two seconds.
func (r *recorder) runsUnderWay() (inspect func()) {
	const train, own = `"type":"train","epochs":100`, `"own":true,`
	labs := r.newRoom("exploring", `{"scene":"worked-example"}`)
	students := labs.admit(2)
	labs.teach(`"type":"setRules","mode":"explore","controls":["train","reset","points"]`)
	busy := labs.as(students[0])
	busy.order(own + fmt.Sprintf(`"type":"deletePoint","point":%d`, busy.order(own+addPoint(0, 0, 0)).Point))
	shared := r.newRoom("running", `{"scene":"xor"}`)
	busy.order(own + train)
	shared.as(shared.teacher).order(train)
	eventually(r.t, "the run has begun", func() bool { return shared.as(shared.teacher).state().Epoch > 10 })

	return func() {
		shared.noteEndOfRun()
		labs.noteWallAt(100)
		for _, student := range students {
			labs.noteCommand(student, own+addPoint(0.5, 0.5, 0), ok)
		}
		labs.noteCommand(students[0], own+`"type":"reset"`, ok)
		labs.goOn(`"type":"showLab","author":3`)
	}
}
