package nn

import (
	"context"
	"math"
	"slices"
)

// Surface is the cost as a function of one or two weights, with the others held still. It is the cost that
// Trainer.Score reports, so regularisation is no part of it. It is not safe for concurrent use.
type Surface struct {
	training Training
	weights  []float64
	network  []Layer // views of weights
	pass     *Pass
	axes     []axis

	largest, sums, powers []float64 // one number for each point
}

// axis is a weight that varies, and the neuron that it leads into.
type axis struct{ index, layer, neuron int }

// NewSurface returns the surface along the weights at one or two different indices.
func NewSurface(shape Shape, training Training, weights []float64, examples []Example, along []int) *Surface {
	s := &Surface{training: training, weights: slices.Clone(weights), pass: newPass(shape)}
	s.network = shape.Layers(s.weights)
	for _, index := range along {
		layer, neuron, _ := shape.Locate(index)
		s.axes = append(s.axes, axis{index, layer, neuron})
	}
	s.largest, s.sums, s.powers = make([]float64, len(examples)), make([]float64, len(examples)), make([]float64, len(examples))
	s.pass.load(examples)
	s.pass.forward(s.network)
	return s
}

// Costs returns costs[j][i], the cost with the first weight at x[i] and the second at y[j]. Along one
// weight y is empty, and there is one row. A cost that overflows is returned as math.MaxFloat64.
func (s *Surface) Costs(ctx context.Context, x, y []float64) ([][]float64, error) {
	costs := make([][]float64, max(len(y), 1))
	for j := range costs {
		if len(y) > 0 {
			s.move(s.axes[1:], y[j])
		}
		costs[j] = make([]float64, len(x))
		for i := range x {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			s.move(s.axes[:1], x[i])
			costs[j][i] = s.cost()
		}
	}
	return costs, nil
}

// At returns the cost with each weight at its value in a place.
func (s *Surface) At(place [2]float64) float64 {
	s.move(s.axes, place[:]...)
	return s.cost()
}

// move sets some weights, and repeats only the part of the forward pass that depends on them:
// their own neurons in the first layer that has one, and the layers after that.
func (s *Surface) move(axes []axis, values ...float64) {
	first := len(s.network)
	for k, a := range axes {
		s.weights[a.index], first = values[k], min(first, a.layer)
	}
	for _, a := range axes {
		if a.layer == first {
			s.forwardNeuron(a.layer, a.neuron)
		}
	}
	for l := first + 1; l < len(s.network); l++ {
		for j := range s.network[l].W {
			s.forwardNeuron(l, j)
		}
	}
}

func (s *Surface) forwardNeuron(l, j int) {
	p, here, layer := s.pass, &s.pass.Layers[l], s.network[l]
	weightedSums(here.Z.rows[j:j+1], layer.W[j:j+1], p.inputsOf(l).rows, []float64{biasOf(layer.B, j)})
	// Cross-entropy is computed from z, so it has no use for the output's activation.
	if l < len(p.shape.Hidden) || s.training.Loss == Squared {
		p.shape.activationOf(l).apply(new(here.A.only(j)), new(here.Z.only(j)))
	}
}

func (s *Surface) cost() float64 {
	p, total := s.pass, 0.0
	switch {
	case s.training.Loss == Squared:
		total = sum(p.Costs(Squared))
	case p.shape.Output == Softmax:
		total = s.softmaxCrossEntropy()
	default:
		total = s.sigmoidCrossEntropy()
	}
	if math.IsNaN(total) { // two sums have overflowed, with opposite signs
		return math.MaxFloat64
	}
	return min(total*s.training.share(len(p.Labels)), math.MaxFloat64)
}

// sigmoidCrossEntropy adds up Pass.Costs, max(z, 0) − y·z + ln(1 + exp(−|z|)), a whole batch at a time.
func (s *Surface) sigmoidCrossEntropy() float64 {
	total, labels := 0.0, s.pass.Labels
	for k, z := range s.pass.output().Z.Row(0) {
		size := math.Abs(z)
		total += (z+size)/2 - labels[k]*z
		s.powers[k] = size
	}
	exps(s.powers, -1, s.powers)
	return total + sumLog1p(s.powers)
}

// softmaxCrossEntropy adds up Pass.Costs, ln Σⱼ exp(zⱼ) − z[y], with each point's largest z taken out of the sum.
func (s *Surface) softmaxCrossEntropy() float64 {
	total, z := 0.0, &s.pass.output().Z
	for k, y := range s.pass.Labels {
		s.largest[k] = z.At(z.largest(k), k)
		total += s.largest[k] - z.At(int(y), k)
	}
	fill(s.sums, -1)
	for j := range z.Neurons {
		copy(s.powers, z.Row(j))
		addScaled(s.powers, -1, s.largest)
		exps(s.powers, 1, s.powers)
		addScaled(s.sums, 1, s.powers)
	}
	return total + sumLog1p(s.sums)
}

// sumLog1p returns Σ ln(1 + x) for values from 0 to 15. A sum of logarithms is the logarithm
// of a product, so it takes one for as many values as can be multiplied without overflow.
func sumLog1p(values []float64) float64 {
	total := 0.0
	for part := range slices.Chunk(values, 250) {
		excess := 0.0 // the product less 1, which keeps a tiny cost exact
		for _, x := range part {
			excess = excess*(1+x) + x
		}
		total += math.Log1p(excess)
	}
	return total
}

// Valley looks for low ground near a place, on ever wider grids until that stops paying. It returns a value for each weight.
func (s *Surface) Valley(ctx context.Context, from []float64, side int) ([]float64, error) {
	const firstReach, widestReach, worthwhile = 3, 1e5, 1.1
	s.move(s.axes, from...)
	valley, start, drop := from, s.cost(), 0.0
	for reach := float64(firstReach); reach < widestReach; reach *= 3 {
		var along [2][]float64
		for k, middle := range from {
			along[k] = Evenly(middle-reach, middle+reach, side)
		}
		costs, err := s.Costs(ctx, along[0], along[1])
		if err != nil {
			return nil, err
		}
		all := slices.Concat(costs...)
		lowest := slices.Index(all, slices.Min(all))
		if start-all[lowest] <= worthwhile*drop {
			break
		}
		if valley, drop = []float64{along[0][lowest%side]}, start-all[lowest]; len(from) > 1 {
			valley = append(valley, along[1][lowest/side])
		}
	}
	return valley, nil
}

// Evenly returns count values from low to high, both included.
func Evenly(low, high float64, count int) []float64 {
	values := make([]float64, count)
	for k := range values {
		part := float64(k) / float64(count-1)
		values[k] = low*(1-part) + high*part
	}
	return values
}
