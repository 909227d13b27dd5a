package nn

import "slices"

// Pass is one batch's trip through a network and back, with every number kept.
type Pass struct {
	shape  Shape
	Inputs Matrix
	Labels []float64
	Layers []LayerPass

	outgoing []float64 // one neuron's weights to the next layer
}

// LayerPass holds one layer's numbers.
type LayerPass struct {
	Z     Matrix // weighted sums
	A     Matrix // outputs, f(z)
	Error Matrix // ∂C/∂a, but for the output layer a − target
	Slope Matrix // f′(z)
	Delta Matrix // δ = ∂C/∂z
}

func newPass(shape Shape) *Pass {
	return &Pass{shape: shape, Layers: make([]LayerPass, len(shape.Hidden)+1)}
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
		for j := range layer.W {
			p.weightedSum(network, l, j)
		}
		p.shape.activationOf(l).apply(&p.Layers[l].A, &p.Layers[l].Z)
	}
}

// weightedSum computes z for neuron j of layer l.
func (p *Pass) weightedSum(network []Layer, l, j int) {
	z, bias := p.Layers[l].Z.Row(j), 0.0
	if p.shape.Bias {
		bias = network[l].B[j]
	}
	fill(z, bias)
	p.inputsOf(l).addWeighted(z, network[l].W[j])
}

// backward is backpropagation. After forward, it writes ∂C/∂w for every weight
// and bias into gradient, for the batch's cost as the training rules define it.
func (p *Pass) backward(network []Layer, training Training, gradient []Layer) {
	p.outputDeltas(training.Loss)
	share := training.share(len(p.Labels))
	for l := range slices.Backward(network) {
		x, delta := p.inputsOf(l), &p.Layers[l].Delta

		// ∂C/∂wⱼᵢ = δⱼ·xᵢ and ∂C/∂bⱼ = δⱼ, gathered over the points.
		for j, row := range gradient[l].W {
			x.dots(row, share, delta.Row(j))
		}
		for j := range gradient[l].B {
			gradient[l].B[j] = share * sum(delta.Row(j))
		}
		if l == 0 {
			return
		}

		// Each δⱼ flies back along its weights: δᵢ = (Σⱼ δⱼ·wⱼᵢ)·f′(zᵢ).
		before := &p.Layers[l-1]
		clear(before.Error.cells)
		for i := range before.Error.Neurons {
			p.outgoing = p.outgoing[:0]
			for _, weights := range network[l].W {
				p.outgoing = append(p.outgoing, weights[i])
			}
			delta.addWeighted(before.Error.Row(i), p.outgoing)
		}
		p.shape.Activation.slopes(before.Slope.cells, before.A.cells)
		multiply(before.Delta.cells, before.Error.cells, before.Slope.cells)
	}
}
