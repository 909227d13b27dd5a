package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

// timeLab has 100 students, 500 points and 100 recordings as its usual size.
func timeLab(w *stopwatch) {
	scene := sceneOf(500*w.scale, `,"network":{"hidden":[6,4]}`)
	var room answer
	w.measure("Start a room", func(int) { room = w.post("", hostKey, `{"scene":`+scene+`}`) })
	at, teach, students := "/api/rooms/"+room.Code, w.teacherOf(room), w.fill(room)
	w.measure("Join", func(int) { w.join(room) })
	teach(`"type":"train","epochs":1000`)
	w.awaitRest(room)
	w.measure("Read the state", func(int) { w.fetch("GET "+at+"/state", room.TeacherToken, "") })
	w.measure("Rewind", func(int) { teach(`"type":"rewind","epoch":%d`, rand.N(1000)) })
	w.measure("Step", func(int) { teach(`"type":"step"`) })
	w.measure("A student's own gradient", func(try int) { w.fetch("GET "+at+"/trace", students[try], "") })
	w.measure("Check the gradient", func(int) { teach(`"type":"checkGradient"`) })
	teach(`"type":"focus","view":"matrices"`)
	w.measure("The matrix view's slider", func(int) { teach(`"type":"rewind","epoch":%d`, rand.N(7)) })
	w.measure("A whole class votes", func(try int) {
		teach(`"type":"ask","kind":"score"`)
		forEach(len(students), len(students), func(k int) {
			w.order(room, students[k], fmt.Sprintf(`"type":"vote","question":%d,"choice":%d`, try+1, k%2))
		})
		teach(`"type":"reveal"`)
	})

	recording, file := "/api/recordings/"+room.ReplayKey, ""
	w.measure("Download the recording", func(int) { file = string(w.fetch("GET "+recording, "", "")) })
	w.measure("Save it as a page", func(int) { w.fetch("GET "+recording+"/html", "", "") })
	w.measure("Export the votes", func(int) { w.fetch("GET "+recording+"/votes", "", "") })
	w.measure("Upload it", func(int) { w.fetch("POST /api/recordings", hostKey, file) })
	w.measure("Fork it", func(int) { w.fetch("POST "+recording+"/forks", "", `{"scene":`+scene+`}`) })

	teach(`"type":"load","scene":"xor"`)
	teach(`"type":"setRules","mode":"explore"`)
	forEach(len(students), 64, func(k int) { w.order(room, students[k], `"type":"reseed","own":true`) })
	w.measure("A page of the wall", func(int) { w.fetch("GET "+at+"/wall", room.TeacherToken, "") })
	forEach(100*w.scale, 16, func(int) { w.post("", hostKey, `{}`) })
	w.measure("List the recordings", func(int) { w.fetch("GET /api/library", hostKey, "") })
}

// timeClass has 100 students and 500 points as its usual size.
func timeClass(w *stopwatch) {
	room := w.post("", hostKey, `{"scene":`+sceneOf(500*w.scale, `,"network":{"hidden":[6,4]}`)+`}`)
	at, teach, students := "/api/rooms/"+room.Code, w.teacherOf(room), w.fill(room)
	everyone := func(fields func() string) {
		forEach(len(students), len(students), func(k int) { w.order(room, students[k], fields()) })
	}
	asked := 0
	for _, question := range []struct {
		name, fields string
		vote         func() string
	}{
		{"a number", `"kind":"number","measure":"cost"`, func() string { return fmt.Sprintf(`"value":%f`, rand.ExpFloat64()) }},
		{"a spot", `"kind":"spot","target":"boundary"`, func() string { return fmt.Sprintf(`"spot":[%f,%f]`, 2*rand.Float64()-1, 2*rand.Float64()-1) }},
	} {
		w.measure("A whole class answers with "+question.name+", and it is graded", func(int) {
			teach(`"type":"ask","seconds":60,%s`, question.fields)
			asked++
			everyone(func() string { return fmt.Sprintf(`"type":"vote","question":%d,%s`, asked, question.vote()) })
			teach(`"type":"reveal"`)
			teach(`"type":"train","epochs":1`)
			w.awaitRest(room)
		})
	}
	w.measure("A whole class is lost", func(try int) {
		everyone(func() string { return fmt.Sprintf(`"type":"lost","noLonger":%t`, try%2 == 1) })
	})
	w.measure("List the students", func(int) { w.fetch("GET "+at+"/students", room.TeacherToken, "") })
	var half []string
	for author := range len(students) / 2 {
		half = append(half, fmt.Sprint(author+3)) // the teacher and the projector come first
	}
	w.measure("Remove half of them, and take that back", func(int) {
		for _, command := range []string{"removeStudent", "readmit"} {
			teach(`"type":%q,"authors":[%s]`, command, strings.Join(half, ","))
		}
	})
}

func (w *stopwatch) awaitRest(room answer) {
	for bytes.Contains(w.fetch("GET /api/rooms/"+room.Code+"/state", room.TeacherToken, ""), []byte(`"running":true`)) {
		time.Sleep(20 * time.Millisecond)
	}
}
