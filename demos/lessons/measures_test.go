package lessons

import (
	"math"
	"slices"

	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

// roundsTo reports whether a value is written as a figure with so many decimals.
func roundsTo[T float32 | float64](value T, figure float64, decimals int) bool {
	return math.Abs(float64(value)-figure) <= 0.5*math.Pow10(-decimals)
}

func scores(frame lab.Frame, correct, total uint16) bool {
	return frame.Correct == correct && frame.Total == total
}

func hasHidden(view protocol.View, widths ...int) bool {
	return slices.Equal(view.Setup.Network.Hidden, widths)
}

func everyPoint(view protocol.View, holds func(lab.Point) bool) bool {
	return len(view.Points) > 0 && !slices.ContainsFunc(view.Points, func(p lab.Point) bool { return !holds(p) })
}

// costAt returns the cost of an epoch that the curve has a sample of.
func costAt(curve lab.Curve, epoch uint32) float32 {
	return curve[slices.IndexFunc(curve, func(s lab.Sample) bool { return s.Epoch >= epoch })].Cost
}

func shownWeights(view lab.View) (weights []float64) {
	for _, weight := range view.Frame.Weights {
		weights = append(weights, float64(weight))
	}
	return weights
}

func predictionAt(view lab.View, at nn.Example) nn.Prediction {
	return view.Setup.Network.Predict(shownWeights(view), []nn.Example{at})[0]
}

// acceptsNumber reports whether the scene's question ended by marking a number as right.
func acceptsNumber(s *scene, number float64) bool {
	solution := s.end.Question.Solution
	return solution != nil && solution.Low <= number && number <= solution.High
}
