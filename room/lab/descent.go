package lab

import (
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"strconv"

	"github.com/chalknet/chalknet/nn"
)

// Descent returns a copy of the lab's training in which only some weights move. It shares no memory with the lab.
func (l *Lab) Descent(free []int) (*nn.Descent, error) {
	examples, _ := l.points.examples()
	if len(examples) == 0 {
		return nil, ErrNoPoints
	}
	return nn.NewDescent(l.setup.Network, l.setup.Training, l.setup.Seed, l.trainer.State().Weights, free, examples), nil
}

// DescentKey is a hash of all that the cost over some weights depends on. It is the same after a restart.
func (l *Lab) DescentKey(free []int) string {
	shape, training, settings := l.setup.Network, l.setup.Training, fnv.New64a()
	fmt.Fprint(settings, free, shape.Features, shape.Widths(), shape.Activation, shape.Output, shape.Bias)
	fmt.Fprint(settings, training.Loss, training.Reduction, training.Penalty, training.PenaltyRate)
	// It is asked for after every command, so the numbers are mixed in whole and not a byte at a time.
	key := settings.Sum64()
	mix := func(values ...float64) {
		for _, value := range values {
			key = (key ^ math.Float64bits(value+0)) * 0x9e3779b97f4a7c15 // adding 0 turns −0, which JSON may lose, into 0
			key ^= key >> 32
		}
	}
	for index, weight := range l.trainer.State().Weights {
		if !slices.Contains(free, index) {
			mix(weight)
		}
	}
	for _, point := range l.points {
		if !point.HeldOut {
			mix(point.X1, point.X2, point.X3, point.Y)
		}
	}
	return strconv.FormatUint(key, 36)
}

// IsShowing reports whether a view is the one on show.
func (l *Lab) IsShowing(view string) bool { return l.focus.View == view }
