package lessons

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
)

// Deep runs differ in their last bits between processors, so these claims leave room.
func TestGoingDeep(t *testing.T) {
	play(t, "going-deep", claims{
		"storm": func(s *scene) {
			blank := s.whatIf(`{"init": "zero"}`, 0).Frame
			s.says("always gives the same answer gets 40 of 80", blank.Correct == 40 && blank.Total == 80)
		},
		"one-layer": func(s *scene) {
			s.says("**batch** of ten stations. An **epoch** is one pass over them all, and we run 200", s.end.Setup.Training.Batch == 10 && s.end.Frame.Epoch == 200)
			s.says("It gets about half", s.end.Frame.Correct >= 36 && s.end.Frame.Correct <= 44)
			s.says("one side of the map is a little wetter", s.end.Frame.Cost > 0.6 && s.end.Frame.Cost < 0.68)
		},
		"six-layers": func(s *scene) {
			s.says("393 weights and biases, where one layer had 33", s.end.Setup.Network.Size() == 393 && s.earlier["one-layer"].end.Setup.Network.Size() == 33)
		},
		"train-deep": func(s *scene) {
			s.says("everywhere costs 0.693", isAtChance(s.whatIf(`{"init": "zero"}`, 0)))
			s.says("settles at 0.693", isAtChance(s.end.View))
			s.answers("Learn nothing at all", s.end.Frame.Correct == 40)
			s.says("Ten times as many epochs do not help", isAtChance(s.whatIf(`{}`, 2000)))
		},
		"log-scale": func(s *scene) {
			for power := -1; power >= -3; power-- {
				s.says(fmt.Sprintf("| %g | $10^{%d}$", math.Pow10(power), power), true)
			}
			s.answers("1,000 times", true)
		},
		"gradients": func(s *scene) {
			bars := gradientBars(s.end.View)
			s.answers("In layer 1", s.end.Frame.Epoch == 0)
			s.says("go down like a staircase", slices.IsSorted(bars), bars)
			s.says("more than 10,000 times smaller", bars[6] > 1e4*bars[0], bars)
		},
		"sigmoid": func(s *scene) {
			s.says(`its slope is only $\tfrac14$`, math.Abs(graphSlope(s.end.View, 0)-0.25) < 1e-4)
			s.says("Towards either end the slope is nearly 0", max(graphSlope(s.end.View, -6), graphSlope(s.end.View, 6)) < 0.01)
		},
		"chain": func(s *scene) { s.says("$4^6 = 4096$", *s.part.Question.Value == math.Pow(4, 6)) },
		"larger-rate": func(s *scene) {
			thrown := s.earlier["gradients"].whatIf(`{"rate": 500}`, 20)
			s.answers("Make the last layers overshoot", thrown.Frame.Cost > 1, thrown.Frame.Cost)
			s.says("it does help", s.earlier["gradients"].whatIf(`{"optimizer": "adam", "rate": 0.01}`, 200).Frame.Cost < 0.68)
		},
		"relu": func(s *scene) {
			s.says("the slope is 1", math.Abs(graphSlope(s.end.View, 3)-*s.part.Question.Value) < 1e-4 && graphSlope(s.end.View, -1) == 0)
		},
		"scale": func(s *scene) {
			bars := gradientBars(s.end.View)
			s.says("a scale of 0.1. The bars are level", s.end.Setup.Scale() == 0.1 && slices.Max(bars) < 3*slices.Min(bars), bars)
			s.says("Every bar is below a hundred-millionth", slices.Max(bars) < 1e-8, bars)
		},
		"experiment": func(s *scene) {
			s.says("the sigmoid network that failed", slices.Equal(s.start.Frame.Weights, s.earlier["train-deep"].start.Frame.Weights))
			s.says("Can you get the cost under 0.1?", slices.ContainsFunc(s.labs, func(own lab.View) bool { return own.Frame.Cost < 0.1 }))
			for _, own := range s.labs {
				activation, cost := own.Setup.Network.Activation, own.Frame.Cost
				switch scale := own.Setup.Scale(); {
				case scale <= 0.5:
					s.says("At 0.5 and below, nothing learns", cost > 0.68, activation, scale, cost)
				case scale >= 1 && scale <= 2:
					s.says("At 1 and 2, tanh and ReLU reach a low cost, while the sigmoid stays at chance", activation == nn.Sigmoid && cost > 0.68 || activation != nn.Sigmoid && cost < 0.1, activation, scale, cost)
				case scale == 10 && activation == nn.Sigmoid:
					s.says("the sigmoid begins to learn at 10", cost < 0.6, cost)
				case scale == 10:
					s.says("At 10, tanh does badly, and ReLU’s numbers grow until the run stops", cost > 0.3 && (own.Run.Problem != nil) == (activation == nn.ReLU), activation, cost)
				}
			}
		},
		"exploding": func(s *scene) {
			bars := gradientBars(s.end.View)
			s.says("At a scale of 1 its gradients are under 0.1", slices.Max(gradientBars(s.whatIf(`{"initScale": 1}`, 0))) < 0.1)
			s.answers("In the thousands", slices.Min(bars) > 1000 && slices.Max(bars) < 20_000, bars)
			run := s.whatIf(`{}`, 1)
			s.says("stopped in its first epoch", run.Run.Problem != nil && run.Frame.Epoch == 0)
		},
		"dead": func(s *scene) {
			before, after := deadByLayer(s.start.View), deadByLayer(s.end.View)
			s.says("a few neurons are dead from the start", slices.Max(before) > 0 && slices.Max(before) < 8, before)
			s.says("forty times as large", s.end.Setup.Training.Rate == 40*s.earlier["train-deep"].end.Setup.Training.Rate)
			s.says("the bars are gone", slices.Max(gradientBars(s.end.View)) == 0)
			s.says("a whole layer dies", slices.Contains(after, 8) && s.end.Frame.Correct == 40, after)
		},
		"revive": func(s *scene) {
			s.answers("A fresh start", s.end.Frame.Epoch == 220 && isAtChance(s.end.View) && s.whatIf(`{"rate": 1}`, 20).Frame.Correct == 40)
			s.says("the counts stay as they are", slices.Equal(deadByLayer(s.start.View), deadByLayer(s.end.View)))
			upToDead := gradientBars(s.end.View)[:slices.Index(deadByLayer(s.end.View), 8)+1]
			s.says("exactly 0, and so are those of every layer before it", slices.Max(upToDead) == 0)
		},
		"he": func(s *scene) {
			wide := nn.Shape{Features: []nn.Feature{nn.X1}, Hidden: []int{8, 8, 8, 8, 8, 8}, Outputs: 1}
			typical := func(weights []float64) float64 {
				squares, middle := 0.0, weights[8:len(weights)-8]
				for _, w := range middle {
					squares += w * w
				}
				return math.Sqrt(squares / float64(len(middle)))
			}
			s.says(`\sqrt{2/8} = 0.5`, math.Abs(typical(wide.DrawHe(1))-*s.part.Question.Value) < 0.03)
			scale := typical(wide.DrawHe(1)) / typical(wide.Draw(1))
			s.says("a starting scale of about 1.4", roundsTo(scale, 1.4, 1))
		},
		"level": func(s *scene) {
			bars := gradientBars(s.end.View)
			s.says("all are between 0.01 and 0.1", slices.Min(bars) > 0.01 && slices.Max(bars) < 0.1, bars)
		},
		"mended": func(s *scene) {
			s.says("are those that failed before", s.end.Setup.Training == s.earlier["train-deep"].end.Setup.Training && s.end.Frame.Epoch == 200)
			s.says("It gets 80 of 80", scores(s.end.Frame, 80, 80))
			s.says("left chance far behind", s.end.Frame.Cost < 0.01)
		},
		"fair-test": func(s *scene) {
			s.answers("Somewhere in between", s.end.Pinned[0].Frame.Correct == 80)
			s.says("about four stations in five", s.end.Frame.Correct >= 60 && s.end.Frame.Correct <= 68)
		},
		"bend": func(s *scene) {
			s.says("This is the trained deep network", slices.Equal(s.end.Frame.Weights, s.earlier["mended"].end.Frame.Weights))
			s.says("Rain ends on one side, and dry on the other", s.end.Frame.Correct == 80 && s.end.Focus.View == "bend")
		},
		"hail": func(s *scene) {
			s.says("**three outputs**", s.end.Setup.Network.Outputs == 3 && s.end.Frame.HeldOutTotal == 30)
		},
		"softmax": func(s *scene) {
			total := math.Exp(2) + math.E + 1
			for z, name := range []string{"Hail", "Rain", "Dry"} {
				power := math.Exp(float64(z))
				s.says(fmt.Sprintf("| %s | %d | %.2f | %.2f |", name, z, power, power/total), true)
			}
			s.says(fmt.Sprintf("| %.2f | 1.00 |", total), true)
			s.says(fmt.Sprintf("(about %.2f)", math.E), true)
			softmax := nn.Shape{Features: []nn.Feature{nn.X1}, Output: nn.Softmax, Outputs: 3}
			shifted := softmax.Predict([]float64{12, 11, 10}, []nn.Example{{X1: 1}})[0].Output
			s.answers("It stays the same", math.Abs(shifted-math.Exp(2)/total) < 1e-12)
		},
		"forecast": func(s *scene) {
			s.says("does well on the test stations too", s.end.Frame.HeldOutCorrect >= 28)
			corners := s.end.Setup.Network.Predict(shownWeights(s.end.View), []nn.Example{{X1: -0.95, X2: -0.95}, {X1: 0.95, X2: 0.95}, {X1: -0.95, X2: 0.95}, {X1: 0.95, X2: -0.95}})
			s.says("sure of the weather there", slices.ContainsFunc(corners, func(p nn.Prediction) bool { return p.Output > 0.99 }), corners)
		},
	})
}

// isAtChance reports whether the cost reads 0.693, which is ln 2.
func isAtChance(view lab.View) bool { return roundsTo(view.Frame.Cost, 0.693, 3) }

// layerGradients measures a lab as the gradients view does, whichever view is on show.
func layerGradients(view lab.View) []nn.LayerGradient {
	trainer := nn.NewTrainer(view.Setup.Network, view.Setup.Training, view.Setup.Seed, nn.State{Weights: shownWeights(view)})
	var examples []nn.Example
	for _, point := range view.Points {
		examples = append(examples, point.Example)
	}
	trainer.SetExamples(examples)
	return trainer.LayerGradients()
}

func gradientBars(view lab.View) (sizes []float64) {
	for _, layer := range layerGradients(view) {
		sizes = append(sizes, layer.Size)
	}
	return sizes
}

func deadByLayer(view lab.View) (counts []int) {
	for _, layer := range layerGradients(view) {
		counts = append(counts, layer.Dead)
	}
	return counts
}

// graphSlope returns the slope of a plotted curve at z, in the units of its axes.
func graphSlope(view lab.View, z float64) float64 {
	const step = 1e-3
	legend := view.Setup.Legend
	ends := view.Setup.Network.Predict(shownWeights(view), []nn.Example{{X1: (z - step) / legend.X1.Scale}, {X1: (z + step) / legend.X1.Scale}})
	return legend.Y.Scale * (ends[1].Output - ends[0].Output) / (2 * step)
}
