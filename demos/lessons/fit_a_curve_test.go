package lessons

import (
	"math"
	"slices"
	"testing"

	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

// curveAt returns the curve's height at x, both in the units of the plot's axes.
func curveAt(view protocol.View, x float64) float64 {
	legend := view.Setup.Legend
	output := predictionAt(view.View, nn.Example{X1: (x - legend.X1.Centre) / legend.X1.Scale}).Output
	return legend.Y.Centre + legend.Y.Scale*output
}

// curveIs reports whether the curve follows a formula from x = 0 to 6.
func curveIs(view protocol.View, formula func(x float64) float64) bool {
	for x := 0.0; x <= 6; x += 0.25 {
		if !roundsTo(curveAt(view, x), formula(x), 3) {
			return false
		}
	}
	return true
}

func curveIsLine(view protocol.View, w, b float64) bool {
	return curveIs(view, func(x float64) float64 { return w*x + b })
}

func curvePeak(view protocol.View) (peak float64) {
	for x := 0.0; x <= 6; x += 0.05 {
		peak = max(peak, curveAt(view, x))
	}
	return peak
}

// curveResiduals returns a − y for each point, in the scene's order.
func curveResiduals(view protocol.View) (residuals []float64) {
	for _, point := range view.Points {
		residuals = append(residuals, predictionAt(view.View, point.Example).Output-point.Y)
	}
	return residuals
}

func hasPlant(view protocol.View, feed, harvest float64) bool {
	return slices.ContainsFunc(view.Points, func(p lab.Point) bool { return p.X1 == feed && p.Y == harvest })
}

func TestFitACurve(t *testing.T) {
	play(t, "fit-a-curve", lineClaims, costClaims, neuronClaims, sizeClaims)
}

var lineClaims = claims{
	"guess": func(s *scene) {
		s.says("Tap the plot there", s.start.Setup.IsCurve() && len(s.start.Points) == 0 && len(s.end.Points) == classSize)
	},
	"data": func(s *scene) {
		s.says("Twelve plants", len(s.end.Points) == 12)
		s.says("more than 3 g a day", everyPoint(s.end, func(p lab.Point) bool { return p.X1 <= 3 }))
		s.says("3 g, and 3.8 kg", hasPlant(s.end, 3, 3.8))
	},
	"between": func(s *scene) {
		bestLine := curveAt(s.earlier["train-longer"].end, 2)
		s.says("About 3 kg", roundsTo(bestLine, 3, 0) && acceptsNumber(s, bestLine) && acceptsNumber(s, 3))
		s.says("No plant had 2 g", everyPoint(s.end, func(p lab.Point) bool { return math.Abs(p.X1-2) > 0.3 }))
	},
	"model": func(s *scene) {
		s.says("$w = 0.5$ and $b = 1$", curveIsLine(s.end, 0.5, 1))
		s.says("2 g gives an output of 2 kg", curveAt(s.end, 2) == 2)
		s.says("every plant is above its line", slices.Max(curveResiduals(s.end)) < 0)
	},
	"read-the-line": func(s *scene) {
		s.answers("$w = -0.5$ and $b = 4$", curveIsLine(s.end, -0.5, 4))
		s.says("It drops 1 kg over 2 g, so $w = -0.5$", curveAt(s.end, 0)-curveAt(s.end, 2) == 1)
	},
	"residual": func(s *scene) {
		residuals := curveResiduals(s.end)
		s.says("says 2.5 kg and the plant gave 3.8 kg", curveAt(s.end, 3) == 2.5 && hasPlant(s.end, 3, 3.8))
		s.says("its residual is −1.3 kg", roundsTo(residuals[11], -1.3, 6))
		s.says("On the left the residuals are positive", slices.Min(residuals[:8]) > 0)
	},
}

var costClaims = claims{
	"cancel": func(s *scene) {
		residuals, sum := curveResiduals(s.end), 0.0
		for _, residual := range residuals {
			sum += residual
		}
		s.says("These residuals add up to 0", roundsTo(sum, 0, 4), sum)
		s.says("too high on the left and too low on the right", slices.Min(residuals[:6]) > 0 && slices.Max(residuals[8:]) < 0)
		s.answers("The misses cancel out", s.end.Frame.Cost > 5*s.earlier["training"].end.Frame.Cost)
	},
	"cost": func(s *scene) {
		s.says("| 1 | 0.5 |\n| −1 | 0.5 |\n| −2 | 2 |", slices.Equal(curveResiduals(s.end), []float64{1, -1, -2}))
		s.says("(0.5 + 0.5 + 2) / 3 = 1", s.end.Frame.Cost == 1)
	},
	"work-out-the-cost": func(s *scene) {
		s.says("The residuals are 4, 1 and −1", slices.Equal(curveResiduals(s.end), []float64{4, 1, -1}))
		s.says("(8 + 0.5 + 0.5) / 3 = 3", s.end.Frame.Cost == 3 && acceptsNumber(s, 3))
		s.says("the line says 5 and the plant gave 1", curveAt(s.end, 1) == 5 && hasPlant(s.end, 1, 1))
	},
	"drag-the-line": func(s *scene) {
		lowest := s.labs[0].Frame.Cost
		for _, own := range s.labs {
			lowest = min(lowest, own.Frame.Cost)
		}
		s.says("who is under 0.1? Under 0.07?", lowest < 0.07, lowest)
		s.says("puts the lowest cost in the hall on every screen", s.end.Frame.Cost == lowest)
	},
	"training": func(s *scene) {
		s.says("the line that they started from", slices.Equal(s.start.Frame.Weights, s.earlier["drag-the-line"].start.Frame.Weights))
		s.says("400 epochs", s.end.Frame.Epoch == 400)
		s.says("a cost of 0.06", roundsTo(s.end.Frame.Cost, 0.06, 2))
	},
	"train-longer": func(s *scene) {
		s.says("2,000 more epochs", s.end.Frame.Epoch-s.start.Frame.Epoch == 2000)
		s.says("Still 0.06", roundsTo(s.start.Frame.Cost, 0.06, 3) && roundsTo(s.end.Frame.Cost, 0.06, 3) && acceptsNumber(s, 0.06))
	},
	"beyond": func(s *scene) {
		s.says("promises more than 5 kg", curveAt(s.end, 5) > 5)
	},
	"more-plants": func(s *scene) {
		before := s.earlier["beyond"].end
		s.says("Ten more plants", len(s.start.Points) == len(before.Points)+10)
		s.says("Our line could not know", math.Abs(curveAt(s.start, 5)-curveAt(before, 5)) < 0.1, curveAt(before, 5))
		s.says("the plant gave about 2 kg", hasPlant(s.end, 5, 2.1))
		s.says("ends almost flat", math.Abs(curveAt(s.end, 6)-curveAt(s.end, 0)) < 0.2)
		s.says("Training found the best line", s.end.Frame.Cost-s.whatIf(`{}`, 3000).Frame.Cost < 0.001)
	},
}

var neuronClaims = claims{
	"neuron": func(s *scene) {
		s.says("$w = 1$ and $b = -3$", curveIs(s.end, func(x float64) float64 { return max(0, x-3) }))
	},
	"find-the-bend": func(s *scene) {
		s.says("$2x - 8 = 0$ at $x = 4$", acceptsNumber(s, 8.0/2) && !acceptsNumber(s, 8))
	},
	"two-ramps": func(s *scene) {
		s.says(`1 \cdot h_1 - 2 \cdot h_2 + 1`, curveIs(s.end, func(x float64) float64 { return max(0, x) - 2*max(0, x-3) + 1 }))
	},
	"network": func(s *scene) {
		s.says("our two neurons", curveIs(s.start, func(x float64) float64 { return curveAt(s.earlier["two-ramps"].end, x) }))
		s.says("seven numbers to learn", s.end.Setup.Network.Size() == 7)
		s.says("The cost ends at 0.05", roundsTo(s.end.Frame.Cost, 0.05, 2))
	},
	"no-activation": func(s *scene) {
		s.says("Eight hidden neurons have no activation", hasHidden(s.end, 8) && s.end.Setup.Network.Activation == nn.Linear)
		s.answers("Only a straight line", s.end.Frame.Epoch > 0 && curveIsLine(s.end, curveAt(s.end, 1)-curveAt(s.end, 0), curveAt(s.end, 0)))
	},
	"tanh": func(s *scene) {
		s.says("A step up and a step down add up to a bump", hasHidden(s.start, 2) && curveAt(s.start, 3) > 2+max(curveAt(s.start, 0), curveAt(s.start, 6)))
		s.says("until the bump lies on the plants", s.end.Frame.Cost < 0.08)
	},
	"draw-a-wave": func(s *scene) {
		s.says("A few readings are there already", len(s.start.Points) == 7 && s.whatIf(`{}`, 1000).Frame.Cost < 0.01)
		s.says("eight hidden neurons will try to follow the readings", hasHidden(s.end, 8) && s.end.Frame.Cost < s.start.Frame.Cost/5)
	},
}

var sizeClaims = claims{
	"how-many": func(s *scene) {
		var costs []float64
		for _, group := range s.end.Spread.Experiment.GroupsOf("layers") {
			costs = append(costs, *group.Cost)
		}
		s.says("drops steeply as far as three neurons", len(costs) == 8 && costs[0] > 1.5*costs[1] && costs[1] > 10*costs[2], costs)
		s.says("is level from there on", slices.Max(costs[2:]) < 1.5*slices.Min(costs), costs)
	},
	"too-few": func(s *scene) {
		s.says("Even after 2,000 epochs the sticks are long", hasHidden(s.end, 1) && s.end.Frame.Epoch == 2000 && s.end.Frame.Cost > 0.5)
	},
	"too-many": func(s *scene) {
		s.says("Eight neurons, nine plants", hasHidden(s.end, 8) && len(s.end.Points) == 9)
		s.says("The cost ends at 0.0027", roundsTo(s.end.Frame.Cost, 0.0027, 4))
	},
	"trust": func(s *scene) {
		s.says("The cost is almost 0", s.end.Frame.Cost < 0.01)
		s.says("It promises over 5 kg", curvePeak(s.end) > 5 && everyPoint(s.end, func(p lab.Point) bool { return p.Y < 5 }))
		s.answers("Nothing, until we try some", s.earlier["test-points"].end.Frame.HeldOut > 100*s.end.Frame.Cost)
	},
	"test-points": func(s *scene) {
		s.says("the same curve", slices.Equal(s.end.Frame.Weights, s.earlier["trust"].end.Frame.Weights))
		s.says("fourteen more plants", s.end.Frame.HeldOutTotal == 14)
		s.says("Their cost is 0.42", roundsTo(s.end.Frame.HeldOut, 0.42, 2))
	},
	"enough": func(s *scene) {
		large, small := s.earlier["test-points"].end.Frame, s.end.Frame
		s.says("| 8 | 0.0027 | 0.42 |", roundsTo(large.Cost, 0.0027, 4) && roundsTo(large.HeldOut, 0.42, 2))
		s.says("two hidden neurons", hasHidden(s.end, 2) && small.Epoch == large.Epoch)
		s.says("The training cost ends at 0.13", roundsTo(small.Cost, 0.13, 2))
		s.says("The test cost ends at 0.14, a third of what it was", roundsTo(small.HeldOut, 0.14, 2) && roundsTo(large.HeldOut/small.HeldOut, 3, 0))
	},
}
