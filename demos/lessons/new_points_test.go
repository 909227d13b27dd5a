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

func TestNewPoints(t *testing.T) {
	play(t, "new-points", claims{
		"patients": func(s *scene) {
			s.says("Forty patients", len(s.end.Points) == 40)
			s.says("Four patients lie among those of the other kind", len(surprisingPatients(s.end.Points, false)) == 4)
		},
		"one-neuron": func(s *scene) {
			s.says("It gets 36 of 40", s.end.Frame.Correct == 36)
			s.says("gives up on the four surprising patients", slices.Equal(misdiagnosed(s.end.View, false), surprisingPatients(s.end.Points, false)))
		},
		"big-network": func(s *scene) {
			s.says("One neuron has 3 numbers", s.end.Pinned[0].Setup.Network.Size() == 3)
			s.says("105 numbers", s.end.Setup.Network.Size() == 105)
			s.says("For a while the boundary is nearly straight", s.whatIf(`{}`, 100).Frame.Correct == 36)
			s.says("It gets 40 of 40", s.end.Frame.Correct == 40)
			s.answers("Yes", true)
		},
		"trust": func(s *scene) {
			s.says("The large network has the lower cost", len(s.end.Pinned) == 1 && s.end.Frame.Cost < s.end.Pinned[0].Frame.Cost/10)
		},
		"add-test-points": func(s *scene) {
			s.says("never trains on it", s.end.Frame.Total == 40 && s.end.Frame.HeldOutTotal == classSize)
		},
		"verdict": func(s *scene) {
			s.says("The weights have not changed", slices.Equal(s.end.Frame.Weights, s.earlier["big-network"].end.Frame.Weights))
			s.says("still right about every training point", s.end.Frame.Correct == 40)
			wrong := misdiagnosed(s.end.View, true)
			s.answers("It has fitted the noise", len(wrong) >= 10 && len(surprisingPatients(wrong, true)) < len(wrong)/2, wrong)
		},
		"two-costs": func(s *scene) {
			first, last := s.start.Frame, s.end.Frame
			s.says("100 other test patients, and the large network back at its start", last.HeldOutTotal == 100 && slices.Equal(first.Weights, s.earlier["big-network"].start.Frame.Weights))
			s.says("one in ten is surprising", len(surprisingPatients(s.end.Points, true)) == 10)
			s.answers("Fall, and then rise", lowestTestCost(s.end.Curve).HeldOut < min(first.HeldOut, last.HeldOut)/1.5)
			s.says("The test cost ends higher than it began, and above that line", last.HeldOut > max(first.HeldOut, math.Ln2))
			s.says("40 of 40 in training, but 75 of 100 in the test", last.Correct == 40 && last.HeldOutCorrect == 75)
		},
		"overfitting": func(s *scene) {
			lowest := lowestTestCost(s.end.Curve)
			s.says("lowest near epoch 100", lowest.Epoch >= 80 && lowest.Epoch <= 120, lowest)
			s.says("it looks like a perfect run", s.end.Frame.Cost < lowest.Cost/10)
		},
		"early-stopping": func(s *scene) {
			s.says("ends by itself near epoch 200", math.Abs(float64(s.end.Frame.Epoch)-200) <= 20 && s.end.Run.Why != nil)
			s.says("89 of 100 test patients", s.end.Frame.HeldOutCorrect == 89 && s.end.Frame.Correct == 36)
		},
		"l2": func(s *scene) {
			rule := nn.Training{Loss: nn.Squared, Rate: 1, Optimizer: nn.SGD, Penalty: nn.L2, PenaltyRate: 0.1}
			trainer := nn.NewTrainer(nn.Shape{Features: []nn.Feature{nn.X1}, Output: nn.Linear, Outputs: 1}, rule, 1, nn.State{Weights: []float64{10}})
			trainer.SetExamples([]nn.Example{{}}) // an input of 0 gives the weight no gradient
			must(0, trainer.Epoch())
			s.says(`1 \times 0.1 \times 10 = 9`, trainer.State().Weights[0] == *s.part.Question.Value)
		},
		"l2-run": func(s *scene) {
			end := s.end.Frame
			s.says(`with $\lambda = 0.01$`, s.end.Setup.Training.PenaltyRate == 0.01 && end.Epoch == 600 && slices.Equal(s.start.Frame.Weights, s.earlier["two-costs"].start.Frame.Weights))
			s.says("36 of 40, and 90 of 100 in the test", end.Correct == 36 && end.HeldOutCorrect == 90)
			s.says("stay together to the end", end.HeldOut-end.Cost < 0.02)
		},
		"three-runs": func(s *scene) {
			plain, early, l2 := s.end.Pinned[0].Frame, s.end.Pinned[1].Frame, s.end.Frame
			s.says("The run with the **lowest training cost** has the **highest test cost**", plain.Cost < min(early.Cost, l2.Cost) && plain.HeldOut > 2*max(early.HeldOut, l2.HeldOut))
			s.says("The single neuron would also get 90 of 100", s.whatIf(`{"hidden": [], "penalty": "none"}`, 200).Frame.HeldOutCorrect == 90)
			s.says("The other ten are surprising patients", slices.Equal(misdiagnosed(s.end.View, true), surprisingPatients(s.end.Points, true)))
		},
		"choose-lambda": func(s *scene) {
			groups := s.end.Spread.Experiment.GroupsOf("penalty")
			best := slices.MinFunc(groups, func(a, b protocol.Group) int { return cmp.Compare(*a.TestCost, *b.TestCost) })
			s.says("lowest between 0.003 and 0.03", best.Value >= 0.003 && best.Value <= 0.03, best.Value)
			s.says("high where the network overfits", *groups[0].TestCost > 2**best.TestCost && *groups[0].Cost < *best.Cost/2)
			s.says("high again at the far right", s.whatIf(`{"penaltyRate": 0.3}`, 200).Frame.HeldOut > 0.69)
		},
		"too-strong": func(s *scene) {
			end := s.end.Frame
			s.says("Both costs are 0.693", roundsTo(end.Cost, 0.693, 3) && roundsTo(end.HeldOut, 0.693, 3))
			s.answers("No: it fits neither set", end.Epoch == 200)
			for _, layer := range s.end.Setup.Network.Layers(shownWeights(s.end.View)) {
				weights := slices.Concat(layer.W...)
				s.says("Every weight has been pulled to nearly zero", max(slices.Max(weights), -slices.Min(weights)) < 0.01)
			}
		},

		"screening": func(s *scene) {
			healthy := s.whatIf(`{"threshold": 1}`, 0).Frame
			s.says("Of the 200 hollow test points, 10 are diabetic", healthy.HeldOutTotal == 200 && healthy.HeldOutCorrect == 190)
			s.says("190 of 200, which is 95%", *s.part.Question.Value == 95)
		},
		"accuracy": func(s *scene) {
			s.says("its accuracy is 96%", *s.end.Evaluation.Accuracy == 0.96)
			s.says("It finds 3 of 10, and sends the other seven home", slices.Equal(s.end.Evaluation.Confusion[1], []int{7, 3}) && *s.part.Question.Value == 3)
		},
		"confusion": func(s *scene) {
			cells := s.end.Evaluation.Confusion
			s.says("1 such **false alarm**, and 7 false negatives", cells[1][0] == 7 && cells[0][1] == 1)
			s.says("**Positive** means that it says “diabetic”", s.end.Setup.Legend.Classes[1] == "Diabetic")
			s.answers("A false positive", true)
		},
		"recall": func(s *scene) {
			e := s.end.Evaluation
			s.says("the precision is 75%", *e.Precision[1] == 0.75 && *s.part.Question.Value == 75)
			s.says("It finds 3 of 10, so the recall is only 30%", *e.Recall[1] == 0.3)
		},
		"three-scores": func(s *scene) {
			e := s.end.Evaluation
			s.says("96%, 75% or 30%", *e.Accuracy == 0.96 && *e.Precision[1] == 0.75 && *e.Recall[1] == 0.3)
		},
		"threshold": func(s *scene) {
			s.says("so far 0.5", s.end.Setup.Network.Cutoff() == 0.5)
			s.says("Nearly all the healthy have an output close to zero", s.end.Evaluation.Histograms[0][0] > 160)
			before, after := s.end.Evaluation.Confusion, s.earlier["letter"].end.Evaluation.Confusion
			s.answers("Fewer misses, and more false alarms", after[1][0] < before[1][0] && after[0][1] > before[0][1])
		},
		"set-threshold": func(s *scene) {
			groups := s.end.Spread.Experiment.GroupsOf("threshold")
			low, high := groups[0], groups[len(groups)-1]
			s.says("Towards the low thresholds the misses fall, and the false alarms climb", *low.Misses < *high.Misses && *low.FalseAlarms > *high.FalseAlarms+20)
		},
		"letter": func(s *scene) {
			e := s.end.Evaluation
			s.says("a threshold of 0.1. Its recall rises from 30% to 80%", s.end.Setup.Network.Cutoff() == 0.1 && *e.Recall[1] == 0.8)
			s.says("Its accuracy falls to 95%", *e.Accuracy == 0.95)
			s.says("8 of 16 who get the letter", e.Confusion[1][1] == 8 && e.Confusion[0][1] == 8)
			s.answers("1 in 2", *e.Precision[1] == 0.5)
		},
		"roc": func(s *scene) {
			e := s.end.Evaluation
			s.says("a recall of 80%, with false alarms for 8 of 190", *e.Recall[1] == 0.8 && slices.Equal(e.Confusion[0], []int{182, 8}))
		},
		"auc": func(s *scene) {
			area := *s.end.Evaluation.AUC
			s.says("Ours is 0.95", roundsTo(area, 0.95, 2))
			s.answers("It stays the same", area == *s.earlier["threshold"].end.Evaluation.AUC)
			guessing := s.whatIf(`{"init": "zero"}`, 0)
			s.says("0.5 for guessing", *lab.Evaluate(&guessing, nn.State{Weights: shownWeights(guessing)}).HeldOut.AUC == 0.5)
		},
	})
}

// surprisingPatients returns the training or the test points that lie in the other diagnosis's half of the plot.
func surprisingPatients(points lab.Points, isTest bool) lab.Points {
	return slices.DeleteFunc(slices.Clone(points), func(p lab.Point) bool { return p.HeldOut != isTest || p.X1+p.X2 > 0 == (p.Y == 1) })
}

// misdiagnosed returns the training or the test points that the network gets wrong.
func misdiagnosed(view lab.View, isTest bool) lab.Points {
	return slices.DeleteFunc(slices.Clone(view.Points), func(p lab.Point) bool {
		return p.HeldOut != isTest || predictionAt(view, p.Example).Class == int(p.Y)
	})
}

func lowestTestCost(curve lab.Curve) lab.Sample {
	return slices.MinFunc(curve, func(a, b lab.Sample) int { return cmp.Compare(a.HeldOut, b.HeldOut) })
}
