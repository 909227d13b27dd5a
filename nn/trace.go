package nn

import (
	"context"
	"math"
	"slices"
)

// Trace is one update of an epoch, with all that went into it. It never changes,
// so it is safe for concurrent use.
type Trace struct {
	shape    Shape
	training Training
	batch    []Example

	// Indices says which examples made up the batch, which was Number of Batches, from 1.
	Indices         []int
	Number, Batches int
	// These hold one number for each weight. Gradient is the cost's alone, and the
	// optimiser was given its sum with Penalty.
	Before, Gradient, Penalty, After []float64
	// Prior is the state that the update started from, with what the optimiser had gathered.
	Prior State
}

// TraceEpoch is Epoch, and also returns the update that the example with that
// index took part in. examples must be those that the trainer holds.
func (t *Trainer) TraceEpoch(examples []Example, index int) (*Trace, error) {
	trace := &Trace{shape: t.shape, training: t.Training}
	err := t.epoch(func(pass *Pass, indices []int) {
		trace.Batches++
		if indices != nil && !slices.Contains(indices, index) {
			t.learn(pass, indices)
			return
		}
		trace.Number, trace.Indices, trace.Prior = trace.Batches, slices.Clone(indices), t.state.Clone()
		trace.Before = trace.Prior.Weights
		trace.Gradient, trace.Penalty = make([]float64, len(t.gradient)), make([]float64, len(t.gradient))
		pass.backward(t.network, t.Training, t.shape.Layers(trace.Gradient))
		t.Training.penalise(t.network, t.shape.Layers(trace.Penalty))
		t.learn(pass, indices)
		trace.After = slices.Clone(t.state.Weights)
	})
	if trace.Indices == nil {
		for k := range examples {
			trace.Indices = append(trace.Indices, k)
		}
	}
	for _, k := range trace.Indices {
		trace.batch = append(trace.batch, examples[k])
	}
	return trace, err
}

// Journey is one example's trip through a network and back.
type Journey struct {
	Inputs, Targets []float64
	Layers          []JourneyLayer
	Cost            float64
	CostSlope       float64   // ∂C/∂a, for a single output
	Pulls           []float64 // ∂C/∂w, for this example alone
}

// JourneyLayer holds, for each neuron, what LayerPass holds for a batch.
type JourneyLayer struct {
	Z, A, Error, Slope, Delta []float64
}

// Follow returns an example's journey with the weights before the update, and after it.
func (t *Trace) Follow(example Example) (before, after Journey) {
	return t.journey(example, t.Before), t.journey(example, t.After)
}

func (t *Trace) journey(example Example, weights []float64) Journey {
	pass, pulls := t.forwardAndBackward([]Example{example}, weights)
	journey := Journey{Inputs: pass.Inputs.cells, Cost: pass.Costs(t.training.Loss)[0], Pulls: pulls}
	for j := range t.shape.Outputs {
		journey.Targets = append(journey.Targets, t.shape.Target(j, example.Y))
	}
	out := pass.output()
	journey.CostSlope = out.Error.At(0, 0)
	if t.training.Loss == CrossEntropy {
		// Training skips both of these, since they cancel. They are taken from z,
		// so that they stay true where a has rounded to 0 or 1.
		z, sign := out.Z.At(0, 0), 1-2*example.Y
		journey.CostSlope = sign * (1 + math.Exp(sign*z))
		fill(out.Slope.cells, 1/(2+2*math.Cosh(z)))
	}
	for _, layer := range pass.Layers {
		journey.Layers = append(journey.Layers, JourneyLayer{layer.Z.cells, layer.A.cells, layer.Error.cells, layer.Slope.cells, layer.Delta.cells})
	}
	return journey
}

// forwardAndBackward takes examples forward and back, and returns the pass and its gradient.
func (t *Trace) forwardAndBackward(examples []Example, weights []float64) (*Pass, []float64) {
	pass, network, gradient := newPass(t.shape), t.shape.Layers(weights), make([]float64, len(weights))
	pass.load(examples)
	pass.forward(network)
	pass.backward(network, t.training, t.shape.Layers(gradient))
	return pass, gradient
}

// Pulls returns ∂C/∂w for one weight, for each example of the batch alone.
func (t *Trace) Pulls(weight int) []float64 {
	pass, _ := t.forwardAndBackward(t.batch, t.Before)
	l, j, i := t.shape.Locate(weight)
	pulls := slices.Clone(pass.Layers[l].Delta.Row(j))
	if i >= 0 {
		multiply(pulls, pulls, pass.inputsOf(l).Row(i))
	}
	return pulls
}

// BatchCost returns the cost of the batch alone, with the given weights.
func (t *Trace) BatchCost(weights []float64) float64 {
	pass, _ := t.forwardAndBackward(t.batch, weights)
	return pass.score(t.training).Cost
}

// Epsilon is the nudge of a finite difference. Its error, of order ε², is near 10⁻⁹.
const Epsilon = 1e-4

// Nudge is the batch's cost with one weight moved up and down by Epsilon.
type Nudge struct{ Up, Down float64 }

// Slope estimates ∂C/∂w with no backpropagation at all.
func (n Nudge) Slope() float64 { return (n.Up - n.Down) / (2 * Epsilon) }

// Nudges returns each weight's nudge, or fewer if ctx ends.
func (t *Trace) Nudges(ctx context.Context) []Nudge {
	weights := slices.Clone(t.Before)
	pass, network := newPass(t.shape), t.shape.Layers(weights)
	pass.load(t.batch)
	costWith := func(k int, nudge float64) float64 {
		weights[k] += nudge
		pass.forward(network)
		weights[k] = t.Before[k]
		return pass.score(t.training).Cost
	}
	var nudges []Nudge
	for k := 0; k < len(weights) && ctx.Err() == nil; k++ {
		nudges = append(nudges, Nudge{Up: costWith(k, Epsilon), Down: costWith(k, -Epsilon)})
	}
	return nudges
}
