package classroom

import (
	"fmt"
	"testing"
	"time"

	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/refusal"
)

func TestPointsThatAreAddedForTestingNeverTrain(t *testing.T) {
	c := newLecture(t, `"xor"`, `{"scenes":[{"scene":{},"mode":"contribute","quota":1},{"task":"test-points","view":"evaluation"},
		{"settings":{"heldOutShare":0.5}},{"settings":{"heldOutShare":0}}]}`)
	expect := func(when string, training, test uint16) {
		t.Helper()
		if frame := c.view.Frame; frame.Total != training || frame.HeldOutTotal != test {
			t.Fatalf("%s there are %d training and %d test points, want %d and %d", when, frame.Total, frame.HeldOutTotal, training, test)
		}
	}
	c.teach(goTo(1))
	for _, student := range c.students[:2] {
		c.as(student, addBlue)
	}
	c.teach(`"type":"train","epochs":20`)
	c.finishRun()
	c.teach(goTo(2))
	trained := c.view.Frame

	for _, student := range c.students {
		c.as(student, `"type":"addPoint","x1":0.1,"x2":0.2,"y":0`)
	}
	c.refuse(refusal.OverQuota, c.students[0], addBlue)
	expect("once the class has added its own", 2, 3)
	if now, e := c.view.Frame, c.view.Evaluation; now.Epoch != 20 || now.Cost != trained.Cost || now.HeldOut <= now.Cost || e.Of != lab.OfTest || e.Confusion[0][1] != 3 {
		t.Errorf("the frame went from %+v to %+v, with %+v", trained, now, e)
	}
	c.as(c.students[2], `"type":"editPoint","point":%d,"x1":0.5,"y":1`, c.lab.LastID())
	c.teach(afresh(2))
	expect("after an edit and a fresh start", 2, 3)
	c.teach(addBlue, `"type":"addPoints","points":[[0,0,1],[0,1,0]]`, undo, redo)
	expect("with the teacher's", 2, 6)

	c.teach(`"type":"reset"`)
	c.as(c.students[2], `"type":"deletePoint","point":%d`, c.lab.Where(func(p lab.Point) bool { return p.Author == c.students[2].Number })[0].ID)
	c.as(c.students[2], addBlue)
	c.teach(undo)
	c.restart()
	expect("after an Undo across a student's point", 2, 6)
	c.teach(goTo(3))
	expect("with half of the others held out", 1, 7)
	c.teach(goTo(4))
	expect("with none of them", 2, 6)
	c.teach(addBlue)
	expect("once the task is over", 3, 6)
}

func TestTheThresholdGradesQuestionsLastsAndIsUndoneInOneStep(t *testing.T) {
	c := newLecture(t, `"xor"`, "")
	expect := func(when string, threshold float64, epoch uint32) {
		t.Helper()
		if got := c.view.Setup.Network.Cutoff(); got != threshold || c.view.Frame.Epoch != epoch {
			t.Fatalf("%s the threshold is %v at epoch %d, want %v at %d", when, got, c.view.Frame.Epoch, threshold, epoch)
		}
	}
	c.teach(`"type":"ask","kind":"number","measure":"correct"`, `"type":"train","epochs":100`)
	for _, threshold := range []float64{0.4, 0.2, 0} {
		c.now = c.now.Add(-900 * time.Millisecond) // so that they are a tenth of a second apart
		c.teach(fmt.Sprintf(`"type":"configure","threshold":%v`, threshold))
		c.runFor(3)
	}
	c.finishRun()
	expect("after the run", 0, 100)
	if blue := len(c.lab.Where(func(p lab.Point) bool { return p.Y == 1 })); c.view.Question.Solution.Value != float64(blue) {
		t.Errorf("the answer is %v, but all %d blue points and no others are right", c.view.Question.Solution.Value, blue)
	}
	c.teach(undo)
	expect("after Undo", 0.5, 100)
	c.teach(redo, `"type":"rewind","epoch":50`, step)
	expect("after Redo, a rewind and Step", 0, 51)
	c.restart()
	c.teach(`"type":"reset"`, `"type":"configure","output":"softmax"`, `"type":"configure","output":"sigmoid"`)
	expect("after a restart, Reset and another output", 0, 0)
}

func TestAWalkEndsInTheAnalysisThatItsStepPutAway(t *testing.T) {
	c := newLecture(t, `"xor"`, ``)
	expectView := func(want string, commands ...string) {
		t.Helper()
		if c.teach(commands...); c.view.Focus.View != want {
			t.Fatalf("after %v the view is %s, want %s", commands, c.view.Focus.View, want)
		}
	}
	for _, ending := range []string{`"type":"endWalk"`, reset, `"type":"train","epochs":1`} {
		expectView("network", `"type":"focus","view":"evaluation"`, step, step)
		c.restart()
		expectView("evaluation", ending)
	}
	expectView("matrices", step, `"type":"focus","view":"matrices"`, `"type":"endWalk"`)
}
