package lab

import (
	"slices"

	"github.com/chalknet/chalknet/nn"
)

// Result is a network's weights and how well they do, at full precision.
type Result struct {
	Epoch int `json:"epoch"`
	Grade
	HeldOut *Grade     `json:"heldOut,omitempty"`
	Weights []nn.Layer `json:"weights"`
}

// Grade says how well a network does on some points.
type Grade struct {
	Cost    *float64 `json:"cost"`    // nil with no points
	Correct *int     `json:"correct"` // nil for regression
	Total   int      `json:"total"`
	// Confusion has a row for each true class and a column for each predicted one. Regression has none.
	Confusion nn.Confusion `json:"confusion,omitempty"`
	AUC       *float64     `json:"auc,omitempty"` // nil unless there are two classes, each with points
}

// Measure returns the result of a trainer for a network of that shape.
func Measure(shape nn.Shape, trainer *nn.Trainer) Result {
	state := trainer.State()
	result := Result{Epoch: state.Epoch, Grade: gradeOf(trainer.Evaluate()), Weights: shape.Layers(slices.Clone(state.Weights))}
	if held := trainer.EvaluateHeldOut(); held.Total > 0 {
		result.HeldOut = new(gradeOf(held))
	}
	return result
}

func gradeOf(e nn.Evaluation) Grade {
	grade := Grade{Total: e.Total, Confusion: e.Confusion, AUC: e.ROC.AUC()}
	if e.Total > 0 {
		grade.Cost = &e.Cost
	}
	if e.Confusion != nil {
		grade.Correct = &e.Correct
	}
	return grade
}

// Evaluate returns the result of a state on a view's points.
func Evaluate(view *View, state nn.State) Result {
	trainer := nn.NewTrainer(view.Setup.Network, view.Setup.Training, view.Setup.Seed, state)
	view.Points.giveTo(trainer)
	return Measure(view.Setup.Network, trainer)
}

// Score measures the lab as it stands.
func (l *Lab) Score() nn.Score { return l.current().Score() }

// HeldOutScore is Score for the test points.
func (l *Lab) HeldOutScore() nn.Score { return l.current().HeldOutScore() }

// ClassAt returns the class that the network gives to a spot on the plot.
func (l *Lab) ClassAt(x1, x2 float64) int { return l.Predict([2]float64{x1, x2})[0].Class }

// Predict returns what the network says at some spots on the plot.
func (l *Lab) Predict(spots ...[2]float64) []nn.Prediction {
	examples := make([]nn.Example, len(spots))
	for k, spot := range spots {
		examples[k] = nn.Example{X1: spot[0], X2: spot[1], X3: 1}
	}
	return l.setup.Network.Predict(l.trainer.State().Weights, examples)
}
