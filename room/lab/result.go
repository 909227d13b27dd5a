package lab

import (
	"slices"

	"github.com/chalknet/chalknet/nn"
)

// Result is a network's weights and how well they do, at full precision.
type Result struct {
	Epoch   int        `json:"epoch"`
	Cost    *float64   `json:"cost"`    // nil with no points
	Correct *int       `json:"correct"` // nil for regression
	Total   int        `json:"total"`
	Weights []nn.Layer `json:"weights"`
}

// Measure returns the result of a trainer for a network of that shape.
func Measure(shape nn.Shape, trainer *nn.Trainer) Result {
	score, state := trainer.Score(), trainer.State()
	result := Result{Epoch: state.Epoch, Total: score.Total, Weights: shape.Layers(slices.Clone(state.Weights))}
	if score.Total > 0 {
		result.Cost = &score.Cost
	}
	if shape.Classes() > 0 {
		result.Correct = &score.Correct
	}
	return result
}

// Evaluate returns the result of a state on a view's points.
func Evaluate(view *View, state nn.State) Result {
	trainer := nn.NewTrainer(view.Setup.Network, view.Setup.Training, view.Setup.Seed, state)
	trainer.SetExamples(view.Points.examples())
	return Measure(view.Setup.Network, trainer)
}
