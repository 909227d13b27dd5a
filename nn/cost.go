package nn

import (
	"math"
	"slices"
)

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

// Costs returns the cost of each point, in memory that the next call overwrites. Cross-entropy is computed
// from z and not from a, so that a sure and wrong answer costs its true amount and not infinity.
func (p *Pass) Costs(loss Loss) []float64 {
	p.costs = slices.Grow(p.costs[:0], len(p.Labels))
	out, costs := p.output(), p.costs[:len(p.Labels)]
	switch {
	case loss == Squared:
		for k, a := range out.A.Row(0) {
			miss := a - p.shape.Target(0, p.Labels[k])
			costs[k] = miss * miss / 2
		}
	case p.shape.Output == Softmax:
		for k, y := range p.Labels {
			costs[k] = logSumExp(&out.Z, k) - out.Z.At(int(y), k)
		}
	default:
		// −[y·ln a + (1 − y)·ln(1 − a)] with a = σ(z) is max(z, 0) − y·z + ln(1 + exp(−|z|)).
		// In two sweeps, no logarithm has to wait for its exponential.
		for k, z := range out.Z.Row(0) {
			costs[k] = math.Exp(-math.Abs(z))
		}
		for k, z := range out.Z.Row(0) {
			costs[k] = max(z, 0) - p.Labels[k]*z + math.Log1p(costs[k])
		}
	}
	return costs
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
	p.shape.Output.deltas(out)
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

// keptScore is the score of a forward pass, with the rules that it was counted by.
type keptScore struct {
	Score
	loss      Loss
	reduction Reduction
}

// score measures the batch, after forward. A room asks several times for each epoch, so the answer is kept.
func (p *Pass) score(training Training) Score {
	if p.kept.Total == 0 || p.kept.loss != training.Loss || p.kept.reduction != training.Reduction {
		total := len(p.Labels)
		cost := min(sum(p.Costs(training.Loss))*training.share(total), math.MaxFloat64)
		p.kept = keptScore{Score{cost, p.countCorrect(), total}, training.Loss, training.Reduction}
	}
	return p.kept.Score
}

// countCorrect counts the points that the network puts in their own class.
func (p *Pass) countCorrect() int {
	if p.shape.Output == Linear {
		return 0
	}
	correct := 0
	for k, y := range p.Labels {
		if p.classOf(k) == int(y) {
			correct++
		}
	}
	return correct
}
