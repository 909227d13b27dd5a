// Package nn holds the maths: networks, costs, optimisers and one
// backpropagation. It works on flat slices and does no I/O.
package nn

import "slices"

// Shape says how a network is wired. Its weights live apart from it, in one
// flat slice: for each layer, the weights row by row and then the biases.
type Shape struct {
	Features   []Feature  `json:"features"`
	Hidden     []int      `json:"hidden"`
	Activation Activation `json:"activation"`
	Output     Activation `json:"output"`
	Outputs    int        `json:"outputs"`
	Bias       bool       `json:"bias"`
	// Threshold is the output above which a sigmoid predicts class 1, with nil for a half. It has no part in training.
	Threshold *float64 `json:"threshold,omitempty"`
}

// Layer is one layer's part of a flat slice of weights, or of their gradient.
// W[j][i] joins input i to neuron j. B is empty in a network with no biases.
type Layer struct {
	W [][]float64 `json:"w"`
	B []float64   `json:"b,omitempty"`
}

// Widths counts the inputs and then the neurons of each layer.
func (s Shape) Widths() []int {
	widths := append([]int{len(s.Features)}, s.Hidden...)
	return append(widths, s.Outputs)
}

// Size counts the weights and biases.
func (s Shape) Size() int {
	widths, size := s.Widths(), 0
	for l, neurons := range widths[1:] {
		size += neurons * widths[l]
		if s.Bias {
			size += neurons
		}
	}
	return size
}

// Layers cuts flat into layers, which share its memory.
func (s Shape) Layers(flat []float64) []Layer {
	widths := s.Widths()
	layers := make([]Layer, len(widths)-1)
	for l := range layers {
		inputs, neurons := widths[l], widths[l+1]
		layers[l].W = make([][]float64, neurons)
		for j := range neurons {
			layers[l].W[j], flat = flat[:inputs:inputs], flat[inputs:]
		}
		if s.Bias {
			layers[l].B, flat = flat[:neurons:neurons], flat[neurons:]
		}
	}
	return layers
}

// Locate returns the layer, neuron and input of the weight at an index of the
// flat slice. A bias's input is -1.
func (s Shape) Locate(index int) (layer, neuron, input int) {
	for l, part := range s.Layers(make([]float64, s.Size())) {
		inputs := len(part.W[0])
		if index < len(part.W)*inputs {
			return l, index / inputs, index % inputs
		}
		if index -= len(part.W) * inputs; index < len(part.B) {
			return l, index, -1
		}
		index -= len(part.B)
	}
	panic("nn: no such weight")
}

// Fits reports whether one set of weights serves both networks.
func (s Shape) Fits(other Shape) bool {
	return s.Bias == other.Bias && len(s.Features) == len(other.Features) && s.Outputs == other.Outputs && slices.Equal(s.Hidden, other.Hidden)
}

// Equal reports whether the networks give the same outputs for the same weights.
func (s Shape) Equal(other Shape) bool {
	return s.Fits(other) && s.Activation == other.Activation && s.Output == other.Output && slices.Equal(s.Features, other.Features)
}

// activationOf names the function that layer l applies, counting from 0.
func (s *Shape) activationOf(l int) Activation {
	if l == len(s.Hidden) {
		return s.Output
	}
	return s.Activation
}
