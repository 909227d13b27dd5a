package classroom

import (
	"strings"
	"testing"
)

func TestAPausedRunAnswersNothingAndNextFinishesIt(t *testing.T) {
	c := newLecture(t, ``, `{"scenes":[{"scene":"xor","question":{"kind":"score"}}]}`)
	c.teach(next, next, next, next)
	c.runFor(2)
	c.teach(`"type":"pause"`, `"type":"play"`)
	c.runFor(2)
	c.teach(`"type":"pause"`)
	c.restart()
	if c.view.Question.Answer != nil || c.status().Next != "Train 195 more epochs" {
		t.Fatalf("at epoch %d, got %+v and %+v", c.view.Frame.Epoch, c.view.Question, c.status())
	}
	c.teach(next)
	if c.finishRun(); c.view.Frame.Epoch != 200 || !c.view.Question.IsRight(0) {
		t.Errorf("at epoch %d, got %+v", c.view.Frame.Epoch, c.view.Question)
	}
}

func TestOnlyAPauseEndsPlayAndLeavingTheSceneDoesNot(t *testing.T) {
	c := newLecture(t, `"blobs"`, ``)
	c.teach(`"type":"ask","kind":"score"`, `"type":"play"`)
	c.runFor(30)
	if c.teach(load("xor"), undo); c.view.Question.Answer != nil || c.view.Run.Running {
		t.Fatalf("got %+v", c.view.Question)
	}
	c.teach(`"type":"play"`)
	c.runFor(1)
	if c.teach(`"type":"pause"`); !c.view.Question.IsRight(0) {
		t.Errorf("got %+v", c.view.Question)
	}
}

func TestAQuestionAboutAWeightBelongsToOneStep(t *testing.T) {
	c := newLecture(t, `"xor"`, ``)
	if c.teach(mode("explore"), `"type":"ask","kind":"weight"`); c.view.Class.Exploring {
		t.Error("the class is asked about a network that it cannot see")
	}
	if c.teach(step, `"type":"endWalk"`); c.view.Question.Answer == nil {
		t.Error("the Step did not answer it")
	}
	if c.teach(step); c.view.Question.ID != 0 {
		t.Errorf("the next Step has %+v", c.view.Question)
	}
}

func TestAQuestionAboutTheScoreSaysWhichPointsCount(t *testing.T) {
	c := newLecture(t, `"held-out"`, ``)
	if c.teach(`"type":"ask","kind":"score"`); !c.view.Question.TrainingOnly || !strings.Contains(c.view.Question.Text, "training point") {
		t.Errorf("got %+v", c.view.Question)
	}
	if c.teach(`"type":"configure","heldOutShare":0`); c.view.Question.TrainingOnly {
		t.Errorf("with none held out, got %+v", c.view.Question)
	}
}

func TestSeveralOptionsMayBeRightAndStayHiddenUntilShown(t *testing.T) {
	c := newLecture(t, ``, ``)
	if c.teach(`"type":"ask","kind":"choice","text":"?","options":["a","b","c"],"answers":[2,0]`, `"type":"reveal"`); c.view.Question.IsRight(0) {
		t.Error("the answer came early")
	}
	c.restart()
	if c.teach(`"type":"showAnswer"`); !c.view.Question.IsRight(0) || c.view.Question.IsRight(1) || !c.view.Question.IsRight(2) {
		t.Errorf("got %+v", c.view.Question)
	}
}
