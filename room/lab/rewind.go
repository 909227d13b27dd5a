package lab

import (
	"context"
	"math"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/refusal"
)

// Job is heavy work that may run on any goroutine. It returns the rest of the
// command, which the lab's owner must run before anything but an edit to a point.
type Job func(ctx context.Context) (finish func(), err error)

// moment is all that an epoch starts from.
type moment struct {
	setup  demos.Setup
	state  nn.State
	points Points
}

func (m moment) trainer() *nn.Trainer {
	trainer := nn.NewTrainer(m.setup.Network, m.setup.Training, m.setup.Seed, m.state)
	m.points.giveTo(trainer)
	return trainer
}

// replay computes a past moment. It holds its own copy of all that it needs.
type replay struct {
	moment // with the mark's state and rules, but today's points
	edits  []pastEdit
	target int
}

func (l *Lab) replayTo(epoch int) replay {
	from := l.history.marks.items[l.history.markFor(epoch)]
	start := moment{setup: l.setup, state: from.state(l.setup.Network.Size()), points: slices.Clone(l.points)}
	start.setup.Training, start.setup.Network = from.Training, from.Network
	start.setup.Network.Threshold = l.setup.Network.Threshold // it has no part in training, and a walk is scored by today's
	return replay{start, slices.Clone(l.history.edits.items[l.history.editsAfter(from.Epoch):]), epoch}
}

func (r replay) run(ctx context.Context) (moment, error) {
	// Each swap undoes an edit and keeps what it undid, so a second swap redoes it.
	for i := range slices.Backward(r.edits) {
		r.points.swap(&r.edits[i])
	}
	trainer := r.trainer()
	for epoch := r.state.Epoch + 1; epoch <= r.target; epoch++ {
		if err := ctx.Err(); err != nil {
			return moment{}, err
		}
		if err := trainer.Epoch(); err != nil {
			return moment{}, err
		}
		redone := 0
		for ; redone < len(r.edits) && r.edits[redone].Epoch == epoch; redone++ {
			r.points.swap(&r.edits[redone])
		}
		if r.edits = r.edits[redone:]; redone > 0 {
			r.points.giveTo(trainer)
		}
	}
	r.state = trainer.State()
	return r.moment, nil
}

func (ps *Points) swap(u *pastEdit) {
	now := ps.get(u.ID)
	if u.Was == nil {
		ps.remove(u.ID)
	} else {
		ps.put(*u.Was)
	}
	u.Was = now
}

// Rewind stops the run, and returns the job that takes the weights and the
// optimiser to any epoch reached so far. The points and settings stay. In the
// matrix views, it walks the epoch that led there, unless that would show an erased point.
func (l *Lab) Rewind(epoch int, erased func(Point) bool) (Job, error) {
	if first, last := l.history.earliest(), l.history.latest; epoch != first && first == last {
		return nil, refusal.New(refusal.OutOfRange, "lab.noPast", "epoch", first)
	} else if epoch < first || epoch > last {
		return nil, refusal.New(refusal.OutOfRange, "lab.noSuchEpoch", "first", first, "last", last, "epoch", epoch)
	}
	if l.halt(); l.unsent.frame {
		l.addFrame() // the curve must reach the last epoch before the lab leaves it
	}
	optimizer := l.setup.Training.Optimizer
	there, point, network := l.replayTo(epoch), l.focus.Point, l.setup.Network
	var before *replay
	if l.focus.inMatrices() && epoch > l.history.earliest() {
		before = new(l.replayTo(epoch - 1))
	}
	return func(ctx context.Context) (func(), error) {
		var walk *walk
		if before != nil {
			start, err := before.run(ctx)
			if err != nil {
				return nil, err
			}
			if walk, err = start.walk(point); err != nil {
				return nil, err
			}
			// The walk has reached the epoch already, unless a mark there says otherwise.
			if there.state.Epoch < epoch {
				there = replay{setup: start.setup, state: walk.end}
			}
		}
		found, err := there.run(ctx)
		if walk != nil && !slices.Equal(walk.end.Weights, found.state.Weights) {
			walk = nil // the weights were then set by hand, so that epoch does not lead here
		}
		if walk != nil && (slices.ContainsFunc(walk.points, erased) || !walk.setup.Network.Equal(network)) {
			walk = nil
		}
		if found.setup.Training.Optimizer != optimizer {
			return func() { l.land(withFreshOptimizer(found.state), walk) }, err
		}
		return func() { l.land(found.state, walk) }, err
	}, nil
}

func (l *Lab) land(state nn.State, walk *walk) {
	l.trainer.SetState(state)
	l.surface.era++
	l.setRun(Run{Stages: l.run.Stages})
	l.unsent.frame = true
	page := l.focus.Page
	if walk != nil {
		l.beginWalk(walk, page)
		return
	}
	l.EndWalk()
	if l.focus.inMatrices() {
		l.focus.Page = page // so that the slider finds the same equation at the next epoch that has one
	}
}

// SetNeuron sets a neuron's weights and bias by hand. A nil keeps what is there.
func (l *Lab) SetNeuron(layer, neuron int, weights []*float64, bias *float64) error {
	state := l.trainer.State().Clone()
	layers := l.setup.Network.Layers(state.Weights)
	if layer < 0 || layer >= len(layers) || neuron < 0 || neuron >= len(layers[layer].W) {
		return refusal.New(refusal.OutOfRange, "lab.noSuchNeuron", "neuron", neuron, "layer", layer)
	}
	row, biases := layers[layer].W[neuron], layers[layer].B
	if weights != nil && len(weights) != len(row) {
		return refusal.New(refusal.OutOfRange, "lab.wrongWeightCount", "count", len(row), "given", len(weights))
	}
	if bias != nil && len(biases) == 0 {
		return refusal.New(refusal.OutOfRange, "lab.noBiases")
	}
	for i, value := range append([]*float64{bias}, weights...) {
		switch {
		case value == nil:
		case math.Abs(*value) > demos.MaxValue:
			return refusal.New(refusal.OutOfRange, "lab.weightTooLarge", "most", demos.MaxValue, "value", *value)
		case i == 0:
			biases[neuron] = *value
		default:
			row[i-1] = *value
		}
	}
	l.restate(state)
	return nil
}

// SetWeights sets some weights by hand, by their places in a frame.
func (l *Lab) SetWeights(places []int, values []float64) error {
	state := l.trainer.State().Clone()
	if len(places) == 0 || len(places) != len(values) {
		return refusal.New(refusal.Malformed, "lab.unpairedWeights", "places", len(places), "values", len(values))
	}
	for k, place := range places {
		switch {
		case !within(place, len(state.Weights)):
			return refusal.New(refusal.OutOfRange, "lab.noSuchWeight", "last", len(state.Weights)-1, "weight", place)
		case math.Abs(values[k]) > demos.MaxValue:
			return refusal.New(refusal.OutOfRange, "lab.weightTooLarge", "most", demos.MaxValue, "value", values[k])
		}
		state.Weights[place] = values[k]
	}
	l.restate(state)
	return nil
}

// restate takes up a state that no training led to.
func (l *Lab) restate(state nn.State) {
	l.trail.setByHand(l.trainer.State(), state)
	l.trainer.SetState(state)
	if state.Epoch < l.history.latest {
		l.forgetAfter(state.Epoch)
	}
	if !l.isCopy {
		l.history.mark(state, l.setup, true)
	}
	l.EndWalk()
	l.unsent.frame = true
}

// forgetAfter takes an abandoned branch off the curve.
func (l *Lab) forgetAfter(epoch int) {
	l.curve = slices.DeleteFunc(l.curve, func(s Sample) bool { return int(s.Epoch) > epoch })
	l.run.Stages = slices.DeleteFunc(slices.Clone(l.run.Stages), func(s Stage) bool { return s.Epoch > epoch })
	l.unsent.frames = slices.DeleteFunc(l.unsent.frames, func(f Frame) bool { return int(f.Epoch) > epoch })
	l.unsent.curve, l.unsent.run = true, true
}
