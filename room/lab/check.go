package lab

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
)

const longestMessages = 4000 // bytes, of all that a run says

// ApplyChecked applies a change that no lab here made, and reports the first way in
// which it could not have. After an error the view is of no further use.
func (v *View) ApplyChecked(change Change) error {
	if change.Setup != nil {
		if err := change.Setup.Check(); err != nil {
			return err
		}
	}
	byID := func(a, b Point) int { return cmp.Or(cmp.Compare(a.ID, b.ID), -1) } // an equal id is out of order too
	if !slices.IsSortedFunc(change.Points, byID) || max(len(change.Put), len(change.Removed)) > 4*demos.MaxPoints {
		return errors.New("the points are out of order, or too many")
	}
	v.Apply(change)
	if v.Setup.Network.Hidden == nil {
		return errors.New("the setup is missing, or its network.hidden")
	}
	if !v.Focus.Walking && (change.Trace != nil || change.Altered != nil) {
		return errors.New("it holds a walk's numbers, but no walk is under way")
	}

	fresh, samples := slices.Concat(change.Points, change.Put), slices.Clip(change.Curve)
	if change.Setup != nil {
		fresh = v.Points
	}
	for _, frame := range change.Frames {
		samples = append(samples, frame.Sample)
	}
	return cmp.Or(v.checkPoints(fresh), v.checkCurve(samples), checkFrames(v.Setup.Network, change.Frames, true), v.Frame.Check(v.Setup.Network), v.checkRun(), v.checkFocus(),
		v.checkNumbers(v.Setup), checkPins(change.Pinned))
}

func (v *View) checkPoints(fresh Points) error {
	if len(v.Points) > demos.MaxPoints {
		return fmt.Errorf("there are %d points, and the most is %d", len(v.Points), demos.MaxPoints)
	}
	for _, point := range fresh {
		if point.ID < 1 || point.Author < 0 || math.Abs(point.X3) > demos.MaxValue {
			return fmt.Errorf("point %d has an impossible id, author or x3", point.ID)
		}
		if err := v.Setup.CheckPoint(point.Example); err != nil {
			return fmt.Errorf("point %d: %w", point.ID, err)
		}
	}
	return nil
}

// Check reports a curve that no run could have drawn.
func (c Curve) Check() error {
	if len(c) > longestCurve {
		return fmt.Errorf("the cost curve has %d samples, and the most is %d", len(c), longestCurve)
	}
	return checkSamples(c)
}

func checkSamples(samples []Sample) error {
	for _, s := range samples {
		if s.Epoch > lastEpoch || !(min(s.Cost, s.Low, s.High, s.HeldOut) >= 0 && max(s.Cost, s.Low, s.High, s.HeldOut) <= math.MaxFloat32) {
			return fmt.Errorf("epoch %d is out of range, or its cost is not a finite number from 0 up", s.Epoch)
		}
	}
	return nil
}

func (v *View) checkCurve(fresh []Sample) error {
	if len(v.Curve) > longestCurve {
		return v.Curve.Check()
	}
	return checkSamples(fresh)
}

// Check reports a frame that no network of that shape could have made.
func (f Frame) Check(shape nn.Shape) error {
	return cmp.Or(checkSamples([]Sample{f.Sample}), checkFrames(shape, []Frame{f}, false))
}

func checkFrames(shape nn.Shape, frames []Frame, mayLackWeights bool) error {
	size := shape.Size()
	for _, frame := range frames {
		if len(frame.Weights) != size && (len(frame.Weights) > 0 || !mayLackWeights) {
			return fmt.Errorf("a frame has %d weights, but the network has %d", len(frame.Weights), size)
		}
		if frame.Total > demos.MaxPoints || frame.Correct > frame.Total || frame.HeldOutTotal > demos.MaxPoints || frame.HeldOutCorrect > frame.HeldOutTotal {
			return fmt.Errorf("a frame has the score %d / %d", frame.Correct, frame.Total)
		}
		if slices.ContainsFunc(frame.Weights, func(w float32) bool { return !(max(w, -w) <= nn.Limit) }) {
			return errors.New("a frame has a weight that is not a number within ±10³⁰")
		}
	}
	return nil
}

func (v *View) checkRun() error {
	run := v.Run
	stray := slices.ContainsFunc(run.Stages, func(s Stage) bool { return !within(s.Epoch, lastEpoch+1) || s.Cost < 0 })
	words, _ := json.Marshal([]any{run.Why, run.Reason, run.Problem}) // they were decoded from JSON
	if stray || len(words) > longestMessages || len(run.Stages) > stageCount || !within(run.Until, 2*lastEpoch) {
		return errors.New("the run is out of range")
	}
	return nil
}

func (v *View) checkFocus() error {
	focus, shape := v.Focus, v.Setup.Network
	if !slices.Contains(Views, focus.View) {
		return fmt.Errorf("there is no view called %.40q", focus.View)
	}
	if focus.ReturnTo != "" && !demos.IsAnalysis(focus.ReturnTo) {
		return fmt.Errorf("there is no analysis called %.40q", focus.ReturnTo)
	}
	dots := 0
	for _, pulls := range focus.Dots {
		dots += len(pulls)
	}
	if !within(focus.Part, max(focus.parts(shape), 1)) || !within(focus.Weight, shape.Size()) || !within(focus.Row, demos.MaxPoints) ||
		len(focus.Cell) > 2 || dots > demos.MaxPoints || len(focus.Dots) > max(shape.Classes(), 2) || focus.Of != "" && !isPointSet(focus.Of) {
		return errors.New("the focus does not fit the network")
	}
	if !focus.Walking {
		return nil
	}
	if v.Trace == nil || !within(focus.Page, len(v.Trace.Pages)) || len(v.Altered) > demos.MaxPoints || !v.Trace.fits(v.Setup, focus) {
		return errors.New("the walk's numbers do not fit the network")
	}
	setup := v.Setup
	setup.Training = v.Trace.Training
	for _, frame := range v.Trace.Frames {
		if err := frame.Check(shape); err != nil {
			return err
		}
	}
	return setup.Check()
}

func (t *Trace) fits(setup demos.Setup, focus Focus) bool {
	shape, size := setup.Network, setup.Network.Size()
	pagesFit := slices.Equal(t.Pages, pagesFor(shape, t.Training.Loss, focus, t.Batched != nil))
	rowsFit := len(t.Rows) <= RowsShown && (len(t.Rows) > 0) == focus.inMatrices() &&
		!slices.ContainsFunc(t.Rows, func(row Row) bool { return !row.fits(setup) })
	return pagesFit && rowsFit && len(t.Frames) == 3 && len(t.Costs) == 3 && t.BatchSize >= 1 && t.BatchSize <= demos.MaxPoints &&
		haveLength(size, t.Before, t.Gradient, t.Change, t.After, t.Row.Pulls) && (t.Penalty == nil || len(t.Penalty) == size) &&
		t.Row.fits(setup) && layersFit(t.Row.Again, shape) && t.Memory.fits(size) && t.Batched.fits(size)
}

func (m *Memory) fits(size int) bool {
	isEmptyOrFull := func(list Numbers) bool { return len(list) == 0 || len(list) == size }
	return m == nil || m.Updates >= 0 && isEmptyOrFull(m.Velocity) && isEmptyOrFull(m.Square)
}

func (b *Batched) fits(size int) bool {
	return b == nil || len(b.BatchCosts) == 2 && haveLength(size, b.StartWeights, b.EpochChange)
}

func (r Row) fits(setup demos.Setup) bool {
	shape := setup.Network
	return setup.CheckPoint(r.Point.Example) == nil && len(r.Inputs) == len(shape.Features) && len(r.Costs) == 2 &&
		len(r.Targets) == shape.Outputs && (shape.Outputs == 1 || slices.Contains(r.Targets, 1)) && layersFit(r.Layers, shape)
}

func layersFit(layers []RowLayer, shape nn.Shape) bool {
	return slices.EqualFunc(layers, shape.Widths()[1:], func(layer RowLayer, neurons int) bool {
		return haveLength(neurons, layer.Z, layer.A, layer.Error, layer.Slope, layer.Delta)
	})
}

func haveLength(length int, lists ...Numbers) bool {
	return !slices.ContainsFunc(lists, func(list Numbers) bool { return len(list) != length })
}

func within(index, length int) bool { return index >= 0 && index < length }
