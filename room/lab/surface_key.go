package lab

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math"
	"slices"

	"github.com/chalknet/chalknet/nn"
)

// SurfaceKey is a hash of all that something depends on. It is the same after a restart.
type SurfaceKey [sha256.Size]byte

func keyOf(parts ...any) SurfaceKey { return sha256.Sum256(fmt.Appendln(nil, parts...)) }

// costKey covers the settings that the cost depends on.
func (l *Lab) costKey() SurfaceKey {
	n, t := l.setup.Network, l.setup.Training
	return keyOf(n.Features, n.Hidden, n.Activation, n.Output, n.Outputs, n.Bias, t.Loss, t.Reduction)
}

// examplesKey covers the training points.
func (l *Lab) examplesKey() SurfaceKey {
	if l.current(); l.surface.examples == nil {
		l.surface.examples, _ = l.points.examples()
		l.surface.examplesKey = keyOfExamples(l.surface.examples)
	}
	return l.surface.examplesKey
}

// heldKey covers what stays still while some weights move: the training points, and the other weights.
func (l *Lab) heldKey(free []int) SurfaceKey {
	others := slices.Clone(l.trainer.State().Weights)
	for _, index := range free {
		others[index] = 0
	}
	return keyOf(l.examplesKey(), keyOfNumbers(others))
}

// surfaceAim stays the same while a surface can still stand for an earlier moment.
func (l *Lab) surfaceAim() SurfaceKey { return keyOf(l.costKey(), chosenWindow(l.setup)) }

// surfaceBasis stays the same while a surface is true of the lab.
func (l *Lab) surfaceBasis() SurfaceKey {
	return keyOf(l.surfaceAim(), l.heldKey(chosenWindow(l.setup).Weights))
}

// DescentKey names the ground that a descent in some weights feels, which includes regularisation.
func (l *Lab) DescentKey(free []int) string {
	key := keyOf(l.costKey(), l.setup.Training.Penalty, l.setup.Training.PenaltyRate, free, l.heldKey(free))
	return hex.EncodeToString(key[:8])
}

func keyOfExamples(examples []nn.Example) SurfaceKey {
	numbers := make([]float64, 0, 4*len(examples))
	for _, e := range examples {
		numbers = append(numbers, e.X1, e.X2, e.X3, e.Y)
	}
	return keyOfNumbers(numbers)
}

func keyOfNumbers(numbers []float64) SurfaceKey {
	packed := make([]byte, 0, 8*len(numbers))
	for _, number := range numbers {
		packed = order.AppendUint64(packed, math.Float64bits(number+0)) // adding 0 turns −0, which JSON may lose, into 0
	}
	return sha256.Sum256(packed)
}
