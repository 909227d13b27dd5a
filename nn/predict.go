package nn

// Prediction is what a network says of one example.
type Prediction struct {
	Output float64 // of its first output neuron
	Class  int     // 0 for regression
}

// Predict runs examples through a network of this shape, and ignores their labels.
func (s Shape) Predict(weights []float64, examples []Example) []Prediction {
	pass := newPass(s)
	pass.load(examples)
	pass.forward(s.Layers(weights))
	predictions := make([]Prediction, len(examples))
	for k := range predictions {
		predictions[k] = Prediction{pass.output().A.At(0, k), pass.classOf(k)}
	}
	return predictions
}
