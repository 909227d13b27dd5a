package lab

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
)

// The output is σ(x1), so the points' outputs rise from left to right.
const screening = `{"show":{"view":"evaluation"},"network":{"hidden":[],"weights":[{"w":[[1,0]],"b":[0]}]},
	"data":{"range":[-4,4],"points":[[-3,0,0],[-1,0,1],[-1,1,0],[1,0,0],[3,0,1]],"heldOut":[[-2,0,0],[-0.5,0,0]]}}`

func (w *watched) setThreshold(threshold float64) {
	w.t.Helper()
	w.must(w.Configure(demos.Settings{Threshold: &threshold}))
	w.look()
}

func (w *watched) expectEvaluation(want ...string) {
	w.t.Helper()
	w.look()
	got, err := json.Marshal(w.view.Evaluation)
	w.must(err)
	for _, part := range want {
		if absent, isAbsent := strings.CutPrefix(part, "no "); strings.Contains(string(got), absent) == isAbsent {
			w.t.Errorf("want %s in %s", part, got)
		}
	}
}

func TestTheEvaluationFollowsThePointsTheThresholdAndTheOutput(t *testing.T) {
	w := watch(t, screening)
	w.expectEvaluation(`"of":"test","confusion":[[2,0],[0,0]],"accuracy":1,"precision":[1,null],"recall":[1,null]`, "no auc", "no roc")
	w.must(w.EvaluateOn(OfTraining))
	w.expectEvaluation(`"confusion":[[2,1],[1,1]],"accuracy":0.6`, `"roc":[[0,0],[0,1],[1,1],[2,2],[3,2]],"auc":0.75`)
	for threshold, want := range map[float64]string{0: `[[0,3],[0,2]]`, 0.2: `[[1,2],[0,2]]`, 1: `[[3,0],[2,0]]`} {
		w.setThreshold(threshold)
		w.expectEvaluation(`"confusion":`+want, `"auc":0.75`)
		if result := w.result(); !reflect.DeepEqual(result.Confusion, w.view.Evaluation.Confusion) || *result.AUC != 0.75 || *result.Correct != int(w.view.Frame.Correct) {
			t.Errorf("at %v the result, %+v, is not what screens have", threshold, result.Grade)
		}
	}
	if w.EvaluateOn("all") == nil || w.LightCell([]int{0, 2}) == nil || w.LightCell([]int{1, 0}) != nil {
		t.Error("only a set of points and a cell that exist may be chosen")
	}

	w.setThreshold(0.2)
	w.must(w.Configure(demos.Settings{Output: new(nn.Tanh)}))
	w.expectEvaluation(`"confusion":[[2,1],[1,1]]`, `"auc":0.75`)
	w.must(w.Configure(demos.Settings{Output: new(nn.Linear)}))
	w.expectEvaluation(`{"epoch":0,"of":"training"}`)
	if result := w.result(); result.Confusion != nil || result.AUC != nil || result.HeldOut.Confusion != nil {
		t.Errorf("regression has the result %+v", result)
	}
	w.must(w.Configure(demos.Settings{Output: new(nn.Sigmoid)}))
	w.expectEvaluation(`"confusion":[[1,2],[0,2]]`)
	w.Clear()
	w.expectEvaluation(`"confusion":[[0,0],[0,0]],"precision":[null,null]`, "no accuracy", "no auc")
}

func TestTheThresholdChangesNothingAboutTraining(t *testing.T) {
	plain, moved := watch(t, screening), watch(t, screening)
	for _, w := range []*watched{plain, moved} {
		w.must(w.Configure(demos.Settings{Optimizer: new(nn.Adam)}))
		w.must(w.Train(40))
		w.run(10)
	}
	moved.setThreshold(0)
	if got := moved.view.Evaluation.Confusion; !moved.Running() || got[0][1] != 2 || moved.view.Frame.Correct != 2 {
		t.Errorf("during the run, the matrix is %v and %d are right", got, moved.view.Frame.Correct)
	}
	plain.run(100)
	moved.run(100)
	if !reflect.DeepEqual(moved.state(), plain.state()) || len(moved.history.marks.items) != len(plain.history.marks.items) || moved.view.Evaluation.Epoch != 40 {
		t.Error("the run, or its history, is not the same")
	}
}

func TestAWalkIsScoredByThePresentThreshold(t *testing.T) {
	w := watch(t, screening)
	expectRight := func(when string, want uint16) {
		t.Helper()
		w.look()
		if frames := w.view.Trace.Frames; slices.ContainsFunc(frames, func(f Frame) bool { return f.Correct != want }) {
			t.Errorf("%s, the walk's scores are not all %d: %+v", when, want, frames)
		}
	}
	w.must(w.Step())
	w.must(w.Step())
	w.must(w.Turn(2))
	w.setThreshold(0)
	if expectRight("after a change", 2); w.view.Focus.Page != 2 {
		t.Errorf("the walk went to page %d", w.view.Focus.Page)
	}
	w.must(w.ShowView(demos.MatricesView))
	job, err := w.Rewind(1, noErasures{}.IsErased)
	w.must(err)
	finish, err := job(context.Background())
	w.must(err)
	finish()
	expectRight("after a rewind", 2)
}

func TestAnUploadedEvaluationMustFitItsNetwork(t *testing.T) {
	w := watch(t, screening)
	w.must(w.EvaluateOn(OfTraining))
	w.look()
	whole, err := json.Marshal(w.view.Whole())
	w.must(err)
	for sound, damaged := range map[string]string{
		`"epoch":0,"of":"training"`: `"epoch":0,"of":"<b>"`, `"evaluation","of":"training"`: `"evaluation","of":"<b>"`,
		`[[2,1],[1,1]]`: `[[2,1],[1]]`, `[[2,1],[1,`: `[[4,-1],[1,`, `"accuracy":0.6`: `"accuracy":6`,
		`"precision":[`: `"precision":[0,`, `"histograms":[[`: `"histograms":[[0,`,
		`[2,2],[3,2]]`: `[2,2],[9,2]]`, `[1,1],[2,2]`: `[1,0],[2,2]`, `,"auc":0.75`: ``,
	} {
		var change Change
		w.must(json.Unmarshal([]byte(strings.Replace(string(whole), sound, damaged, 1)), &change))
		if err := new(View).ApplyChecked(change); err == nil {
			t.Errorf("%s in place of %s was accepted", damaged, sound)
		}
	}
}
