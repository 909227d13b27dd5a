package classroom

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos"
)

func TestAJumpFindsEachBuiltInSceneAsWellTrainedAsAWalkThroughDoes(t *testing.T) {
	for _, name := range demos.LessonNames {
		walked := newLecture(t, ``, fmt.Sprintf("%q", name))
		l := must(walked.Lesson())
		for k, part := range l.Parts {
			if walked.teach(goTo(k + 1)); !part.HasLab() || part.Scene != nil {
				continue
			}
			if jumped := ForkOfScene(l, k+1); jumped.Epoch != walked.lab.Epoch() || len(jumped.Pinned) != len(walked.lab.Pins()) {
				t.Errorf("%s, %s: a jump finds epoch %d and %d pins, want %d and %d", name, part.ID, jumped.Epoch, len(jumped.Pinned), walked.lab.Epoch(), len(walked.lab.Pins()))
			}
			if epoch := walked.lab.Epoch(); epoch > 0 && epoch < int(part.TrainedTo) && walked.lab.Run().Why == nil && walked.lab.Run().Problem == nil {
				t.Errorf("%s, %s: the lab is at epoch %d, want %d", name, part.ID, epoch, part.TrainedTo)
			}
		}
	}
}

func TestAJumpToASceneThatPinsFindsTheRunThatItSkipped(t *testing.T) {
	c := newLecture(t, ``, `{"version":2,"scenes":[{"scene":"xor","action":"train","epochs":30},{"pin":true,"reset":true}]}`)
	if c.teach(goTo(2)); len(c.view.Pinned) != 1 || c.view.Pinned[0].Frame.Epoch != 30 || c.view.Frame.Epoch != 0 {
		t.Errorf("the lab is at epoch %d, with the pins %+v", c.view.Frame.Epoch, c.view.PinSummaries())
	}
}

func TestTheScenesThatAJumpSkipsShareOneBoundOnTraining(t *testing.T) {
	scenes := []string{`{"scene":"xor"}`}
	for k := 1; k <= 20; k++ {
		scenes = append(scenes, fmt.Sprintf(`{"trainedTo":%d}`, 20_000*k))
	}
	file := `{"version":2,"scenes":[` + strings.Join(scenes, ",") + `]}`
	if epoch := ForkOfScene(must(demos.ResolveLesson(json.RawMessage(file))), 21).Epoch; epoch == 0 || epoch > 60_000 {
		t.Errorf("the jump trained for %d epochs", epoch)
	}
}

func TestNextKeepsASceneInWhichTheTeacherOnlyPinnedOrSetTheThreshold(t *testing.T) {
	for _, command := range []string{pinRun, `"type":"configure","threshold":0.25`} {
		c := newLecture(t, ``, `{"version":2,"scenes":[{"scene":"xor"},{"title":"Later"}]}`)
		c.teach(goTo(2), command, goTo(1), next)
		if c.LessonPlace().Scene != 2 || len(c.view.Pinned) == 0 && c.view.Setup.Network.Threshold == nil {
			t.Errorf("%s was lost", command)
		}
	}
}

func TestAStudentsLabIsShownInTheHallsViewAndCanBeTrained(t *testing.T) {
	for _, view := range []string{demos.NetworkView, demos.SurfaceView} {
		c := newLecture(t, `{"data":{"generate":{"shape":"xor","count":12}},"show":{"view":"matrices"}}`, ``)
		c.teach(wantBalls, fmt.Sprintf(`"type":"focus","view":%q`, view), mode("explore"))
		c.as(c.students[0], `"type":"focus","view":"gradients","own":true`)
		c.teach(`"type":"showLab"`, `"type":"train","epochs":2`)
		if c.finishRun(); c.view.Focus.View != view || c.view.Frame.Epoch != 2 {
			t.Errorf("from %s it opens in %s, and trains to epoch %d", view, c.view.Focus.View, c.view.Frame.Epoch)
		}
	}
}
