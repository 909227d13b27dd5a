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
	case Tanh: // 1 − 2/(1 + e²ᶻ)
		sCurves(out, 1, -2, 2, z.cells)
	case Sigmoid: // 1/(1 + e⁻ᶻ)
		sCurves(out, 0, 1, -1, z.cells)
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

// deltas sets a layer's slopes f′(z), which each function can tell from its own output a, and then δ = ∂C/∂a·f′(z).
// Softmax has no slope: it always pairs with cross-entropy, where its slope cancels.
func (f Activation) deltas(layer *LayerPass) {
	outputs, n := layer.A.cells, len(layer.A.cells)
	miss, slope, delta := layer.Error.cells[:n], layer.Slope.cells[:n], layer.Delta.cells[:n]
	switch f {
	case Tanh:
		for k, a := range outputs {
			slope[k] = 1 - a*a
			delta[k] = slope[k] * miss[k]
		}
	case Sigmoid:
		for k, a := range outputs {
			slope[k] = a * (1 - a)
			delta[k] = slope[k] * miss[k]
		}
	case ReLU:
		for k, a := range outputs {
			slope[k] = oneIf(a > 0)
			delta[k] = slope[k] * miss[k]
		}
	case Linear, Softmax:
		fill(slope, 1)
		copy(delta, miss)
	}
}

// oneIf goes by way of an integer, which needs no jump. The processor could not foresee one that depends on the data.
func oneIf(isTrue bool) float64 {
	one := 0
	if isTrue {
		one = 1
	}
	return float64(one)
}

// logSumExp returns ln Σⱼ exp(zⱼ) for point p, without overflow.
func logSumExp(z *Matrix, p int) float64 {
	top, sum := z.At(z.largest(p), p), 0.0
	for j := range z.Neurons {
		sum += math.Exp(z.At(j, p) - top)
	}
	return top + math.Log(sum)
}
