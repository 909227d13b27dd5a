package lessons

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

func TestTinyNetwork(t *testing.T) {
	play(t, "tiny-network", oneNeuronClaims, xorClaims, ringClaims, stepClaims, overfittingClaims)
}

var oneNeuronClaims = claims{
	"loaves": func(s *scene) { s.says("places two loaves", len(s.end.Points) == len(s.start.Points)+2*classSize) },
	"neuron": func(s *scene) {
		s.says("z = w_1 x_1 + w_2 x_2 + b", hasHidden(s.end) && len(s.end.Frame.Weights) == 3)
		s.says("start at random", s.end.Frame.Epoch == 0)
	},
	"train-ours": func(s *scene) { s.says("The cost falls either way", s.end.Frame.Cost < s.start.Frame.Cost) },
	"hidden": func(s *scene) {
		s.says("twenty loaves", len(s.end.Points) == 20)
		s.says("Its **activation**, tanh", hasHidden(s.end, 1) && s.end.Setup.Network.Activation == nn.Tanh)
	},
	"unseen": func(s *scene) {
		s.says("No loaf is near it", everyPoint(s.end, func(p lab.Point) bool { return math.Hypot(p.X1-0.8, p.X2+0.6) > 0.75 }))
		s.says("gets 20 of 20", scores(s.end.Frame, 20, 20))
	},
}

var xorClaims = claims{
	"xor": func(s *scene) {
		s.says("more of both, or less of both", everyPoint(s.end, func(p lab.Point) bool { return p.X1*p.X2 > 0 == (p.Y == 1) }))
	},
	"place-the-line": func(s *scene) {
		isLower := func(own lab.View) bool { return own.Frame.Cost < s.end.Frame.Cost }
		s.says("puts the lowest cost on every screen", s.end.Display.Featuring && !slices.ContainsFunc(s.labs, isLower))
	},
	"xor-one": func(s *scene) {
		s.says("The same 24 loaves, and one hidden neuron", len(s.end.Points) == 24 && hasHidden(s.end, 1))
		s.says("18 of 24 and a cost near 0.5", scores(s.end.Frame, 18, 24) && roundsTo(s.end.Frame.Cost, 0.5, 1))
	},
	"xor-two": func(s *scene) {
		w := s.end.Frame.Weights
		angle := math.Atan2(float64(w[1]), float64(w[0])) - math.Atan2(float64(w[3]), float64(w[2]))
		s.says("Two lines make a band, and get 24 of 24", math.Abs(math.Sin(angle)) < 0.15 && scores(s.end.Frame, 24, 24))
		middles := map[int]bool{}
		for _, own := range s.earlier["starts"].labs {
			if scores(own.Frame, 24, 24) {
				middles[predictionAt(own, nn.Example{}).Class] = true
			}
		}
		s.says("could run along either diagonal", len(middles) == 2)
	},
	"sum": func(s *scene) {
		s.says("build the sum a term at a time", s.end.Focus.Part == 3 && scores(s.end.Frame, 24, 24))
	},
	"starts": func(s *scene) {
		s.answers("Only some of them", s.end.Spread.Solved > classSize/10 && s.end.Spread.Solved < classSize*9/10, s.end.Spread.Solved)
	},
	"stuck": func(s *scene) {
		longer, finer := s.whatIf(`{}`, 2000), s.whatIf(`{"rate":0.1}`, 2000)
		s.says("does little or nothing for the cost", s.end.Frame.Epoch == 200 && s.end.Frame.Cost-s.whatIf(`{}`, 10).Frame.Cost < 0.001)
		s.says("On the right it can only guess", everyPoint(s.end, func(p lab.Point) bool {
			return p.X1 < 0 || math.Abs(predictionAt(s.end.View, p.Example).Output-0.5) < 0.1
		}))
		s.says("More epochs, or smaller nudges, stay in the same valley", min(longer.Frame.Cost, finer.Frame.Cost) > 0.3)
		s.answers("A third hidden neuron", scores(s.whatIf(`{"hidden":[3]}`, 200).Frame, 24, 24))
	},
	"xor-three": func(s *scene) {
		s.says(`$\ln 2$, or 0.693`, roundsTo(s.whatIf(`{"init":"zero"}`, 0).Frame.Cost, 0.693, 3))
		falls := slices.IsSortedFunc(s.end.Curve, func(a, b lab.Sample) int { return cmp.Compare(b.Cost, a.Cost) })
		s.says("falls smoothly to 0.021, with 24 of 24", falls && roundsTo(s.end.Frame.Cost, 0.021, 3) && scores(s.end.Frame, 24, 24))
		s.says("Anyone who says exactly 0", !acceptsNumber(s, 0) && acceptsNumber(s, 0.03))
		halfway := s.whatIf(`{}`, 100).Frame
		s.says("goes on falling after every loaf is right", scores(halfway, 24, 24) && halfway.Cost > s.end.Frame.Cost)
	},
}

var ringClaims = claims{
	"ring": func(s *scene) {
		s.says("tasty near the recipe", everyPoint(s.end, func(p lab.Point) bool { return math.Hypot(p.X1, p.X2) < 0.45 == (p.Y == 1) }))
		two, three := s.whatIf(`{}`, 600).Frame, s.whatIf(`{"hidden":[3]}`, 1000).Frame
		s.says("also work with nobody connected", two.Correct < two.Total && three.Correct == three.Total, two, three)
	},
	"ring-two": func(s *scene) {
		s.says("600 epochs", s.end.Frame.Epoch == 600)
		s.says("both have an open end", hasHidden(s.end, 2) && s.end.Frame.Correct < s.end.Frame.Total)
	},
	"ring-three": func(s *scene) {
		s.says("Three lines can close a triangle", hasHidden(s.end, 3) && s.end.Frame.Correct == s.end.Frame.Total)
	},
}

var stepClaims = claims{
	"chain": func(s *scene) { s.says(`2 - 1 \times (-3) = 5`, acceptsNumber(s, 2-1*-3) && !acceptsNumber(s, -1)) },
	"backpropagation": func(s *scene) {
		s.says("five numbers to learn", len(s.end.Frame.Weights) == 5 && len(s.end.Points) == 1)
	},
	"step": func(s *scene) {
		trace := s.end.Trace
		s.says("Every derivative is negative here, so every weight rises", slices.Max(trace.Gradient) < 0 && slices.Min(trace.Change) > 0)
		s.says("from 0.653 to 0.141", roundsTo(trace.Costs[0], 0.653, 3) && roundsTo(trace.Costs[2], 0.141, 3))
		s.answers("Rise", trace.Before[1] < 0)
	},
	"four-loaves": func(s *scene) {
		one := s.earlier["step"].start
		s.says("back at the same start", slices.Equal(s.end.Frame.Weights, one.Frame.Weights) && len(s.end.Points) == 4)
		s.says("the first loaf is the one that we just followed", s.end.Points[0].Example == one.Points[0].Example)
	},
	"average": func(s *scene) {
		page := s.views[slices.IndexFunc(s.views, func(v protocol.View) bool { return v.Focus.Dots != nil })]
		dots, mean := slices.Concat(page.Focus.Dots...), 0.0
		for _, dot := range dots {
			mean += dot / 4
		}
		s.says("lie on both sides of zero", slices.Min(dots) < 0 && slices.Max(dots) > 0, dots)
		s.says("moves against the average", roundsTo(-page.Trace.Change[0], mean, 3))
	},
	"rate": func(s *scene) {
		s.says("fell smoothly to a cost of 0.021", roundsTo(s.whatIf(`{"rate":1}`, 200).Frame.Cost, 0.021, 3))
		s.says("starts below 1, and is 4.9 by the third epoch", s.start.Frame.Cost < 1 && roundsTo(s.whatIf(`{}`, 3).Frame.Cost, 4.9, 1))
		s.answers("Jump up and down", s.end.Setup.Training.Rate == 20 && s.end.Frame.Cost > 1)
		s.says("throw the lines far from the loaves", slices.Max(s.end.Frame.Weights[:9]) > 5)
	},
	"best-rate": func(s *scene) {
		rate := s.end.Setup.Training.Rate
		s.says("not far below the rate at which training falls apart", s.end.Frame.Epoch == 200 && rate > 2 && rate < 20, rate)
	},
}

var overfittingClaims = claims{
	"wrong-labels": func(s *scene) {
		s.says("It gets 28 of 30", scores(s.end.Frame, 28, 30) && hasHidden(s.end, 4))
		s.says("ignores the two mistakes", everyPoint(s.end, func(p lab.Point) bool {
			return predictionAt(s.end.View, p.Example).Class == 1 == (p.X1+p.X2 > 0)
		}))
	},
	"test-points": func(s *scene) {
		s.says("It gets 40 of 40", s.end.Frame.HeldOutCorrect == 40 && s.end.Frame.HeldOutTotal == 40)
		s.says("the same network, at the same epoch", slices.Equal(s.end.Frame.Weights, s.earlier["wrong-labels"].end.Frame.Weights))
	},
	"more-training": func(s *scene) {
		s.answers("Worse than it does now", s.end.Frame.HeldOutCorrect+4 <= s.start.Frame.HeldOutCorrect, s.end.Frame.HeldOutCorrect)
		s.says("It now gets 30 of 30", scores(s.end.Frame, 30, 30) && s.end.Frame.Epoch == 2200)
		s.says("hollow points near the two mistakes have crosses", everyPoint(s.end, func(p lab.Point) bool {
			isNear := math.Hypot(p.X1+0.47, p.X2+0.46) < 0.45 || math.Hypot(p.X1-0.6, p.X2-0.32) < 0.45
			return isNear || predictionAt(s.end.View, p.Example).Class == int(p.Y)
		}))
	},
	"overfitting": func(s *scene) {
		s.says("fell to 0.014", roundsTo(s.end.Frame.Cost, 0.014, 3))
		s.says("the test cost (dashed) rose", s.end.Frame.HeldOut > 2*s.earlier["test-points"].end.Frame.HeldOut)
	},
}
