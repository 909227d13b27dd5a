package nn

import "math"

// Loss is the way that one point's wrongness is counted.
type Loss string

// The losses. Cross-entropy needs a sigmoid or softmax output.
const (
	CrossEntropy Loss = "cross-entropy"
	Squared      Loss = "squared"
)

// Score says how well a network does on its examples.
type Score struct {
	Cost    float64 // 0 with no examples
	Correct int     // 0 for regression
	Total   int
}

// Target returns what output neuron j should say for label y.
func (s *Shape) Target(j int, y float64) float64 {
	switch s.Output {
	case Tanh:
		return 2*y - 1
	case Softmax:
		if j == int(y) {
			return 1
		}
		return 0
	default:
		return y
	}
}

// Classes counts the labels that the network tells apart: 0 for regression.
func (s Shape) Classes() int {
	if s.Output == Linear {
		return 0
	}
	return max(s.Outputs, 2)
}

// Cutoff returns the threshold, or a half if there is none.
func (s *Shape) Cutoff() float64 {
	if s.Threshold == nil {
		return 0.5
	}
	return *s.Threshold
}

// Cost returns the cost of point k. Cross-entropy is computed from z and not
// from a, so that a sure and wrong answer costs its true amount and not infinity.
func (p *Pass) Cost(loss Loss, k int) float64 {
	out, y := p.output(), p.Labels[k]
	switch {
	case loss == Squared:
		miss := out.A.At(0, k) - p.shape.Target(0, y)
		return miss * miss / 2
	case p.shape.Output == Softmax:
		return logSumExp(&out.Z, k) - out.Z.At(int(y), k)
	default:
		z := out.Z.At(0, k) // −[y·ln a + (1 − y)·ln(1 − a)] with a = σ(z)
		return max(z, 0) - y*z + math.Log1p(math.Exp(-math.Abs(z)))
	}
}

// outputDeltas sets δ = ∂C/∂z for the output layer.
func (p *Pass) outputDeltas(loss Loss) {
	out := p.output()
	for j := range out.A.Neurons {
		miss, a := out.Error.Row(j), out.A.Row(j)
		for k, y := range p.Labels {
			miss[k] = a[k] - p.shape.Target(j, y)
		}
	}
	if loss == CrossEntropy {
		// The output's slope cancels against the cost's, leaving δ = a − y.
		copy(out.Delta.cells, out.Error.cells)
		return
	}
	p.shape.Output.slopes(out.Slope.cells, out.A.cells)
	multiply(out.Delta.cells, out.Error.cells, out.Slope.cells)
}

// isRight reports whether the network puts point k in its own class.
func (p *Pass) isRight(k int) bool {
	return p.shape.Output != Linear && p.classOf(k) == int(p.Labels[k])
}

// classOf returns the class that the network gives to point k, or 0 for regression.
func (p *Pass) classOf(k int) int {
	switch a := &p.output().A; {
	case p.shape.Output == Softmax:
		return a.largest(k)
	case p.shape.Output == Sigmoid && a.At(0, k) > p.shape.Cutoff(), p.shape.Output == Tanh && a.At(0, k) > 0:
		return 1
	default:
		return 0
	}
}

// score measures the batch, after forward.
func (p *Pass) score(training Training) Score {
	score := Score{Total: len(p.Labels)}
	for k := range p.Labels {
		score.Cost += p.Cost(training.Loss, k)
		if p.isRight(k) {
			score.Correct++
		}
	}
	score.Cost = min(score.Cost*training.share(score.Total), math.MaxFloat64)
	return score
}
