package lessons

import (
	"math"
	"slices"
	"testing"

	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

// trainerAt returns a trainer with a screen's network and points, at other weights.
func trainerAt(view protocol.View, weights ...float64) *nn.Trainer {
	trainer := nn.NewTrainer(view.Setup.Network, view.Setup.Training, view.Setup.Seed, nn.State{Weights: weights})
	var examples []nn.Example
	for _, point := range view.Points {
		examples = append(examples, point.Example)
	}
	trainer.SetExamples(examples)
	return trainer
}

func slopesAtDot(view protocol.View) []float64 {
	return trainerAt(view, shownWeights(view.View)...).Gradient()
}

// downhillPath returns the weights at the scene's start, and after each of its epochs.
func downhillPath(s *scene) [][]float64 {
	trainer, path := trainerAt(s.start, shownWeights(s.start.View)...), [][]float64{shownWeights(s.start.View)}
	for range s.end.Frame.Epoch - s.start.Frame.Epoch {
		must(0, trainer.Epoch())
		path = append(path, slices.Clone(trainer.State().Weights))
	}
	return path
}

// pathTurns counts how often one weight changes direction along a path.
func pathTurns(path [][]float64, weight int) (turns int) {
	for k := 2; k < len(path); k++ {
		if (path[k][weight]-path[k-1][weight])*(path[k-1][weight]-path[k-2][weight]) < 0 {
			turns++
		}
	}
	return turns
}

// pathStaysOnMap reports whether the whole of a scene's run lies in the window that the scene gives its surface.
func pathStaysOnMap(s *scene) bool {
	window := s.end.Setup.Surface
	return !slices.ContainsFunc(downhillPath(s), func(at []float64) bool {
		return at[0] < window.X[0] || at[0] > window.X[1] || at[1] < window.Y[0] || at[1] > window.Y[1]
	})
}

func TestDownhill(t *testing.T) {
	play(t, "downhill", forecastClaims, slopeClaims, surfaceClaims, rateClaims)
}

var forecastClaims = claims{
	"days": func(s *scene) {
		s.says("forty days", len(s.end.Points) == 40)
		s.says("1 for rain, 0 for dry", slices.Equal(s.end.Setup.Legend.Classes, []string{"Dry", "Rain"}))
	},
	"sigmoid": func(s *scene) {
		s.says(`\frac{1}{1 + e^{-z}}`, curveIs(s.end, func(z float64) float64 { return 1 / (1 + math.Exp(-z)) }))
		s.says("far to the left it is nearly 0", roundsTo(curveAt(s.end, -6), 0, 2))
		s.says("at $z = 0$ it is 0.5", curveAt(s.end, 0) == 0.5)
	},
	"forecaster": func(s *scene) {
		s.says("pressure alone, and no bias", s.end.Setup.Network.Size() == 1)
		s.says("above 0.5 we forecast rain", s.end.Setup.Network.Cutoff() == 0.5)
		s.says("The weight is only 0.1", roundsTo(shownWeights(s.end.View)[0], 0.1, 4))
		s.says("32 of 40 days", scores(s.end.Frame, 32, 40))
	},
	"surer": func(s *scene) {
		s.says("about ten times as large", roundsTo(shownWeights(s.end.View)[0]/shownWeights(s.start.View)[0], 10, 0), shownWeights(s.end.View))
		s.says("Still 32", scores(s.end.Frame, 32, 40) && acceptsNumber(s, 32) && !acceptsNumber(s, 33))
	},
	"cross-entropy": func(s *scene) {
		s.says("The **cross-entropy** cost", s.end.Setup.Training.Loss == nn.CrossEntropy)
		s.says("| 0.9 | 0.11 |", roundsTo(-math.Log(0.9), 0.11, 2))
		s.says("| 0.5 | 0.69 |", roundsTo(trainerAt(s.end, 0).Score().Cost, 0.69, 2))
		s.says("| 0.1 | 2.30 |", roundsTo(-math.Log(0.1), 2.30, 2))
		s.says("from 0.64 to 0.46", roundsTo(s.earlier["surer"].start.Frame.Cost, 0.64, 2) && roundsTo(s.end.Frame.Cost, 0.46, 2))
	},
	"dearest": func(s *scene) {
		costs := []float64{-math.Log(1 - 0.01), -math.Log(0.1), -math.Log(0.5), -math.Log(1 - 0.99)}
		s.answers("$a = 0.99$, and it stayed dry", slices.IsSorted([]float64{costs[0], costs[2], costs[1], costs[3]}))
		s.says("$p = 0.01$, which costs 4.61", roundsTo(costs[3], 4.61, 2))
		s.says("costs 2.30", roundsTo(costs[1], 2.30, 2))
	},
}

var slopeClaims = claims{
	"one-weight": func(s *scene) {
		s.says("$w_1 = 0$", shownWeights(s.end.View)[0] == 0 && s.end.Focus.View == "surface")
		s.says("says 0.5 every day, so it costs 0.69", roundsTo(s.end.Frame.Cost, 0.69, 2))
		s.says("the colours the wrong way round", trainerAt(s.end, -0.5).Score().Correct == 40-32)
		s.says("lowest near $w_1 = 1$", trainerAt(s.end, 0.9).Gradient()[0] < 0 && trainerAt(s.end, 1.1).Gradient()[0] > 0)
	},
	"slope": func(s *scene) {
		s.says("At our dot the slope is negative", slopesAtDot(s.end)[0] < 0)
		s.says("as on the right of the chart", trainerAt(s.end, 3).Gradient()[0] > 0)
		s.answers("Make the weight smaller", trainerAt(s.end, 2.9).Score().Cost < trainerAt(s.end, 3).Score().Cost)
	},
	"one-step": func(s *scene) {
		s.says("0, minus 0.5 times −0.53, is 0.27", s.start.Setup.Training.Rate == 0.5 && roundsTo(slopesAtDot(s.start)[0], -0.53, 2))
		s.says("from 0 to 0.27. That was one epoch", roundsTo(shownWeights(s.end.View)[0], 0.27, 2) && s.end.Frame.Epoch == 1)
		elsewhere := trainerAt(s.end, 3)
		slope := elsewhere.Gradient()[0]
		must(0, elsewhere.Epoch())
		s.says("the slope is about 0.2", roundsTo(slope, 0.2, 1))
		s.says("= 2.9$", acceptsNumber(s, 2.9) && acceptsNumber(s, elsewhere.State().Weights[0]))
		s.says("3.1 went uphill, and 2.8 left out the learning rate", roundsTo(3+0.5*slope, 3.1, 1) && roundsTo(3-slope, 2.8, 1))
	},
	"many-steps": func(s *scene) {
		var steps []float64
		for path := downhillPath(s); len(path) > 1; path = path[1:] {
			steps = append(steps, path[1][0]-path[0][0])
		}
		slices.Reverse(steps)
		s.answers("They get shorter", slices.IsSorted(steps) && steps[0] > 0)
		s.says("40 more steps", len(steps) == 40)
		s.says("settles near $w_1 = 1$", roundsTo(shownWeights(s.end.View)[0], 1, 1))
		s.says("the tangent, which is now level", roundsTo(slopesAtDot(s.end)[0], 0, 2))
	},
}

var surfaceClaims = claims{
	"surface": func(s *scene) {
		s.says("Two weights", s.end.Setup.Network.Size() == 2 && s.end.Focus.View == "surface")
	},
	"drag-the-dot": func(s *scene) {
		best := s.whatIf(`{"rate": 1}`, 500).Frame
		opposite := trainerAt(s.end, -float64(best.Weights[0]), -float64(best.Weights[1])).Score()
		s.says("the far side swaps the colours", opposite.Correct == int(best.Total-best.Correct))
		s.says("it is 0.32, better than the 0.46", roundsTo(best.Cost, 0.32, 2) && roundsTo(s.earlier["many-steps"].end.Frame.Cost, 0.46, 2))
	},
	"gradient": func(s *scene) {
		from, to, slopes := shownWeights(s.end.View), shownWeights(s.earlier["descent"].end.View), slopesAtDot(s.end)
		degrees := (math.Atan2(-slopes[1], -slopes[0]) - math.Atan2(to[1]-from[1], to[0]-from[0])) * 180 / math.Pi
		s.says("does not aim at the bottom", math.Abs(degrees) > 15, degrees)
	},
	"descent": func(s *scene) {
		s.says("a cost of 0.32", roundsTo(s.end.Frame.Cost, 0.32, 2) && pathStaysOnMap(s))
	},
	"bowl": func(s *scene) {
		valleys := s.end.Balls.Roll.Valleys
		s.answers("All in one place", len(valleys) == 1 && valleys[0].Arrived == classSize, valleys)
	},
	"river": func(s *scene) {
		s.says("just two weights", hasHidden(s.end, 1) && s.end.Setup.Network.Size() == 2)
		s.says(`v_1 \cdot \sigma(w_{11} x)`, curveIs(s.end, func(x float64) float64 {
			return shownWeights(s.end.View)[1] / (1 + math.Exp(-shownWeights(s.end.View)[0]*x))
		}))
		s.says("it follows neither", curveAt(s.end, -5) > 0 && curveAt(s.end, 5) < 0.1)
	},
	"new-ground": func(s *scene) {
		s.says("the river network's cost surface", s.end.Focus.View == "surface" && hasHidden(s.end, 1) && len(s.end.Balls.Starts) == classSize)
	},
	"valleys": func(s *scene) {
		valleys := s.end.Balls.Roll.Valleys
		s.says("the balls end in two places", len(valleys) == 2 && valleys[0].Arrived+valleys[1].Arrived == classSize, valleys)
	},
	"local-minimum": func(s *scene) {
		shallow, deep := s.end.Balls.Roll.Valleys[0], s.end.Balls.Roll.Valleys[1]
		s.says("valley B at the top right, the global minimum", deep.X > 1 && deep.Y > 1 && deep.Cost < 0.8*shallow.Cost, deep)
		s.says("In valley A it follows the drops", shallow.X < -1 && shallow.Y < -1, shallow)
		costAtPlace := func(w, v float64) float64 { return trainerAt(s.end, w, v).Score().Cost }
		pass := costAtPlace(-0.1, 0)
		s.says("The saddle is near the middle", max(costAtPlace(0.4, 0.5), costAtPlace(-0.6, -0.5)) < pass && pass < min(costAtPlace(0.4, -0.5), costAtPlace(-0.6, 0.5)))
	},
	"stuck": func(s *scene) {
		from, to := shownWeights(s.start.View), shownWeights(s.end.View)
		s.says("the curve follows the drops and misses all the rises", curveAt(s.start, -5) < -1 && math.Abs(curveAt(s.start, 5)) < 0.01)
		s.says("2,000 more epochs, and nothing moved", s.end.Frame.Epoch-s.start.Frame.Epoch == 2000 && math.Hypot(to[0]-from[0], to[1]-from[1]) < 0.005, from, to)
		s.says("the gradient is 0", roundsTo(math.Hypot(slopesAtDot(s.start)[0], slopesAtDot(s.start)[1]), 0, 3))
		s.says("About half of the map", math.Abs(float64(s.earlier["valleys"].end.Balls.Roll.Valleys[1].Balls)/classSize-0.5) < 0.15)
		s.answers("A different start", roundsTo(s.whatIf(`{"rate": 0.01}`, 2000).Frame.Cost-s.start.Frame.Cost, 0, 4))
	},
}

var rateClaims = claims{
	"choose-a-rate": func(s *scene) {
		arrives := func(rate string) bool { return s.whatIf(`{"rate": `+rate+`}`, 200).Frame.Cost < 0.33 }
		s.says("from 0.001 to 100", !arrives("0.001") && !arrives("100"))
		s.says("On the left the steps were too short", !arrives("0.01") && !arrives("0.03"))
		s.says("From 0.1 to 3 every run reaches the bottom", arrives("0.1") && arrives("0.3") && arrives("1") && arrives("3"))
		s.says("From 10 up they miss it", !arrives("10") && !arrives("30"))
		var costs []float64
		for _, group := range s.end.Spread.Experiment.GroupsOf("rate") {
			costs = append(costs, *group.Cost)
		}
		s.says("The dots make a U", len(costs) > 2 && min(costs[0], costs[len(costs)-1]) > 2*slices.Min(costs), costs)
	},
	"too-large": func(s *scene) {
		s.says(`$\eta = 10$`, s.end.Setup.Training.Rate == 10)
		s.says("lands on the far side", pathTurns(downhillPath(s), 1) > 15 && pathStaysOnMap(s), downhillPath(s))
		s.says("never settles", !slices.ContainsFunc(s.end.Curve[len(s.end.Curve)/2:], func(c lab.Sample) bool { return c.Cost < 0.33 }))
	},
	"zigzag": func(s *scene) {
		best, before := s.whatIf(`{"rate": 3}`, 2000).Frame, s.earlier["drag-the-dot"].whatIf(`{"rate": 1}`, 500).Frame
		s.says("$w_1$ must grow ten times as far", roundsTo(best.Weights[0]/before.Weights[0], 10, 1))
		s.says("the best cost is still 0.32", roundsTo(best.Cost, 0.32, 2))
		s.says("It zigzags", s.end.Setup.Training.Rate == 8 && pathTurns(downhillPath(s), 1) > 40 && pathStaysOnMap(s))
		s.says("After 60 epochs the cost is still above 0.4", s.end.Frame.Epoch == 60 && s.end.Frame.Cost > 0.4)
	},
	"crawl": func(s *scene) {
		s.answers("Reach the floor, then crawl", pathTurns(downhillPath(s), 1) <= 1 && shownWeights(s.end.View)[0] < 3)
		s.says("the cost is 0.49", roundsTo(s.end.Frame.Cost, 0.49, 2))
		s.says("the floor still slopes", slopesAtDot(s.end)[0] < -0.01)
	},
	"momentum": func(s *scene) {
		path := downhillPath(s)
		step := path[2][1] - path[1][1] + trainerAt(s.end, path[1]...).Gradient()[1]
		s.says("each step adds 0.9 of the step before", roundsTo(step/(path[1][1]-path[0][1]), 0.9, 6))
		s.says("swings from wall to wall", pathTurns(path, 1) > 5 && pathTurns(path, 0) == 0 && pathStaysOnMap(s))
		s.says("The cost ends at 0.33", roundsTo(s.end.Frame.Cost, 0.33, 2))
	},
	"adam": func(s *scene) {
		path := downhillPath(s)
		s.says("both weights move at the same pace", roundsTo(path[1][0]-path[0][0], path[0][1]-path[1][1], 4))
		s.says("overshoots a little and turns back", pathTurns(path, 0) > 0 && pathStaysOnMap(s))
		s.says("The cost ends at 0.32", roundsTo(s.end.Frame.Cost, 0.32, 2))
	},
	"compare": func(s *scene) {
		var optimisers []nn.Optimizer
		var arrivals []int // the first sample under the mark, or -1
		isUnder := func(c lab.Sample) bool { return c.Cost < 0.35 }
		for _, pin := range s.end.Pinned {
			optimisers, arrivals = append(optimisers, pin.Setup.Training.Optimizer), append(arrivals, slices.IndexFunc(pin.Curve, isUnder))
			s.says("each from the same start", pin.Curve[0].Cost == s.end.Curve[0].Cost && pin.Frame.Epoch == s.end.Frame.Epoch)
		}
		s.says("C is momentum, and the present run is Adam", slices.Equal(optimisers, []nn.Optimizer{nn.SGD, nn.SGD, nn.Momentum}) && s.end.Setup.Training.Optimizer == nn.Adam)
		adam := slices.IndexFunc(s.end.Curve, isUnder)
		s.says("Adam is the first to get under 0.35, and momentum the second", adam > 0 && adam < arrivals[2] && max(arrivals[0], arrivals[1]) < 0, arrivals)
	},
}
