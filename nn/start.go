package nn

import (
	"math"
	"math/rand/v2"
)

// Stored scenes name only a seed, so these draws must never change.

// Draw returns Xavier Glorot's starting weights, which keep the signal's size steady from one tanh layer to the next.
func (s Shape) Draw(seed int64) []float64 {
	return s.drawByLayer(seed, func(inputs, neurons int) float64 { return math.Sqrt(6 / float64(inputs+neurons)) })
}

// DrawHe returns Kaiming He's starting weights. They are larger, because ReLU silences half of the signal.
func (s Shape) DrawHe(seed int64) []float64 {
	return s.drawByLayer(seed, func(inputs, _ int) float64 { return math.Sqrt(6 / float64(inputs)) })
}

// drawByLayer draws each layer's weights evenly from ±limitFor its size.
func (s Shape) drawByLayer(seed int64, limitFor func(inputs, neurons int) float64) []float64 {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	within := func(limit float64) float64 { return (random.Float64() - 0.5) * 2 * limit }

	flat := make([]float64, s.Size())
	for l, layer := range s.Layers(flat) {
		for j, row := range layer.W {
			limit := limitFor(len(row), len(layer.W))
			for i := range row {
				row[i] = within(limit)
			}
			// Without this, every first-layer line would start through the origin.
			if l == 0 && s.Bias {
				layer.B[j] = within(0.5)
			}
		}
	}
	return flat
}

// DrawUniform returns weights from ±limit, with every bias the same.
func (s Shape) DrawUniform(seed int64, limit, bias float64) []float64 {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	flat := make([]float64, s.Size())
	for _, layer := range s.Layers(flat) {
		for _, row := range layer.W {
			for i := range row {
				row[i] = 2*limit*random.Float64() - limit
			}
		}
		fill(layer.B, bias)
	}
	return flat
}
