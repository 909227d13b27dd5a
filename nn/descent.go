package nn

import "slices"

// Descent trains one or two of a network's weights and holds the others, so that it moves over a surface that stays as it is.
// A place gives those weights' values, in their order. It is not safe for concurrent use.
type Descent struct {
	trainer *Trainer
	surface *Surface // which finds a cost sooner than the trainer does
	weights []float64
	free    []int
}

// NewDescent returns a descent in which only the weights at the free indices move.
func NewDescent(shape Shape, training Training, seed int64, weights []float64, free []int, examples []Example) *Descent {
	trainer := NewTrainer(shape, training, seed, State{Weights: weights})
	trainer.SetExamples(examples)
	return &Descent{trainer, NewSurface(shape, training, weights, examples, free), slices.Clone(weights), free}
}

// StartAt moves to a place, at epoch 0 and with an optimiser that remembers nothing.
func (d *Descent) StartAt(place [2]float64) {
	for k, index := range d.free {
		d.weights[index] = place[k]
	}
	d.trainer.SetState(State{Weights: d.weights})
}

// Place returns where the descent has got to.
func (d *Descent) Place() (place [2]float64) {
	for k, index := range d.free {
		place[k] = d.trainer.state.Weights[index]
	}
	return place
}

// Epoch is Trainer.Epoch, with the gradient of every held weight taken as zero.
func (d *Descent) Epoch() error {
	t := d.trainer
	return t.epoch(func(pass *Pass, _ []int) {
		pass.backward(t.network, t.Training, t.slopes)
		t.Training.penalise(t.network, t.slopes)
		for index := range t.gradient {
			if !slices.Contains(d.free, index) {
				t.gradient[index] = 0
			}
		}
		t.Training.descend(&t.state, t.gradient)
		t.weightsMoved()
	})
}

// Cost returns the cost at the present place.
func (d *Descent) Cost() float64 { return d.trainer.Score().Cost }

// RegularisedCost returns what training makes smaller: the cost, plus the term whose gradient regularisation adds.
func (d *Descent) RegularisedCost() float64 {
	t, term := d.trainer, 0.0
	for _, layer := range t.network {
		for _, weights := range layer.W {
			for _, w := range weights {
				term += t.Training.pull(w) * w // λ·|w| for L1, and λ·w² for L2
			}
		}
	}
	if t.Training.Penalty == L2 {
		term /= 2
	}
	return d.surface.At(d.Place()) + term
}
