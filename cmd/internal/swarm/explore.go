package swarm

import (
	"math"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/protocol"
)

// experiment returns something for a student to try in their own lab, with the controls that they have.
func (s *student) experiment(view *protocol.View) map[string]any {
	tries := []struct {
		needs   demos.Controls
		command map[string]any
	}{
		{demos.TrainControl, map[string]any{"type": "train"}},
		{demos.RateControl, map[string]any{"type": "configure", "rate": math.Round(math.Pow(10, 1+1.7*s.random.Float64())) / 100}},
		{demos.HandControl, map[string]any{"type": "setNeuron", "layer": 0, "neuron": 0, "w": s.someWeights(len(view.Setup.Network.Features))}},
	}
	try := tries[s.random.IntN(len(tries))]
	if view.Class.Controls&try.needs == 0 || s.training.Load() {
		return nil
	}
	try.command["own"] = true
	return try.command
}

func (s *student) someWeights(count int) []float64 {
	weights := make([]float64, count)
	for i := range weights {
		weights[i] = 2 * s.random.NormFloat64()
	}
	return weights
}
