// Elsewhere the compiler fuses multiplications with additions, which rounds differently.

//go:build amd64 && !amd64.v3

package nn

import (
	"fmt"
	"hash/crc32"
	"testing"
)

// Stored rooms train again from their marks, so these sums must never be recorded afresh.
func TestTrainingReachesTheSameBitsAtEveryWidth(t *testing.T) {
	for activation, want := range map[Activation]uint32{Tanh: 0x9fcf38f6, Sigmoid: 0x2645b3a4, ReLU: 0x7d69a4f2, Linear: 0xa8a3add7} {
		hash := crc32.NewIEEE()
		for width := 1; width <= 13; width++ {
			shape, training := tiny(width, 14-width, width), plainDescent
			shape.Activation, shape.Output, shape.Bias = activation, Tanh, width%3 > 0
			training.Loss, training.Rate, training.Batch = Squared, 0.05, 7
			training.Optimizer = []Optimizer{SGD, Momentum, Adam, SGD}[width%4]
			examples := xorPoints(17)
			examples[9].X1 = 1e4 // beyond the reach of exp
			fmt.Fprintf(hash, "%x", run(t, start(shape, training, 1, examples), 3).Weights)
		}
		if got := hash.Sum32(); got != want {
			t.Errorf("%s: the weights' checksum is %#x, want %#x", activation, got, want)
		}
	}
}
