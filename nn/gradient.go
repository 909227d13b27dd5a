package nn

import (
	"math"
	"slices"
)

// Gradient returns ∂C/∂w for every weight and bias, over all the examples and without regularisation. It trains nothing.
func (t *Trainer) Gradient() []float64 {
	gradient := make([]float64, len(t.gradient))
	t.all.forwardIfStale(t.network)
	t.all.backward(t.network, t.Training, t.shape.Layers(gradient))
	return gradient
}

// LayerGradient says how strongly the cost pulls on one layer, and how many of its neurons let no gradient through.
type LayerGradient struct {
	// Size is the root mean square of ∂C/∂w over the layer's weights, without its biases. It is +Inf if one of them overflows.
	Size float64
	// Dead counts the hidden ReLU neurons that give 0 for every example.
	Dead int
	// Saturated counts the hidden tanh or sigmoid neurons whose curve is flat for nearly every example.
	Saturated int
}

// LayerGradients measures each layer, from the input to the output. With no examples there is no cost, and it returns nil.
func (t *Trainer) LayerGradients() []LayerGradient {
	if len(t.all.Labels) == 0 {
		return nil
	}
	layers := make([]LayerGradient, len(t.network))
	for l, gradient := range t.shape.Layers(t.Gradient()) {
		layers[l].Size = rootMeanSquare(slices.Concat(gradient.W...))
		if l < len(t.shape.Hidden) {
			layers[l].Dead, layers[l].Saturated = t.shape.Activation.countIdle(&t.all.Layers[l].Slope)
		}
	}
	return layers
}

// rootMeanSquare uses Hypot, because the square of a vanishing gradient rounds to 0 and that of an exploding one overflows.
func rootMeanSquare(values []float64) float64 {
	length := 0.0
	for _, value := range values {
		length = math.Hypot(length, value)
	}
	if math.IsNaN(length) { // Only infinities make one.
		return math.Inf(1)
	}
	return length / math.Sqrt(float64(len(values)))
}

// countIdle takes f′(z) for each of a layer's neurons at each example. A curve is flat where it has lost nine tenths of its
// slope, and a neuron is saturated if fewer than one example in 50 finds it anywhere else.
func (f Activation) countIdle(slopes *Matrix) (dead, saturated int) {
	steepest := 1.0
	if f == Sigmoid {
		steepest = 0.25
	}
	for j := range slopes.Neurons {
		steep := 0
		for _, slope := range slopes.Row(j) {
			if slope >= 0.1*steepest {
				steep++
			}
		}
		switch {
		case f == ReLU && steep == 0:
			dead++
		case f != ReLU && 50*steep < slopes.Points:
			saturated++
		}
	}
	return dead, saturated
}
