package lab

import (
	"slices"

	"github.com/chalknet/chalknet/nn"
)

// Descents returns a way to make copies of the lab's training in which only some weights move.
// It shares no memory with the lab, and may be called on any goroutine.
func (l *Lab) Descents(free []int) (func() *nn.Descent, error) {
	examples, _ := l.points.examples()
	if len(examples) == 0 {
		return nil, ErrNoPoints
	}
	setup, weights := l.setup, slices.Clone(l.trainer.State().Weights)
	return func() *nn.Descent {
		return nn.NewDescent(setup.Network, setup.Training, setup.Seed, weights, free, examples)
	}, nil
}
