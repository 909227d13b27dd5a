package lab

import "github.com/chalknet/chalknet/nn"

// Descent returns a copy of the lab's training in which only some weights move. It shares no memory with the lab.
func (l *Lab) Descent(free []int) (*nn.Descent, error) {
	examples, _ := l.points.examples()
	if len(examples) == 0 {
		return nil, ErrNoPoints
	}
	return nn.NewDescent(l.setup.Network, l.setup.Training, l.setup.Seed, l.trainer.State().Weights, free, examples), nil
}
