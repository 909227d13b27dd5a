package nn

import "math"

// Activation is the function that turns a neuron's weighted sum z into its output a.
type Activation string

// The activations. Softmax serves only as an output, and ReLU only in hidden layers.
const (
	Tanh    Activation = "tanh"
	Sigmoid Activation = "sigmoid"
	ReLU    Activation = "relu"
	Linear  Activation = "linear"
	Softmax Activation = "softmax"
)

// apply sets a = f(z).
func (f Activation) apply(a, z *Matrix) {
	out := a.cells[:len(z.cells)]
	switch f {
	case Tanh:
		exps(out, 2, z.cells)
		for k, e := range out {
			out[k] = 1 - 2/(e+1)
		}
	case Sigmoid:
		exps(out, -1, z.cells)
		for k, e := range out {
			out[k] = 1 / (1 + e)
		}
	case ReLU:
		for k, z := range z.cells {
			out[k] = max(z, 0)
		}
	case Linear:
		copy(out, z.cells)
	case Softmax:
		for p := range z.Points {
			total := logSumExp(z, p)
			for j := range z.Neurons {
				a.Row(j)[p] = math.Exp(z.At(j, p) - total)
			}
		}
	}
}

// slopes sets slope = f′(z), which each function can tell from its own output a.
// Softmax has none: it always pairs with cross-entropy, where its slope cancels.
func (f Activation) slopes(slope, outputs []float64) {
	out := slope[:len(outputs)]
	switch f {
	case Tanh:
		for k, a := range outputs {
			out[k] = 1 - a*a
		}
	case Sigmoid:
		for k, a := range outputs {
			out[k] = a * (1 - a)
		}
	case ReLU:
		for k, a := range outputs {
			out[k] = 0
			if a > 0 {
				out[k] = 1
			}
		}
	case Linear, Softmax:
		fill(out, 1)
	}
}

// logSumExp returns ln Σⱼ exp(zⱼ) for point p, without overflow.
func logSumExp(z *Matrix, p int) float64 {
	top, sum := z.At(z.largest(p), p), 0.0
	for j := range z.Neurons {
		sum += math.Exp(z.At(j, p) - top)
	}
	return top + math.Log(sum)
}
