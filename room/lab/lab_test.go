package lab

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/refusal"
)

// watched is a lab with a screen that gets its changes as JSON.
type watched struct {
	*Lab
	t     *testing.T
	view  View
	bytes int
}

func watch(t *testing.T, scene string) *watched {
	t.Helper()
	parsed, err := demos.Resolve(json.RawMessage(scene))
	if err != nil {
		t.Fatal(err)
	}
	w := &watched{Lab: New(parsed), t: t}
	w.look()
	return w
}

func (w *watched) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *watched) look() {
	line, err := json.Marshal(w.TakeChange())
	w.must(err)
	var change Change
	w.must(json.Unmarshal(line, &change))
	w.must(w.view.ApplyChecked(change))
	w.bytes += len(line)
}

// run plays up to so many frames, and returns how many the run lasted.
func (w *watched) run(frames int) int {
	for frame := range frames {
		if !w.Running() {
			return frame
		}
		w.Tick(1)
		w.Work(func() bool { return true })
		w.look()
	}
	return frames
}

func (w *watched) result() Result { return Evaluate(&w.view, w.state()) }

// costs returns the cost at each epoch of a run, by single steps.
func costs(t *testing.T, scene string, epochs int) []float32 {
	t.Helper()
	w := watch(t, scene)
	all := []float32{w.view.Frame.Cost}
	for range epochs {
		w.must(w.Step())
		w.look()
		all = append(all, w.view.Frame.Cost)
	}
	return all
}

func TestTrainTakesFourSecondsAndMarksFourStages(t *testing.T) {
	w, want := watch(t, `"xor"`), costs(t, `"xor"`, 200)
	w.must(w.Train(200))
	if frames := w.run(1000); frames != 4*FramesPerSecond {
		t.Errorf("the run lasted %d frames", frames)
	}
	stages := []Stage{{50, want[50]}, {100, want[100]}, {150, want[150]}, {200, want[200]}}
	if !slices.Equal(w.view.Run.Stages, stages) || w.view.Run.Running || w.view.Frame.Epoch != 200 {
		t.Errorf("ended at epoch %d with %+v, want stages %v", w.view.Frame.Epoch, w.view.Run, stages)
	}
}

func TestEveryRunEndsOnItsEpochWithinTenSeconds(t *testing.T) {
	for _, epochs := range []int{1, 2, 3, 7, 401, 50_000} {
		w := watch(t, `"worked-example"`)
		w.must(w.Train(epochs))
		if frames := w.run(1000); frames > 10*FramesPerSecond || int(w.view.Frame.Epoch) != epochs {
			t.Errorf("%d epochs: %d frames, ending at %d", epochs, frames, w.view.Frame.Epoch)
		}
	}
}

func TestTrainDuringARunLengthensIt(t *testing.T) {
	w := watch(t, `"xor"`)
	w.must(w.Train(100))
	w.run(10)
	w.must(w.Train(50))
	if w.run(1000); w.view.Frame.Epoch != 150 {
		t.Errorf("ended at epoch %d", w.view.Frame.Epoch)
	}
}

func TestTheCurveKeepsEverySpikeThroughThinning(t *testing.T) {
	const speed, frames = 3, 1500
	w, want := watch(t, `"rate-too-large"`), costs(t, `"rate-too-large"`, speed*frames)
	w.must(w.Play(speed))
	w.run(frames)
	curve := w.view.Curve
	if len(curve) > longestCurve || !slices.Equal(curve, w.curve) || curve[len(curve)-1].Epoch != speed*frames {
		t.Fatalf("the screen has %d samples and the lab %d", len(curve), len(w.curve))
	}
	for k, sample := range curve[1:] {
		covered := want[curve[k].Epoch+1 : sample.Epoch+1]
		if sample.Cost != want[sample.Epoch] || sample.Low != slices.Min(covered) || sample.High != slices.Max(covered) {
			t.Fatalf("sample %+v stands for %v", sample, covered)
		}
	}
}

func TestPointsAndRateChangeWithoutStoppingTheRun(t *testing.T) {
	w := watch(t, `"xor"`)
	w.must(w.Play(1))
	w.run(10)
	_, err := w.Add(1, nn.Example{X1: 1, X2: -1, Y: 1})
	w.must(err)
	w.must(w.Configure(demos.Settings{Rate: new(1e-300), Hidden: []strictjson.Whole{3}}))
	before := w.state().Weights
	w.run(10)
	if frame := w.view.Frame; frame.Epoch != 20 || frame.Total != 25 || !slices.Equal(w.state().Weights, before) {
		t.Errorf("got %+v", frame)
	}
}

func TestResetReturnsToTheSameStart(t *testing.T) {
	for _, scene := range []string{`"xor"`, `"worked-example"`} {
		w := watch(t, scene)
		first := w.result()
		w.must(w.Train(20))
		w.run(5)
		w.Reset()
		w.look()
		if !reflect.DeepEqual(w.result(), first) || w.Running() || len(w.view.Curve) != 1 {
			t.Errorf("%s: reset gave %+v, want %+v", scene, w.result(), first)
		}
		if w.Reseed(77); reflect.DeepEqual(w.result(), first) {
			t.Errorf("%s: a new seed gave the old start", scene)
		}
	}
}

func TestTrainingNeedsPoints(t *testing.T) {
	w := watch(t, `{}`)
	for _, err := range []error{w.Train(1), w.Play(1), w.Step()} {
		if refused := refusal.From(err); refused == nil || refused.Code != refusal.NoPoints || w.Changed() {
			t.Errorf("got %v", err)
		}
	}
	id, err := w.Add(0, nn.Example{})
	w.must(err)
	w.must(w.Play(1))
	w.Remove(id)
	if w.look(); w.view.Run.Running || w.view.Run.Problem.Code != refusal.NoPoints {
		t.Errorf("losing the last point left %+v", w.view.Run)
	}
}

func TestADivergingRunStopsAndSaysWhy(t *testing.T) {
	w := watch(t, `{"data":{"points":[[1,1,1],[-1,0.5,0]]},"network":{"activation":"linear","output":"linear"},"training":{"rate":1000}}`)
	w.must(w.Train(200))
	w.run(1000)
	stoppedAt := w.result()
	if w.view.Run.Problem == nil || w.view.Run.Problem.Code != refusal.Diverged || !(*stoppedAt.Cost <= nn.Limit) {
		t.Fatalf("got %+v at cost %g", w.view.Run, *stoppedAt.Cost)
	}
	if err := w.Step(); refusal.From(err).Code != refusal.Diverged || !reflect.DeepEqual(w.result(), stoppedAt) {
		t.Errorf("a further step gave %v and %+v", err, w.result())
	}
}

func TestTheLargestNetworkKeepsToItsByteBudgetAndStopsOnTrueWeights(t *testing.T) {
	w := watch(t, `{"data":{"points":[[1,1,1],[-1,0.5,0]]},"training":{"rate":0.01},
		"network":{"features":["x1","x2","x1^2","x2^2","x1*x2","sin(x1)","sin(x2)"],"hidden":[8,8,8,8,8,8]}}`)
	w.must(w.Play(1))
	w.bytes = 0
	w.run(10*FramesPerSecond + 3)
	if perSecond := w.bytes / 10; perSecond > 14_000 {
		t.Errorf("%d bytes a second", perSecond)
	}
	w.Pause()
	w.look()
	for k, weight := range w.state().Weights {
		if w.view.Frame.Weights[k] != float32(weight) {
			t.Fatalf("weight %d is stale on screen", k)
		}
	}
}
