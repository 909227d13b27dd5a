package lessons

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
)

func TestMatrices(t *testing.T) {
	play(t, "matrices", claims{
		"switches": func(s *scene) {
			s.says("lit whenever the downstairs switch is on", len(s.end.Points) == 4 && everyPoint(s.end, func(p lab.Point) bool { return p.Y == p.X1 }))
		},
		"rows": func(s *scene) {
			rows := make([]string, len(s.end.Points))
			for k, p := range s.end.Points {
				rows[k] = fmt.Sprintf("%v & %v & %v", p.X1, p.X2, p.X3)
			}
			s.says(strings.Join(rows, ` \\ `), len(rows) == 4)
			s.answers("Its weight acts as the bias", !s.end.Setup.Network.Bias && everyPoint(s.end, func(p lab.Point) bool { return p.X3 == 1 }))
		},
		"guide": func(s *scene) {
			s.says("one tool a page", s.end.Focus.View == demos.GuideView && s.end.Focus.Part == 5)
		},
		"product": func(s *scene) {
			neuron := nn.Shape{Features: []nn.Feature{nn.X1, nn.X2, nn.X3}, Output: nn.Linear, Outputs: 1}
			z := neuron.Predict([]float64{2, 5, -3}, []nn.Example{{X1: 1, X3: 1}})[0].Output
			s.says("= -1$", z == -1 && s.end.Question.Solution.Value == z)
		},
		"forward": func(s *scene) {
			s.says("the column of three weights", hasHidden(s.end) && len(s.end.Frame.Weights) == 3)
			s.says("starts below a half for all four", everyPoint(s.end, func(p lab.Point) bool { return predictionAt(s.end.View, p.Example).Output < 0.5 }))
		},
		"backward": func(s *scene) {
			s.says("the output is 0.2, and the slope is 0.16", roundsTo(0.2*(1-0.2), 0.16, 9))
			s.says(`(1 - 0.2) \times 0.16 = 0.128`, acceptsNumber(s, (1-0.2)*0.16) && !acceptsNumber(s, -0.128))
		},
		"single-step": func(s *scene) {
			trace, update := s.end.Trace, 0.0
			for _, row := range trace.Rows {
				a := row.Layers[0].A[0]
				update += trace.Training.Rate * row.Inputs[0] * (row.Targets[0] - a) * a * (1 - a)
			}
			s.earlier["update"].says(`W + \eta \, X^{\mathsf T} \, \text{delta}`, roundsTo(trace.Change[0], update, 8))
			s.answers("Rise", update > 0)
		},
		"thousand": func(s *scene) {
			w := s.end.Frame.Weights
			s.says("4 of 4", scores(s.end.Frame, 4, 4))
			s.says("The weight on $x_1$ has grown, and the weight on $x_2$ has stayed small", w[0] > 3 && max(w[1], -w[1]) < 0.5, w)
			s.says("has gone negative", w[2] < -1)
		},
		"stairs": func(s *scene) {
			s.says("exactly one switch is on", everyPoint(s.end, func(p lab.Point) bool { return p.Y == math.Abs(p.X1-p.X2) }))
			s.says("no single line can split", s.whatIf(`{"hidden":[]}`, 2000).Frame.Correct < 4)
			s.says("of four neurons", hasHidden(s.end, 4) && s.end.Setup.Network.Activation == nn.Sigmoid)
		},
		"shapes": func(s *scene) {
			rows := s.earlier["xor-step"].end.Trace.Rows
			s.answers("One point’s sum, for each neuron", len(rows) == len(s.end.Points) && len(rows[0].Layers[0].Z) == 4)
		},
		"transpose": func(s *scene) {
			trace := s.earlier["xor-step"].end.Trace
			point, outputWeights := trace.Rows[1], trace.Before[12:]
			s.answers(`$\text{delta} \; W_2^{\mathsf T}$`, roundsTo(point.Layers[0].Error[2], point.Layers[1].Delta[0]*outputWeights[2], 8))
		},
		"xor-step": func(s *scene) {
			s.says("Forward through both layers", s.end.Focus.View == demos.MatricesView && s.end.Frame.Epoch == 1)
		},
		"slope": func(s *scene) {
			steepest := 0.0
			for _, row := range s.earlier["xor-step"].end.Trace.Rows {
				steepest = max(steepest, slices.Max(row.Layers[0].Slope))
			}
			s.says("It is 0.25", steepest <= 0.25 && roundsTo(steepest, s.end.Question.Solution.Value, 2))
		},
		"ten-thousand": func(s *scene) {
			s.answers("Stay level, and then fall", s.end.Frame.Cost < s.start.Frame.Cost/10)
			s.says("hardly moves for 1,000 iterations", costAt(s.end.Curve, 1000) > 0.95*s.start.Frame.Cost)
			s.says("ends with 4 of 4", scores(s.end.Frame, 4, 4))
		},
		"truth": func(s *scene) {
			isXOR := everyPoint(s.end, func(p lab.Point) bool {
				return predictionAt(s.end.View, nn.Example{X1: p.X1, X2: p.X2}).Class == int(p.Y)
			})
			s.answers("An answer, but not always XOR", !isXOR && s.end.Focus.View == demos.TruthView)
		},
		"speed": func(s *scene) {
			s.says(`With $\eta = 0.1$ this took thousands of epochs`, s.start.Setup.Training.Rate == 0.1 && s.whatIf(`{}`, 2000).Frame.Cost > 0.3)
			s.says("a much larger learning rate", s.end.Setup.Training.Rate >= 2 && scores(s.end.Frame, 4, 4) && s.end.Frame.Epoch == 200)
			s.says("The lowest cost", s.end.Display.Featuring && s.end.Focus.View != demos.MatricesView)
		},
	})
}
