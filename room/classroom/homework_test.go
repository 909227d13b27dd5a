package classroom

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

func TestEachBuiltInLessonCanBeFinishedByNextAndStaysSmall(t *testing.T) {
	names := demos.LessonNames
	if testing.Short() {
		names = []string{"tiny-network"}
	}
	for _, name := range names {
		c := newStudy(t, strconv.Quote(name))
		for due := c.dueMove(); due.Kind != lesson.End; due = c.dueMove() {
			if c.Homework().CompletionCode != "" && c.course.number() < len(c.assigned.Parts) {
				t.Fatalf("%s gave its code in scene %d", name, c.course.number())
			}
			switch {
			case due.Kind == lesson.Answer:
				c.do(c.answer(0))
			case c.areBallsRolling():
				c.finishRoll()
			case c.lab.Running():
				c.lab.Tick(1)
				c.lab.Work(func() bool { return true })
				c.Settle()
			default:
				c.do(next)
			}
		}
		c.commit(true)
		size := len(protocol.Line(c.records[0])) + len(protocol.Line(c.view.Snapshot()))
		t.Logf("%s: a checkpoint of %d KB, and %d KB in memory", name, size>>10, c.Bytes()>>10)
		before := c.picture()
		if c.restart(); c.picture() != before || c.Homework().CompletionCode == "" || size > 150<<10 {
			t.Errorf("%s ends with a checkpoint of %d bytes, and after a restart at %s", name, size, c.homeworkLine())
		}
	}
}

const (
	askHint = `"type":"hint"`
	// bandWeights separate XOR with two neurons.
	bandWeights = `"type":"setWeights","weights":[0,1,2,3,4,5,6,7,8],"values":[9,9,9,9,4,-4,-9,9,9]`
)

func train(epochs int) string { return `"type":"train","epochs":` + strconv.Itoa(epochs) }

func homeworkOf(scenes ...string) string {
	return `{"version":2,"scenes":[{` + strings.Join(scenes, "},{") + `}]}`
}

func TestOnlyTheFirstAnswerCountsWhateverFollows(t *testing.T) {
	c := newStudy(t, homeworkOf(
		`"slide":"A","rounds":2,"question":{"kind":"choice","text":"?","options":["a","b"],"answer":1,"seconds":10,"explanation":"Why"}`,
		`"scene":"xor","question":{"kind":"score"},"notes":"It does"`,
		`"panels":[],"question":{"kind":"number","text":"?","value":3,"tolerance":1}`,
		`"slide":"B","question":{"kind":"choice","text":"Fun?","options":["a","b"]}`,
	))
	c.do(next)
	c.deny(refusal.Closed, next, next)
	if c.KeepTime(1) != 0 || !c.Homework().MustAnswer || c.Progress().OutOf != 3 {
		t.Fatalf("an open question has a countdown, or tells %s", c.homeworkLine())
	}
	c.do(c.answer(0))
	if q := c.view.Question; !q.IsRight(1) || q.Explanation != "Why" || c.Progress().Scenes[0].Question != protocol.Wrong {
		t.Fatalf("a wrong vote shows %+v", q)
	}
	c.do(afresh(1), next)
	c.deny(refusal.Closed, c.answer(1))

	c.do(next)
	c.deny(refusal.Forbidden, train(5), step, `"type":"focus","view":"gradients"`)
	c.do(next)
	c.do(c.answer(0))
	c.deny(refusal.Forbidden, train(5), reset, `"type":"reseed"`)
	c.do(next)
	c.runFor(3)
	c.do(goTo(3), `"type":"vote","question":3,"value":4`, goTo(4), next, `"type":"vote","question":4,"choice":0`, goTo(2))
	c.expectScore(1)
	if c.restart(); c.view.Setup.Notes != "" || c.Homework().CompletionCode != "" || !slices.Equal(c.Homework().Left, []int{2}) {
		t.Fatalf("a run that has yet to end shows %q, and tells %s", c.view.Setup.Notes, c.homeworkLine())
	}
	c.do(next)
	c.finishRun()
	c.expectScore(2)
	if c.view.Setup.Notes != "It does" || c.Homework().CompletionCode != c.people.Person(learner).CompletionCode() {
		t.Fatalf("the end shows %q, and tells %s", c.view.Setup.Notes, c.homeworkLine())
	}
	c.do(reset, step, goTo(1))
	if !c.view.Question.IsRight(1) || !bytes.Contains(c.Greeting(c.me), []byte(`"vote":{"choice":0`)) {
		t.Errorf("coming back shows %+v, and tells %s", c.view.Question, c.Greeting(c.me))
	}
}

func TestPausingDoesNotChangeTheNetworksAnswer(t *testing.T) {
	answers := map[float64]bool{}
	for _, isPaused := range []bool{false, true} {
		c := newStudy(t, homeworkOf(`"scene":"overfitting","settings":{"stop":"held-out","heldOutShare":0.4},"epochs":5000,"question":{"kind":"number","measure":"cost"}`))
		c.do(next, `"type":"vote","question":1,"value":0`, next)
		if c.runFor(4); isPaused { // the run waits 100 epochs for a lower test cost, and this is some 80 in
			c.do(`"type":"pause"`, next)
		}
		c.finishRun()
		answers[c.view.Question.Solution.Value] = c.view.Run.Why != nil
	}
	if !slices.Equal(slices.Collect(maps.Values(answers)), []bool{true}) {
		t.Errorf("the answers, and whether their runs stopped early, are %v", answers)
	}
}

func TestNoOtherSceneGivesAnAnswerAway(t *testing.T) {
	c := newStudy(t, homeworkOf(`"scene":"xor"`, `"question":{"kind":"score"}`, `"slide":"All right!","trainedTo":200`, `"scene":"blobs"`))
	c.deny(refusal.Forbidden, train(200))
	c.do(goTo(3))
	if work := c.Homework(); work.WaitsFor != 2 || c.view.Slide.Text != "" || len(c.view.Points) > 0 || work.Scenes[2].Seen {
		t.Fatalf("a jump past the question shows %+v, and tells %s", c.view.Slide, c.homeworkLine())
	}
	c.do(goTo(4), train(1), goTo(3), next, next, `"type":"vote","question":2,"choice":0`, goTo(3))
	if c.view.Slide.Text != "All right!" || c.lab.Epoch() != 200 {
		t.Fatalf("once it is answered, the scene shows %+v at epoch %d", c.view.Slide, c.lab.Epoch())
	}
	c.do(goTo(1), train(1))
}

func TestAGoalIsCheckedAtEachEpochAndNothingGoesRoundIt(t *testing.T) {
	const everything = `"scene":"xor-two-neurons","controls":["train","reset","hand","points","layers","output","batch","dataset","held-out","display"],`
	run := func(goal string, commands ...string) *study {
		c := newStudy(t, homeworkOf(everything+`"goal":`+goal))
		c.do(commands...)
		c.finishRun()
		return c
	}
	// The epoch at which a plain run gets there is found one epoch at a time.
	c, needed := run(`{"cost":0.1}`), 0
	for ; c.Progress().Score == 0; needed++ {
		c.do(train(1))
		c.finishRun()
	}
	within := func(epochs int) string { return fmt.Sprintf(`{"cost":0.1,"epochs":%d}`, epochs) }
	run(within(needed), `"type":"play","speed":1000`, train(2000)).expectScore(1)
	if c = run(within(needed-1), train(2000)); c.Homework().Goal.Obstacle == nil || c.Homework().Goal.Now.Cost >= 0.1 {
		t.Errorf("a run that was too slow tells %s", c.homeworkLine())
	}
	c.expectScore(0)
	run(`{"cost":0.1}`, bandWeights).expectScore(1)
	run(`{"cost":0.1,"neurons":2}`, `"type":"configure","hidden":[3]`, train(300)).expectScore(0)
	run(`{"cost":5}`, reset, `"type":"focus","view":"sum"`).expectScore(0)
	run(within(300), bandWeights, reset, train(300)).expectScore(1)

	for _, shortcut := range []string{
		bandWeights, addBlue, `"type":"deletePoint","point":1`, `"type":"editPoint","point":1,"x1":0.5`, `"type":"generate","shape":"gauss"`,
		`"type":"configure","heldOutShare":0.2`, `"type":"configure","loss":"squared"`, `"type":"configure","reduction":"sum"`,
		`"type":"configure","output":"tanh"`, `"type":"configure","threshold":0.4`,
	} {
		c = run(`{"cost":5,"share":0.3,"epochs":50}`, shortcut)
		c.restart()
		c.do(train(20))
		c.finishRun()
		if status := c.Homework().Goal; status.Met || status.Obstacle == nil {
			t.Fatalf("%s tells %s", shortcut, c.homeworkLine())
		}
		c.do(afresh(1), train(20))
		c.finishRun()
		c.expectScore(1)
	}
}

func TestAGoalStartsFromTheLessonAndNotFromTheSceneBefore(t *testing.T) {
	c := newStudy(t, homeworkOf(`"scene":"xor","mode":"contribute","quota":1,"action":"train"`, `"title":"Mine"`, `"goal":{"cost":0.1},"hint":"Train **more**"`))
	given := c.lab.Count()
	c.do(addBlue)
	c.deny(refusal.OverQuota, addBlue)
	c.deny(refusal.Forbidden, `"type":"deletePoint","point":1`)
	c.deny(refusal.NotFound, askHint)
	if c.do(goTo(2)); c.lab.CountBy(learner) != 1 || c.lab.Epoch() != 200 {
		t.Fatalf("the next scene has %d of the learner's points, at epoch %d", c.lab.CountBy(learner), c.lab.Epoch())
	}
	if c.do(goTo(3)); c.lab.Count() != given || c.lab.Epoch() != 0 || c.Homework().Hint != "" {
		t.Fatalf("the goal starts with %d points, at epoch %d, and tells %s", c.lab.Count(), c.lab.Epoch(), c.homeworkLine())
	}
	c.deny(refusal.Forbidden, `"type":"configure","hidden":[8]`, bandWeights, addBlue, undo, load("xor"))
	if c.do(askHint, step); c.Homework().Hint != "Train **more**" || !c.Progress().Scenes[2].Hinted {
		t.Errorf("a hint tells %s", c.homeworkLine())
	}
}

func TestAGoalCanBeMetThoughItsSceneBeginsPastItsEpochs(t *testing.T) {
	c := newStudy(t, homeworkOf(`"scene":"xor","trainedTo":20,"controls":["train"],"goal":{"cost":5,"epochs":10}`))
	onArrival := c.Homework().Goal.Obstacle
	c.do(train(1))
	c.finishRun()
	if c.expectScore(0); onArrival != nil || c.Homework().Goal.Obstacle == nil {
		t.Errorf("arriving tells %v, and training on %s", onArrival, c.homeworkLine())
	}
	c.do(reset, train(1))
	c.finishRun()
	c.expectScore(1)
}

func TestAGoalOnTheTestPointsCountsWhereTheRunRests(t *testing.T) {
	c := newStudy(t, homeworkOf(`"scene":"xor","settings":{"heldOutShare":0.3},"goal":{"cost":0.3,"of":"test"}`))
	c.do(`"type":"play","speed":500`)
	c.runFor(1)
	c.expectScore(0)
	c.do(`"type":"pause"`)
	c.expectScore(1)
}

func TestNothingCountsAfterTheClosingDate(t *testing.T) {
	c := newStudy(t, homeworkOf(`"scene":"blobs","question":{"kind":"score"},"notes":"Yes"`, `"scene":"xor","goal":{"cost":5}`))
	c.do(next)
	if c.close(true); len(c.mail) != 2 || c.Homework().CompletionCode == "" {
		t.Fatalf("closing sent %d lines, and tells %s", len(c.mail), c.homeworkLine())
	}
	c.deny(refusal.Closed, c.answer(0))
	c.deny(refusal.Forbidden, train(200))
	if c.view.Setup.Notes != "" {
		t.Fatalf("closing showed the notes")
	}
	c.do(next, step)
	c.expectScore(0)
	if c.restart(); c.NeedsEntry() || c.HasUpdate() {
		t.Fatalf("merely loading the room has something to store")
	}
	c.close(false)
	c.do(step, goTo(1), `"type":"vote","question":1,"choice":0`, next)
	c.finishRun()
	c.expectScore(2)
}

// A room's loop does this after each frame of each room that is training.
func BenchmarkALearnersBookkeepingForAFrame(b *testing.B) {
	c := newStudy(b, homeworkOf(slices.Repeat([]string{`"scene":"xor-one-neuron","goal":{"cost":0.1}`}, 30)...))
	c.do(goTo(30), `"type":"play"`)
	b.ReportAllocs()
	for b.Loop() {
		c.Settle()
		c.Progress()
		c.Homework()
	}
}
