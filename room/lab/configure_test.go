package lab

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
)

func (w *watched) configure(settings string) error {
	var parsed demos.Settings
	w.must(json.Unmarshal([]byte(settings), &parsed))
	defer w.look()
	return w.Configure(parsed)
}

func TestOnlyANewShapeOrStartResets(t *testing.T) {
	for settings, resets := range map[string]bool{
		`{"activation":"relu"}`: false, `{"features":["x1","x1*x2"]}`: false, `{"output":"tanh"}`: false, `{"output":"linear"}`: false,
		`{"loss":"squared"}`: false, `{"batch":5,"shuffle":false}`: false, `{"optimizer":"adam"}`: false, `{"heldOutShare":0.5}`: false,
		`{"penalty":"l1","penaltyRate":0.1}`: false, `{"reduction":"sum"}`: false, `{"hard":true}`: false,
		`{"hidden":[3,1]}`: true, `{"features":["x1"]}`: true, `{"bias":false}`: true, `{"output":"softmax","classes":4}`: true, `{"init":"zero"}`: true,
	} {
		w := watch(t, `"xor"`)
		w.must(w.Step())
		before := w.state().Weights
		w.must(w.configure(settings))
		if kept := slices.Equal(w.state().Weights, before) && w.Epoch() == 1; kept == resets {
			t.Errorf("%s: kept is %t", settings, kept)
		}
		if cost := Evaluate(&w.view, w.state()).Cost; float32(*cost) != w.view.Frame.Cost {
			t.Errorf("%s: screens show the cost %g, and it is %g", settings, w.view.Frame.Cost, *cost)
		}
		w.must(w.Step())
		w.look()
	}
}

func TestANewOptimiserStartsAfresh(t *testing.T) {
	w := watch(t, `"xor"`)
	w.must(w.configure(`{"optimizer":"momentum"}`))
	w.must(w.Step())
	w.must(w.configure(`{"optimizer":"adam","rate":0.01}`))
	w.must(w.Step())
	w.look()
	for _, change := range w.view.Trace.Change {
		if size := max(change, -change); size < 0.0099 || size > 0.01001 {
			t.Errorf("Adam's first step is %g, and should be η", change)
		}
	}
}

func TestTooFewClassesAreRefused(t *testing.T) {
	w := watch(t, `{"data":{"points":[[0,0,2],[1,1,0]]},"network":{"output":"softmax"}}`)
	if err := w.configure(`{"output":"sigmoid"}`); err == nil || !strings.Contains(err.Error(), "Green") || w.view.Setup.Network.Outputs != 3 {
		t.Errorf("got %v", err)
	}
}

func TestHeldOutPointsAreScoredAndNeverTrain(t *testing.T) {
	with := watch(t, `{"data":{"points":[[0.5,0.5,1],[-0.5,0,0]],"heldOut":[[0.6,0.6,0],[0.4,0.4,1],[-1,0,0]]}}`)
	without := watch(t, `{"data":{"points":[[0.5,0.5,1],[-0.5,0,0]]}}`)
	for _, w := range []*watched{with, without} {
		w.must(w.Train(20))
		w.run(100)
		w.must(w.Step())
		w.look()
	}
	frame, curve := with.view.Frame, with.view.Curve
	if !slices.Equal(frame.Weights, without.view.Frame.Weights) || with.view.Trace.BatchSize != 2 || with.PickPoint(3) == nil {
		t.Error("a held-out point took part")
	}
	if frame.Total != 2 || frame.HeldOutTotal != 3 || frame.HeldOutCorrect != 2 || curve[len(curve)-1].HeldOut <= curve[1].HeldOut {
		t.Errorf("got %+v, after %+v", frame, curve[1])
	}

	with.must(with.configure(`{"heldOutShare":0.25}`))
	for range 95 {
		_, err := with.Add(1, nn.Example{})
		with.must(err)
	}
	if with.look(); with.view.Frame.HeldOutTotal != 25 {
		t.Errorf("%d of 100 are held out", with.view.Frame.HeldOutTotal)
	}
}

func TestARunStopsByItsRule(t *testing.T) {
	w := watch(t, `"xor"`)
	w.must(w.configure(`{"stop":"all-right"}`))
	w.must(w.Play(7))
	w.run(1000)
	epoch := w.Epoch()
	if w.Running() || w.view.Frame.Correct != 24 || !strings.Contains(w.view.Run.Reason, "every point") {
		t.Fatalf("got %+v", w.view.Run)
	}
	if w.finish(w.Rewind(epoch-1, noneErased)); w.view.Frame.Correct == 24 {
		t.Error("it could have stopped sooner")
	}

	w = watch(t, `"held-out"`)
	w.must(w.configure(`{"stop":"held-out"}`))
	w.must(w.Play(1))
	w.run(2000)
	best := slices.MinFunc(w.view.Curve, func(a, b Sample) int { return cmp.Compare(a.HeldOut, b.HeldOut) })
	if w.Epoch() != int(best.Epoch)+patience || !strings.Contains(w.view.Run.Reason, fmt.Sprintf("lowest at epoch %d", best.Epoch)) {
		t.Errorf("stopped at %d, with the best at %d: %s", w.Epoch(), best.Epoch, w.view.Run.Reason)
	}
}
