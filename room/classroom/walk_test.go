package classroom

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

// walkedLesson has every kind of scene and move, two scenes with one title, and settings that some points refuse.
const walkedLesson = `{"scenes":[
	{"title":"Ours","scene":{"network":{"hidden":[2]}},"mode":"contribute","question":{"kind":"score"},"rounds":2,"epochs":4},
	{"title":"Ours","settings":{"output":"softmax","classes":3},"mode":"contribute","question":{"kind":"weight"}},
	{"settings":{"classes":2},"mode":"explore","controls":["step","points"],"action":"best"},
	{"scene":"worked-example","notes":"Later","question":{"kind":"choice","text":"?","options":["a","b","c"],"answers":[0,2]},"action":"sum"},
	{"scene":"blobs","action":"starts","epochs":3},
	{"question":{"kind":"colour","spot":[0,0]},"epochs":6},
	{"slide":"Alone"},
	{"panels":[],"question":{"kind":"choice","text":"Only","options":["a","b"],"answer":0}},
	{"slide":"Beside","panels":["plot"],"mode":"contribute"},
	{"task":"balls","action":"train","epochs":3},
	{"settings":{"rate":0.3},"task":"balls","action":"train","epochs":3}]}`

// walk is a lecture in which anyone may send anything.
type walk struct {
	*lecture
	dice        *rand.Rand
	lastPicture string
	log         []string
	accepted    map[string]int
	askedIn     map[int]int // the scene of each question
	lastSceneAt map[int]int // the newest scene when each was asked
	isGraded    map[int]bool
}

// withLog adds the way that led to the failure.
type withLog struct {
	*testing.T
	log *[]string
}

func (w withLog) Fatalf(format string, args ...any) {
	w.Helper()
	w.T.Fatalf("%s\nafter:\n%s", fmt.Sprintf(format, args...), strings.Join(*w.log, "\n"))
}

var walks = flag.Int("walks", 60, "how many random lectures to hold")

func TestARandomLectureLosesNothingAndCanBeUndone(t *testing.T) {
	accepted := map[string]int{}
	for seed := range uint64(*walks) {
		w := &walk{dice: rand.New(rand.NewPCG(seed, 16)), accepted: accepted, askedIn: map[int]int{}, lastSceneAt: map[int]int{}, isGraded: map[int]bool{}}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w.lecture = newLecture(withLog{t, &w.log}, ``, walkedLesson)
			w.lastPicture = w.picture()
			for range 150 {
				w.takeAStep()
			}
		})
	}
	for _, kind := range append(slices.Collect(maps.Keys(protocol.CommandTypes)), "graded score", "graded colour", "graded weight", "graded number", "roll") {
		if accepted[kind] == 0 && kind != "hint" { // only a learner may ask for one
			t.Errorf("no %s was ever accepted, so the walk proves nothing about it", kind)
		}
	}
}

func (w *walk) takeAStep() {
	switch n := w.dice.IntN(100); {
	case n < 3:
		w.log = append(w.log, "restart")
		before := w.lastPicture
		w.Recount(0)
		w.commit(n == 0)
		if w.restart(); w.picture() != before || w.HasUpdate() {
			w.t.Fatalf("a restart changed\n%s to\n%s", before, w.picture())
		}
	case n < 10:
		w.log = append(w.log, "time passes")
		before := w.studentWork()
		w.runFor(1 + w.dice.IntN(5))
		w.at(w.now.Unix())
		w.checkNothingIsLost("", before)
		w.lastPicture = w.picture()
	case n < 13:
		for range 1 + w.dice.IntN(6) {
			w.send(w.teacher, w.oneOf(undo, undo, redo))
			w.checkQuestion()
		}
	case n < 15:
		w.followAnEdit()
	case n < 48:
		w.send(w.students[w.dice.IntN(len(w.students))], w.studentCommand())
	default:
		w.send(w.teacher, w.teacherCommand())
	}
	w.checkQuestion()
	w.checkNothingIsShared()
	w.checkScreens()
}

func (w *walk) followAnEdit() {
	edited := strings.Replace(w.editedLesson(), w.oneOf(`"hidden":[2]`, `"classes":2`, "none"), w.oneOf(`"hidden":[1]`, `"mistake":1`), 1)
	w.log = append(w.log, "the list now has "+edited)
	before := w.studentWork()
	w.FollowLesson(demos.StoredLesson(json.RawMessage(edited)), w.course.plan.lesson.ID, w.now)
	w.commit(false)
	w.checkNothingIsLost("", before)
	w.lastPicture = w.picture()
}

func (w *walk) send(from protocol.Member, fields string) {
	kind, _, _ := strings.Cut(strings.TrimPrefix(fields, `"type":"`), `"`)
	before, work, due, wasRunning := w.lastPicture, w.studentWork(), w.dueMove(), w.lab.Running()
	maySkip := kind == "next" && w.refusedMove != protocol.LessonPlace{}
	refused := w.try(from, "%s", fields)
	w.log = append(w.log, fmt.Sprintf("%d: %s → %v", from.Number, fields, refused))
	after := w.picture()
	if w.lastPicture = after; refused != nil {
		if after != before {
			w.t.Fatalf("a refusal changed\n%s to\n%s", before, after)
		}
		return
	}
	if w.accepted[kind]++; w.view.Balls.Roll != nil {
		w.accepted["roll"]++
	}
	if kind == "next" && due.Command != nil {
		kind = typeOf(due.Command)
	}
	if strings.Contains(fields, "afresh") {
		kind = "afresh"
	}
	w.checkNothingIsLost(kind, work)
	// A run that is under way goes on beneath some changes, and Undo then leaves its training alone.
	if from == w.teacher && slices.Contains(undoable, kind) && after != before && !wasRunning && !maySkip && w.dice.IntN(2) == 0 {
		w.checkUndo(before, after)
	}
}

func typeOf(command protocol.Command) string {
	for name, kind := range protocol.CommandTypes {
		if kind.Go == reflect.TypeOf(command) {
			return name
		}
	}
	return ""
}

var undoable = strings.Fields(`addPoint addPoints editPoint deletePoint clearPoints generate configure reset reseed setNeuron
	load showScene deleteScene loadClassPoints goToScene afresh loadLesson copyLab showLab dropBall clearBalls setWeights pinRun unpinRun`)

func (w *walk) checkUndo(before, after string) {
	for _, each := range [][2]string{{"undo", before}, {"redo", after}} {
		w.log = append(w.log, each[0]+", to check")
		if w.as(w.teacher, `"type":%q`, each[0]); w.picture() != each[1] {
			w.t.Fatalf("%s gave\n%s want\n%s", each[0], w.picture(), each[1])
		}
	}
}

// work is one thing that a student has made.
type work struct {
	kind        string
	of, student int
}

// studentWork lists it all, in every scene.
func (w *walk) studentWork() map[work]bool {
	all := map[work]bool{}
	for _, s := range w.scenes.all {
		saved := w.labOf(s)
		for _, p := range saved.Where(func(p lab.Point) bool { return s.isPlacedByClass(saved, p) }) {
			all[work{"point", p.ID, p.Author}] = !w.removals.IsErased(lab.Point{ID: p.ID}) // a removed student may be readmitted
		}
		if s.poll != nil {
			for student := range s.poll.Voters() {
				all[work{map[bool]string{true: "prediction", false: "vote"}[s.poll.IsAboutNetwork()], s.poll.Question().ID, student}] = true
			}
		}
		for id := range ballsOf(s.balls).Starts {
			all[work{"ball", s.ID, id}] = id > 0
		}
		if s.labs != nil {
			for student := range variantsOf(s.labs) {
				all[work{"lab", s.labs.ID, student}] = true
			}
		}
	}
	return all
}

// mayRemove lists the commands with which a teacher, or a point's author, asks for such work to go.
// A question also goes when its network is changed into one that it is not about, or its Step is past.
var mayRemove = map[string][]string{
	"point":      strings.Fields(`deletePoint eraseRegion deleteScene redo undo`),
	"vote":       strings.Fields(`ask askAgain dismiss deleteScene afresh redo`),
	"prediction": strings.Fields(`ask askAgain dismiss deleteScene afresh undo redo configure generate step train play reset reseed rewind clearPoints`),
	"ball":       strings.Fields(`clearBalls deleteScene undo redo`),
	"lab":        strings.Fields(`copyLab deleteScene afresh redo`),
}

func (w *walk) checkNothingIsLost(command string, before map[work]bool) {
	now := w.studentWork()
	for made, wasThere := range before {
		isErased := made.kind == "point" && w.removals.IsErased(lab.Point{ID: made.of})
		if wasThere && !now[made] && !w.isInAShownLab(made) && (!slices.Contains(mayRemove[made.kind], command) || made.kind == "point" && command == "undo" && !isErased) {
			w.t.Fatalf("%q lost %+v", command, made)
		}
	}
}

// isInAShownLab reports whether a point is one that a student drew in their own lab, and that lab's scene still has.
// A scene that carries on from there counts its copy as the class's, and Undo may take that scene away again.
func (w *walk) isInAShownLab(made work) bool {
	return made.kind == "point" && slices.ContainsFunc(w.scenes.all, func(s *scene) bool {
		saved := w.labOf(s)
		return len(saved.Where(func(p lab.Point) bool { return p.ID == made.of && !s.isPlacedByClass(saved, p) })) > 0
	})
}

// checkQuestion holds a question to the scene that it was asked in, and its answer to that scene's network.
func (w *walk) checkQuestion() {
	q, scene := w.view.Question, w.view.Class.SceneID
	if q.ID == 0 {
		return
	}
	w.lastSceneAt[q.ID] = cmp.Or(w.lastSceneAt[q.ID], w.scenes.LastScene)
	// Undo may keep a question apart with a copy of its lab, in a scene that is newer than the question.
	if w.askedIn[q.ID] = cmp.Or(w.askedIn[q.ID], scene); w.askedIn[q.ID] != scene && scene <= w.lastSceneAt[q.ID] {
		w.t.Fatalf("question %d of scene %d is shown in scene %d", q.ID, w.askedIn[q.ID], scene)
	}
	if !q.IsAnswered() || !q.Subject().IsAboutNetwork() || w.isGraded[q.ID] {
		return
	}
	w.isGraded[q.ID] = true
	w.accepted["graded "+q.Kind]++
	var isRight bool
	switch frame := w.view.Frame; q.Kind {
	case demos.ScoreQuestion:
		isRight = (*q.Answer == 0) == (frame.Correct == frame.Total)
	case demos.ColourQuestion:
		isRight = *q.Answer == w.lab.ClassAt(q.Spot[0], q.Spot[1])
	case demos.NumberQuestion:
		isRight = math.Abs(q.Solution.Value-float64(frame.Cost)) <= 1e-5*max(1, q.Solution.Value)
	case demos.WeightQuestion:
		change := w.view.Trace.Change[q.Weight]
		isRight = []bool{change > 0, change < 0, change == 0}[*q.Answer]
	}
	if !isRight {
		w.t.Fatalf("%s was graded beside %+v", protocol.Line(q), w.view.Frame)
	}
}

// checkNothingIsShared guards the journal, which stores a scene's votes and labs as that scene's alone.
func (w *walk) checkNothingIsShared() {
	for k, a := range w.scenes.all {
		for _, b := range w.scenes.all[:k] {
			if a.poll != nil && a.poll == b.poll || a.labs != nil && a.labs == b.labs {
				w.t.Fatalf("scenes %d and %d share their votes or labs", b.ID, a.ID)
			}
		}
	}
}

func (w *walk) checkScreens() {
	saved := w.lab.Save()
	if got, want := protocol.Line([]any{w.view.Points, w.view.Setup, w.view.Focus, w.view.Frame.Epoch}), protocol.Line([]any{saved.Points, saved.Setup, saved.Focus, saved.State.Epoch}); !bytes.Equal(got, want) {
		w.t.Fatalf("screens have %s, and the lab %s", got, want)
	}
	if !isSameSlide(w.view.Slide, w.slide()) || protocol.InkBetween(w.view.Ink, w.shown().ink.strokes()) != nil {
		w.t.Fatalf("screens have %+v under %v", w.view.Slide, w.view.Ink)
	}
	if balls := w.view.Balls; balls.ChangeTo(w.ballsOnShow().Balls).ChangesBalls() || balls.Roll != nil && balls.Roll.Key != w.lab.DescentKey(w.lab.SurfaceWindow().Weights) {
		w.t.Fatalf("screens have the balls %s", protocol.Line(balls))
	}
	if slices.ContainsFunc(w.view.Points, w.removals.IsErased) {
		w.t.Fatalf("an erased point is on show")
	}
}

func (w *walk) oneOf(choices ...string) string { return choices[w.dice.IntN(len(choices))] }

func (w *walk) anyPoint() int {
	if points := w.view.Points; len(points) > 0 {
		return points[len(points)-1-w.dice.IntN(min(len(points), 6))].ID
	}
	return 1
}

func (w *walk) pointCommand() string {
	x, f := w.dice.Float64()*2-1, fmt.Sprintf
	add := f(`"type":"addPoint","x1":%.2f,"x2":%.2f,"y":%d`, x, x*x, w.dice.IntN(7)%3)
	return w.oneOf(add, add, add, f(`"type":"editPoint","point":%d,"x1":%.2f`, w.anyPoint(), x), f(`"type":"deletePoint","point":%d`, w.anyPoint()))
}

func (w *walk) studentCommand() string {
	switch {
	case w.view.Question.Open && w.dice.IntN(2) == 0:
		form := map[string]string{"number": `"value":%d`, "spot": `"spot":[0.%d,0.5]`}[w.view.Question.Kind]
		return w.voteOf(fmt.Sprintf(cmp.Or(form, `"choice":%d`), w.dice.IntN(2)))
	case w.dice.IntN(30) == 0:
		return `"type":"lost"`
	case w.view.Class.Task == demos.BallsTask && !w.view.Class.Exploring:
		return drop(w.dice.Float64(), -w.dice.Float64())
	case w.view.Class.Exploring:
		return w.oneOf(step, `"type":"reset"`, w.pointCommand()) + `,"own":true`
	}
	return w.pointCommand()
}

// editedLesson rewords a scene, and may move, repeat or delete one.
func (w *walk) editedLesson() string {
	var file struct{ Scenes []json.RawMessage }
	must(0, json.Unmarshal([]byte(strings.Replace(walkedLesson, w.oneOf("Ours", "Later"), "Edited", 1)), &file))
	switch scenes := file.Scenes; w.dice.IntN(4) {
	case 0:
		scenes[3], scenes[4] = scenes[4], scenes[3]
	case 1:
		file.Scenes = slices.Insert(scenes, 1, scenes[0])
	case 2:
		file.Scenes = slices.Delete(scenes, 3, 4)
	}
	return string(protocol.Line(file))
}

func (w *walk) teacherCommand() string {
	if w.isEnded {
		return `"type":"reopen"`
	}
	n, f := w.dice.IntN, fmt.Sprintf
	if w.view.Focus.Walking && n(8) == 0 {
		return w.oneOf(`"type":"turn"`, `"type":"checkGradient"`)
	}
	if w.view.Question.Open && n(3) == 0 {
		return w.oneOf(`"type":"train","epochs":2`, step, `"type":"reveal"`, `"type":"showAnswer"`)
	}
	if w.view.Class.Task == demos.BallsTask && n(2) == 0 {
		return w.oneOf(drop(0.5, 0.5), `"type":"train","epochs":2`, step, reset, `"type":"pause"`, `"type":"clearBalls"`, `"type":"setRules","task":"points"`)
	}
	student, scene := w.students[n(len(w.students))].Number, w.scenes.all[n(len(w.scenes.all))].ID
	edited := w.editedLesson()
	groups := [][]string{
		{next}, {next}, {next},
		{goTo(1 + n(11)), goTo(1 + n(3)), afresh(1 + n(11)), afresh(max(w.course.number(), 1))},
		{undo, undo, redo},
		{mode("watch"), mode("contribute"), mode("contribute"), mode("explore"), wantBalls, `"type":"setRules","quota":9,"controls":["step","points","reset"]`},
		{load("worked-example"), `"type":"load","scene":{},"mode":"contribute"`, f(`"type":"loadClassPoints","set":%d`, n(2)), f(`"type":"showScene","sceneId":%d`, scene)},
		{w.pointCommand(), `"type":"addPoints","points":[[0,0,1],[0.5,0,0]]`, `"type":"clearPoints"`, `"type":"generate","shape":"xor","count":10`},
		{f(`"type":"train","epochs":%d`, 1+n(8)), `"type":"play"`, `"type":"pause"`, step, f(`"type":"rewind","epoch":%d`, n(3))},
		{`"type":"reset"`, `"type":"reseed","seed":5`, `"type":"setNeuron","layer":0,"neuron":0,"b":0.5`, `"type":"configure",` +
			w.oneOf(f(`"hidden":[%d]`, 1+n(3)), `"rate":0.3`, `"optimizer":"adam"`, `"heldOutShare":0.3`, `"output":"linear"`, `"output":"sigmoid"`, `"activation":"relu"`)},
		{`"type":"endWalk"`, f(`"type":"focus","view":%q`, w.oneOf("network", "sum", "matrices", "surface", "evaluation", "gradients", "compare"))},
		{`"type":"pinRun"`, `"type":"unpinRun","pin":0`, `"type":"setWeights","weights":[0,1],"values":[0.5,-1]`, `"type":"setRules","task":"test-points"`},
		{`"type":"ask","kind":"score"`, `"type":"ask","kind":"colour","spot":[0,0]`, `"type":"ask","kind":"weight","weight":1`,
			`"type":"ask","kind":"choice","text":"?","options":["a","b"],"answer":1`, `"type":"reveal"`, `"type":"reveal"`, `"type":"askAgain"`, `"type":"showAnswer"`, `"type":"dismiss"`},
		{`"type":"ask","kind":"number","text":"?","value":1,"explanation":"e","seconds":3`, `"type":"ask","kind":"number","measure":"cost"`, `"type":"ask","kind":"spot","text":"?"`,
			`"type":"ask","kind":"colour","spot":[0.5,0],"seconds":5`},
		{`"type":"copyLab"`, `"type":"showLab"`, f(`"type":"showLab","author":%d`, student)},
		{`"type":"eraseRegion","x1":[0.5,1],"x2":[-1,1]`, f(`"type":"removeStudent","author":%d`, student), `"type":"readmit","authors":[3,4,5]`, `"type":"readmit","authors":[3,4,5]`,
			`"type":"removeNewcomers","seconds":30`, f(`"type":"deleteScene","sceneId":%d`, scene)},
		{`"type":"loadLesson","lesson":` + walkedLesson, `"type":"editLesson","lesson":` + edited, f(`"type":"editLesson","scene":%d,"finished":true,"lesson":%s`, n(7), edited),
			`"type":"show","lobby":true,"spread":true`, `"type":"point","onPlot":true`, `"type":"bookmark"`, `"type":"end"`},
		{f(`"type":"draw","on":"plot","line":%d,"points":[%d,0]`, n(2), n(9)), `"type":"draw","on":"slide","points":[0,0]`, `"type":"wipe"`, `"type":"wipe","last":true`,
			`"type":"show","panels":["cost"],"blank":true`, `"type":"voice","voice":"on","recorder":"a"`},
	}
	return w.oneOf(groups[n(len(groups))]...)
}
