package nn

import "slices"

// Pass is one batch's trip through a network and back, with every number kept.
type Pass struct {
	shape  Shape
	Inputs Matrix
	Labels []float64
	Layers []LayerPass

	isFresh bool      // the layers hold the forward pass of these points and of the current weights
	costs   []float64 // one for each point
	kept    keptScore
}

// LayerPass holds one layer's numbers.
type LayerPass struct {
	Z     Matrix // weighted sums
	A     Matrix // outputs, f(z)
	Error Matrix // ∂C/∂a, but for the output layer a − target
	Slope Matrix // f′(z)
	Delta Matrix // δ = ∂C/∂z

	outgoing Matrix // wᵀ: a row of each neuron's weights to the next layer
}

func newPass(shape Shape) *Pass {
	p, widths := &Pass{shape: shape, Layers: make([]LayerPass, len(shape.Hidden)+1)}, shape.Widths()
	for l, neurons := range shape.Hidden {
		p.Layers[l].outgoing.resize(neurons, widths[l+2])
	}
	return p
}

// resize makes room for a batch of n points.
func (p *Pass) resize(n int) {
	if p.Labels != nil && len(p.Labels) == n {
		return
	}
	p.Inputs.resize(len(p.shape.Features), n)
	p.Labels = slices.Grow(p.Labels[:0], n)[:n]
	for l := range p.Layers {
		neurons, layer := p.shape.Outputs, &p.Layers[l]
		if l < len(p.shape.Hidden) {
			neurons = p.shape.Hidden[l]
		}
		for _, m := range []*Matrix{&layer.Z, &layer.A, &layer.Error, &layer.Slope, &layer.Delta} {
			m.resize(neurons, n)
		}
	}
}

// load makes examples the batch.
func (p *Pass) load(examples []Example) {
	p.resize(len(examples))
	p.isFresh = false
	for i, feature := range p.shape.Features {
		row := p.Inputs.Row(i)
		for k, example := range examples {
			row[k] = feature.of(example)
		}
	}
	for k, example := range examples {
		p.Labels[k] = example.Y
	}
}

// pick makes the chosen points of another pass the batch.
func (p *Pass) pick(all *Pass, chosen []int) {
	p.resize(len(chosen))
	for i := range p.Inputs.Neurons {
		row, from := p.Inputs.Row(i), all.Inputs.Row(i)
		for k, index := range chosen {
			row[k] = from[index]
		}
	}
	for k, index := range chosen {
		p.Labels[k] = all.Labels[index]
	}
}

// inputsOf returns what layer l reads: the features, or the layer before it.
func (p *Pass) inputsOf(l int) *Matrix {
	if l == 0 {
		return &p.Inputs
	}
	return &p.Layers[l-1].A
}

func (p *Pass) output() *LayerPass { return &p.Layers[len(p.Layers)-1] }

// forward computes zⱼ = Σᵢ wⱼᵢ·xᵢ + bⱼ and aⱼ = f(zⱼ), layer by layer.
func (p *Pass) forward(network []Layer) {
	for l, layer := range network {
		here := &p.Layers[l]
		weightedSums(here.Z.rows, layer.W, p.inputsOf(l).rows, layer.B)
		p.shape.activationOf(l).apply(&here.A, &here.Z)
	}
	p.isFresh, p.kept = true, keptScore{}
}

// forwardIfStale lets scores and the next full-batch epoch share one forward pass.
func (p *Pass) forwardIfStale(network []Layer) {
	if !p.isFresh {
		p.forward(network)
	}
}

// backward is backpropagation. After forward, it writes ∂C/∂w for every weight
// and bias into gradient, for the batch's cost as the training rules define it.
func (p *Pass) backward(network []Layer, training Training, gradient []Layer) {
	p.outputDeltas(training.Loss)
	share := training.share(len(p.Labels))
	for l := range slices.Backward(network) {
		x, delta := p.inputsOf(l).rows, p.Layers[l].Delta.rows

		// ∂C/∂wⱼᵢ = δⱼ·xᵢ and ∂C/∂bⱼ = δⱼ, gathered over the points.
		rowDots(gradient[l].W, share, delta, x)
		rowSums(gradient[l].B, share, delta)
		if l == 0 {
			return
		}

		// Each δⱼ flies back along its weights: δᵢ = (Σⱼ δⱼ·wⱼᵢ)·f′(zᵢ).
		before := &p.Layers[l-1]
		transpose(before.outgoing.rows, network[l].W)
		weightedSums(before.Error.rows, before.outgoing.rows, delta, nil)
		p.shape.Activation.deltas(before)
	}
}
