package simulated

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

// explore makes one attempt in the student's own lab, with the controls that they have, a command at a time.
func (s *Student) explore(view *protocol.View) Command {
	if s.exploration != view.Class.Exploration {
		s.exploration, s.attempt = view.Class.Exploration, Attempt(view, s.random)
	}
	if len(s.attempt) == 0 || s.IsTraining {
		return nil
	}
	command := s.attempt[0]
	s.attempt, command["own"] = s.attempt[1:], true
	return command
}

// Attempt returns the commands of one try in a student's own lab, with the controls that they have.
func Attempt(view *protocol.View, random *rand.Rand) (attempt []Command) {
	has := func(control demos.Controls) bool { return view.Class.Controls&control != 0 }
	settings := Command{}
	for _, choice := range choices {
		if has(choice.control) {
			maps.Copy(settings, choice.pick(view.Setup, random))
		}
	}
	if len(settings) > 0 {
		settings["type"] = "configure"
		attempt = append(attempt, settings)
	}
	if has(demos.PointsControl) {
		attempt = append(attempt, addPoint(plausiblePoint(view, random)))
	}
	switch {
	case has(demos.TrainControl) && has(demos.ResetControl):
		attempt = append(attempt, Command{"type": "reset"}, Command{"type": "train"})
	case has(demos.TrainControl):
		attempt = append(attempt, Command{"type": "train"})
	case has(demos.HandControl):
		attempt = append(attempt, neuronByHand(view, random))
	case has(demos.StepControl):
		attempt = append(attempt, Command{"type": "step"})
	}
	return attempt
}

// choices has what a student might pick with each control.
var choices = []struct {
	control demos.Controls
	pick    func(demos.Setup, *rand.Rand) Command
}{
	{demos.RateControl, func(setup demos.Setup, random *rand.Rand) Command {
		return Command{"rate": min(decades(random, setup.Training.Rate/30, setup.Training.Rate*100), demos.MaxRate)}
	}},
	{demos.LayersControl, func(setup demos.Setup, random *rand.Rand) Command {
		return Command{"hidden": slices.Repeat([]int{1 + random.IntN(demos.MaxNeurons)}, max(len(setup.Network.Hidden), 1))}
	}},
	{demos.ActivationControl, func(_ demos.Setup, random *rand.Rand) Command {
		return Command{"activation": oneOf(random, nn.Tanh, nn.Sigmoid, nn.ReLU)}
	}},
	{demos.ScaleControl, func(_ demos.Setup, random *rand.Rand) Command {
		return Command{"initScale": oneOf(random, 0.1, 0.3, 0.5, 1, 2, 3, 10)}
	}},
	{demos.OptimizerControl, func(_ demos.Setup, random *rand.Rand) Command {
		return Command{"optimizer": oneOf(random, nn.SGD, nn.Momentum, nn.Adam)}
	}},
	{demos.BatchControl, func(_ demos.Setup, random *rand.Rand) Command {
		return Command{"batch": oneOf(random, 0, 1, 5, 10, 30)}
	}},
	{demos.PenaltyControl, func(_ demos.Setup, random *rand.Rand) Command {
		return Command{"penalty": nn.L2, "penaltyRate": decades(random, 1e-5, 0.3)}
	}},
	{demos.ThresholdControl, func(_ demos.Setup, random *rand.Rand) Command {
		return Command{"threshold": math.Round(1+89*random.Float64()*random.Float64()) / 100}
	}},
}

func oneOf[T any](random *rand.Rand, options ...T) T { return options[random.IntN(len(options))] }

// decades picks a round number between two, with each power of ten as likely as the next.
func decades(random *rand.Rand, low, high float64) float64 {
	return rounded(low*math.Pow(high/low, random.Float64()), 1)
}

// neuronByHand fits a straight line by eye, and in any other network sets the first neuron at random.
func neuronByHand(view *protocol.View, random *rand.Rand) Command {
	network := view.Setup.Network
	command, weights := Command{"type": "setNeuron", "layer": 0, "neuron": 0}, make([]float64, len(network.Features))
	for i := range weights {
		weights[i] = rounded(2*random.NormFloat64(), 3)
	}
	if command["w"] = weights; view.Setup.IsCurve() && network.Size() == 2 && network.Bias && len(view.Points) > 1 {
		slope, height := lineThroughEnds(view)
		weights[0], command["b"] = rounded(slope+0.15*random.NormFloat64(), 3), rounded(height+0.05*random.NormFloat64(), 3)
	}
	return command
}

// lineThroughEnds joins the middles of the left and the right half of the points.
func lineThroughEnds(view *protocol.View) (slope, height float64) {
	points := slices.SortedFunc(slices.Values(view.Points), func(a, b lab.Point) int { return cmp.Compare(a.X1, b.X1) })
	middle := func(half []lab.Point) (x, y float64) {
		for _, point := range half {
			x, y = x+point.X1/float64(len(half)), y+point.Y/float64(len(half))
		}
		return x, y
	}
	leftX, leftY := middle(points[:len(points)/2])
	rightX, rightY := middle(points[len(points)/2:])
	if rightX > leftX {
		slope = (rightY - leftY) / (rightX - leftX)
	}
	return slope, leftY - slope*leftX
}
