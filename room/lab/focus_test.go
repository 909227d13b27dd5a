package lab

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/refusal"
)

func (w *watched) page() Page { return w.view.Trace.Pages[w.view.Focus.Page] }

func TestNoWalkTakesMoreThanTwentyPresses(t *testing.T) {
	for layers := range 7 {
		for width := 1; width <= 8; width++ {
			shape := nn.Shape{Hidden: slices.Repeat([]int{width}, layers)}
			if pages := max(len(numberPages(shape, true)), len(matrixPages(shape, nn.Squared, 0))); pages > 21 {
				t.Errorf("%v has %d pages", shape.Hidden, pages)
			}
		}
	}
}

func TestTurningPagesNeverTrainsAndShowsOldWeightsUntilTheUpdate(t *testing.T) {
	w := watch(t, `"xor-two-neurons"`)
	old := w.view.Frame
	w.must(w.Step())
	trained := w.state()
	var phases []string
	for range 25 {
		w.look()
		phases = append(phases, w.page().Phase)
		shown, want := w.view.Trace.Frames[w.page().Frame], old
		if slices.Contains(phases, "update") {
			want = w.view.Frame
		}
		if !reflect.DeepEqual(shown, want) {
			t.Fatalf("after %v the screens draw %+v", phases, shown)
		}
		w.must(w.Turn(1))
	}
	w.must(w.Turn(-100))
	const want = "forward cost delta hidden derivative average update again"
	if got := strings.Join(slices.Compact(phases), " "); got != want || w.focus.Page != 0 || !reflect.DeepEqual(w.state(), trained) {
		t.Errorf("went through %q to epoch %d", got, w.Epoch())
	}
}

func TestAWalkFreezesItsBatch(t *testing.T) {
	w := watch(t, `"xor"`)
	w.must(w.PickPoint(3))
	w.must(w.Step())
	w.look()
	before, p := *w.view.Trace, w.points[2]

	late, err := w.Add(9, nn.Example{Y: 1})
	w.must(err)
	w.must(w.Put(Point{ID: p.ID}))
	w.Remove(4)
	w.must(w.PickPoint(3))
	w.look()
	if !reflect.DeepEqual(*w.view.Trace, before) || before.Row.Point != p || late <= before.LastID || !slices.Equal(w.view.Altered, []int{3}) {
		t.Errorf("the trace became %+v, with %v altered", w.view.Trace, w.view.Altered)
	}
	if err := w.PickPoint(late); refusal.From(err) == nil {
		t.Error("a point that came too late became P")
	}
	if lent := w.Follower()(late, 9).Point; lent.ID > before.LastID {
		t.Errorf("its author was given %+v", lent)
	}

	w.must(w.Step())
	if w.look(); w.Follower()(0, 9).Point.ID != late || len(w.view.Altered) > 0 {
		t.Error("the edits do not count in the next epoch")
	}
}

func TestEveryTrainingCommandEndsAWalk(t *testing.T) {
	for name, command := range map[string]func(*watched){
		"train":  func(w *watched) { w.must(w.Train(5)) },
		"play":   func(w *watched) { w.must(w.Play(1)) },
		"pause":  func(w *watched) { w.Pause() },
		"reset":  func(w *watched) { w.Reset() },
		"shape":  func(w *watched) { w.must(w.Configure(demos.Settings{Hidden: []strictjson.Whole{1}})) },
		"hand":   func(w *watched) { w.must(w.SetNeuron(0, 0, []*float64{nil, new(1.0)}, nil)) },
		"rewind": func(w *watched) { w.finish(w.Rewind(0, noneErased)) },
	} {
		w := watch(t, `"xor"`)
		w.must(w.Step())
		w.must(w.PickWeight(12))
		w.look()
		command(w)
		if w.look(); w.view.Focus.Walking || w.view.Trace != nil || w.Follower() != nil {
			t.Errorf("the walk outlived %s", name)
		}
		w.must(w.Step())
		w.must(w.Turn(100))
		w.look()
	}
}

func TestTheGradientCheckFindsAGapNearABillionth(t *testing.T) {
	w := watch(t, `"worked-example"`)
	w.must(w.Step())
	w.finish(w.CheckGradient())
	if check := w.view.Focus.Check; check.Gap <= 0 || check.Gap > 1e-8 || check.Slope > -0.438 || check.Slope < -0.439 {
		t.Errorf("got %+v", check)
	}
}

func TestTheScenesOwnWeightsReturnWithItsShape(t *testing.T) {
	w := watch(t, `"xor-matrices"`)
	first := w.state()
	w.must(w.Configure(demos.Settings{Hidden: []strictjson.Whole{8}}))
	if !w.Setup().Reshaped {
		t.Error("the title is not marked as out of date")
	}
	if w.must(w.Configure(demos.Settings{Hidden: []strictjson.Whole{4}})); !reflect.DeepEqual(w.state(), first) || w.Setup().Reshaped {
		t.Errorf("got %v, want %v", w.state(), first)
	}
}

func TestAMiniBatchGoesForwardAgainWithItsOwnWeightsAndTheEpochFollows(t *testing.T) {
	w := watch(t, `"spiral"`)
	start := w.view.Frame
	w.must(w.Step())
	w.must(w.Turn(100))
	w.must(w.PickWeight(3))
	w.look()
	trace := w.view.Trace
	if w.page().Phase != epochPhase || !reflect.DeepEqual(trace.Frames[w.page().Frame], w.view.Frame) {
		t.Errorf("the last page is %+v", w.page())
	}
	if got := trace.Batched; float32(got.StartCost) != start.Cost || float32(got.StartWeights[3]+got.EpochChange[3]) != w.view.Frame.Weights[3] {
		t.Errorf("the epoch starts at a cost of %g, and takes a weight from %g by %g", got.StartCost, got.StartWeights[3], got.EpochChange[3])
	}
	if trace.Batch == 1 || trace.Batch == trace.Batches || trace.Memory.Updates != trace.Batch-1 {
		t.Errorf("batch %d of %d follows %d updates", trace.Batch, trace.Batches, trace.Memory.Updates)
	}
	w.must(w.Turn(-1))
	if w.look(); w.page().Phase != "again" || trace.Frames[w.page().Frame].Weights[3] != float32(trace.After[3]) {
		t.Errorf("the page before it is %+v", w.page())
	}
}

func TestAWalkWithListsOfTheWrongLengthIsRefused(t *testing.T) {
	for name, damage := range map[string]func(*Trace){
		"velocity":      func(t *Trace) { t.Memory.Velocity = t.Memory.Velocity[1:] },
		"square":        func(t *Trace) { t.Memory.Square = t.Memory.Square[1:] },
		"batch costs":   func(t *Trace) { t.Batched.BatchCosts = nil },
		"start weights": func(t *Trace) { t.Batched.StartWeights = nil },
		"epoch change":  func(t *Trace) { t.Batched.EpochChange = nil },
		"no epoch":      func(t *Trace) { t.Batched = nil },
	} {
		w := watch(t, `"spiral"`)
		w.must(w.Step())
		change := w.TakeChange()
		if damage(change.Trace); w.view.ApplyChecked(change) == nil {
			t.Errorf("a trace with damage to %q was let in", name)
		}
	}
}

func TestTheMatrixSliderKeepsItsPageThroughIterationZero(t *testing.T) {
	w := watch(t, `"xor-matrices"`)
	w.must(w.Step())
	w.must(w.OpenPage(6))
	w.finish(w.Rewind(0, noneErased))
	w.finish(w.Rewind(1, noneErased))
	if focus := w.view.Focus; !focus.Walking || focus.Page != 6 {
		t.Errorf("the slider came back to %+v", focus)
	}
}

func TestAWalkThatTheFirstReleaseStoredGoesOnToItsEpochsPage(t *testing.T) {
	w := watch(t, `"spiral"`)
	w.must(w.Step())
	w.look()
	stored := w.view.Trace
	stored.Memory, stored.Batched, stored.Pages = nil, nil, numberPages(w.setup.Network, false)
	var err error
	w.Lab, err = Restore(t.Context(), w.view, w.TakeExact(true))
	w.must(err)
	w.must(w.Turn(100))
	if w.look(); w.page().Phase != epochPhase {
		t.Errorf("the last page is %+v", w.page())
	}
}
