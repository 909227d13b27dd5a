package nn

// Gradient returns ∂C/∂w for every weight and bias, over all the examples and without regularisation. It trains nothing.
func (t *Trainer) Gradient() []float64 {
	gradient := make([]float64, len(t.gradient))
	t.forwardAll()
	t.all.backward(t.network, t.Training, t.shape.Layers(gradient))
	return gradient
}
