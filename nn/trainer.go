package nn

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
)

// Limit is the size of weight or cost past which a run has diverged.
const Limit = 1e30

// Weights below this cannot push the cost far, so it need not be looked at.
const modestWeight = 1e3

// ErrDiverged reports an epoch that was undone because its numbers passed Limit.
var ErrDiverged = errors.New("the numbers grew without bound")

// Trainer trains one network on one set of examples. It is not safe for
// concurrent use.
type Trainer struct {
	// Training may change between epochs.
	Training Training

	shape         Shape
	seed          int64
	state, before State
	network       []Layer // views of state.Weights
	gradient      []float64
	slopes        []Layer // views of gradient

	all, batch *Pass
	heldOut    *Pass
	order      []int
	source     *rand.PCG
	random     *rand.Rand
}

// NewTrainer returns a trainer in the given state, with no examples yet. The
// seed drives the shuffling.
func NewTrainer(shape Shape, training Training, seed int64, state State) *Trainer {
	t := &Trainer{
		Training: training, shape: shape, seed: seed, state: state.Clone(),
		gradient: make([]float64, shape.Size()),
		all:      newPass(shape), batch: newPass(shape), heldOut: newPass(shape), source: rand.NewPCG(0, 0),
	}
	t.network, t.slopes = shape.Layers(t.state.Weights), shape.Layers(t.gradient)
	t.random = rand.New(t.source)
	t.SetExamples(nil)
	return t
}

// SetExamples replaces the examples.
func (t *Trainer) SetExamples(examples []Example) { t.all.load(examples) }

// SetHeldOut replaces the examples that are scored but never learned from.
func (t *Trainer) SetHeldOut(examples []Example) { t.heldOut.load(examples) }

// HeldOutScore measures the current weights on those examples.
func (t *Trainer) HeldOutScore() Score {
	if len(t.heldOut.Labels) == 0 {
		return Score{}
	}
	t.heldOut.forwardIfStale(t.network)
	return t.heldOut.score(t.Training)
}

// State returns the current state, whose memory the next epoch overwrites.
func (t *Trainer) State() State { return t.state }

// SetState replaces the state with a copy of another of the same shape.
func (t *Trainer) SetState(state State) {
	t.state.set(state)
	t.weightsMoved()
}

// Score measures the current weights on all the examples.
func (t *Trainer) Score() Score {
	t.all.forwardIfStale(t.network)
	return t.all.score(t.Training)
}

// Costliest returns the index of the example that the network does worst on.
func (t *Trainer) Costliest() int {
	t.all.forwardIfStale(t.network)
	worst, highest := 0, 0.0
	for k, cost := range t.all.Costs(t.Training.Loss) {
		if cost > highest {
			worst, highest = k, cost
		}
	}
	return worst
}

// Epoch learns from every example once. If it returns ErrDiverged, the state is
// as it was.
func (t *Trainer) Epoch() error { return t.epoch(t.learn) }

// Advance takes the place of an Epoch whose result is known from a trainer with the same examples, rules, seed and state.
func (t *Trainer) Advance(next State) {
	t.before.set(t.state)
	t.SetState(next)
}

// Next returns the weights that the next epoch would lead to, and leaves the trainer as it is.
func (t *Trainer) Next() ([]float64, error) {
	state, before := t.state.Clone(), t.before.Clone()
	err := t.Epoch()
	next := slices.Clone(t.state.Weights)
	t.SetState(state)
	t.before = before
	return next, err
}

// Previous returns the state that the last epoch started from, on the same terms as State.
func (t *Trainer) Previous() State { return t.before }

// epoch calls learn with each batch, once it has gone forward. The indices of the
// batch's examples are nil when it holds them all.
func (t *Trainer) epoch(learn func(pass *Pass, indices []int)) error {
	t.before.set(t.state)
	total := len(t.all.Labels)
	if size := t.Training.Batch; size == 0 || size >= total {
		t.all.forwardIfStale(t.network)
		learn(t.all, nil)
	} else {
		order := t.orderForEpoch()
		for start := 0; start < total; start += size {
			indices := order[start:min(start+size, total)]
			t.batch.pick(t.all, indices)
			t.batch.forward(t.network)
			learn(t.batch, indices)
		}
	}
	t.state.Epoch++
	if t.hasDiverged() {
		t.SetState(t.before)
		return ErrDiverged
	}
	return nil
}

// weightsMoved notes that the forward passes are out of date.
func (t *Trainer) weightsMoved() { t.all.isFresh, t.heldOut.isFresh = false, false }

// learn makes one update from a pass that has gone forward.
func (t *Trainer) learn(pass *Pass, _ []int) {
	pass.backward(t.network, t.Training, t.slopes)
	t.Training.penalise(t.network, t.slopes)
	t.Training.descend(&t.state, t.gradient)
	t.weightsMoved()
}

// orderForEpoch depends on the seed and the epoch alone, so an epoch can be run again.
func (t *Trainer) orderForEpoch() []int {
	t.order = t.order[:0]
	for k := range t.all.Labels {
		t.order = append(t.order, k)
	}
	if t.Training.Shuffle {
		t.source.Seed(uint64(t.seed), uint64(t.state.Epoch)+1)
		t.random.Shuffle(len(t.order), func(i, j int) { t.order[i], t.order[j] = t.order[j], t.order[i] })
	}
	return t.order
}

func (t *Trainer) hasDiverged() bool {
	largest := largestSize(t.state.Weights)
	// Written with ! so that NaN counts too.
	if !(largest <= Limit && largestSize(t.state.Square) <= math.MaxFloat64) {
		return true
	}
	return largest > modestWeight && !(t.Score().Cost <= Limit)
}

// largestSize returns NaN if there is one. Sizes are in the same order as their bits, which are quicker to compare.
func largestSize(values []float64) float64 {
	var largest uint64
	for _, value := range values {
		largest = max(largest, math.Float64bits(math.Abs(value)))
	}
	return math.Float64frombits(largest)
}
