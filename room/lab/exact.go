package lab

import (
	"fmt"
	"slices"

	"github.com/chalknet/chalknet/nn"
)

// Exact is what a lab needs, beside its View, to go on exactly where it was.
type Exact struct {
	State  nn.State  `json:"state"`
	Given  []float64 `json:"given,omitempty"`
	LastID int       `json:"lastId"`
}

// Exact returns a copy of the lab's exact state.
func (l *Lab) Exact() Exact {
	return Exact{State: l.trainer.State().Clone(), Given: l.given, LastID: l.lastID}
}

// Restore rebuilds a lab from its view and its exact state at the same moment.
// A run that was under way goes on.
func Restore(view View, exact Exact) (*Lab, error) {
	if err := view.Setup.Check(); err != nil {
		return nil, err
	}
	if have, want := len(exact.State.Weights), view.Setup.Network.Size(); have != want {
		return nil, fmt.Errorf("the network has %d weights, but %d are stored", want, have)
	}
	l := &Lab{
		setup: view.Setup, given: exact.Given, lastID: exact.LastID,
		points: slices.Clone(view.Points), curve: slices.Clone(view.Curve),
		run: view.Run, pace: pace{from: exact.State.Epoch},
	}
	l.useState(exact.State)
	return l, nil
}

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
