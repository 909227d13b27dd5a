package demos

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chalknet/chalknet/nn"
)

// The limits of a scene, which hold for a live lab too.
const (
	MaxSceneBytes   = 2 << 20
	MaxPoints       = 5000
	MaxClasses      = 4
	MaxName         = 60  // of an axis or a class
	MaxValue        = 1e9 // of a coordinate, a label or a weight set by hand
	MaxLayers       = 6
	MaxNeurons      = 8
	MaxTitle        = 100
	MaxHeldOutShare = 0.9
	MaxDecimals     = 100 // of an axis

	maxRate  = 1000
	maxNotes = 4000
	minSpan  = 0.001
)

// Check returns the first rule that the setup breaks.
func (s Setup) Check() error {
	return cmp.Or(
		CheckTitle(s.Title),
		CheckShape(s.Network),
		s.checkDerived(),
		atMost("notes", s.Notes, maxNotes),
		oneOf("show.view", cmp.Or(s.View, NetworkView), NetworkView, SumView, MatricesView, BendView),
		oneOf("network.init", cmp.Or(s.Init, GlorotInit), GlorotInit, UniformInit, ZeroInit),
		oneOf("training.stop", cmp.Or(s.Stop, NeverStop), NeverStop, AllRightStop, HeldOutStop),
		s.checkData(),
		oneOf("show.error", cmp.Or(s.Error, OutputMinusTarget), OutputMinusTarget, TargetMinusOutput),
		oneOf("training.loss", s.Training.Loss, nn.CrossEntropy, nn.Squared),
		oneOf("training.reduction", s.Training.Reduction, nn.Mean, nn.Sum),
		oneOf("training.optimizer", s.Training.Optimizer, nn.SGD, nn.Momentum, nn.Adam),
		oneOf("training.penalty", s.Training.Penalty, nn.NoPenalty, nn.L1, nn.L2),
		s.checkTraining(),
	)
}

// CheckTitle reports a title that is too long.
func CheckTitle(title string) error { return atMost("title", title, MaxTitle) }

// CheckShape returns the first rule that a network breaks.
func CheckShape(shape nn.Shape) error {
	var miscounted error
	if outputs := shape.Outputs; outputs < 1 || outputs > MaxClasses || (outputs > 1) != (shape.Output == nn.Softmax) {
		miscounted = fmt.Errorf("a %.40s output cannot have %d neurons", shape.Output, outputs)
	}
	return cmp.Or(
		checkFeatures(shape.Features),
		checkHidden(shape.Hidden),
		oneOf("network.activation", shape.Activation, nn.Tanh, nn.Sigmoid, nn.ReLU, nn.Linear),
		oneOf("network.output", shape.Output, nn.Sigmoid, nn.Tanh, nn.Linear, nn.Softmax),
		miscounted,
	)
}

func (s Setup) checkDerived() error {
	if slices.Contains(s.Network.Features, nn.X3) && !s.HasX3 {
		return mistakeIn("network.features", "uses x3, so each point must be [x1, x2, x3, y]")
	}
	if s.Range[1]-s.Range[0] < minSpan || max(-s.Range[0], s.Range[1]) > MaxValue {
		return mistakeIn("data.range", "must be [low, high], at least %g apart and within ±%g", minSpan, MaxValue)
	}
	return atMost("name", s.Name, MaxTitle)
}

func (s Setup) checkData() error {
	if s.HeldOutShare < 0 || s.HeldOutShare > MaxHeldOutShare {
		return mistakeIn("data.heldOutShare", "must be from 0 to %g, not %g", MaxHeldOutShare, s.HeldOutShare)
	}
	if s.Recipe != nil {
		if err := s.Recipe.check(); err != nil {
			return err
		}
	}
	if s.Legend == nil {
		return nil
	}
	if len(s.Legend.Classes) > MaxClasses {
		return fmt.Errorf("data.legend.classes has %d names, and the most is %d", len(s.Legend.Classes), MaxClasses)
	}
	names := slices.Clone(s.Legend.Classes)
	for _, axis := range []Axis{s.Legend.X1, s.Legend.X2, s.Legend.Y} {
		if decimals := *cmp.Or(axis.Decimals, new(0)); decimals < 0 || decimals > MaxDecimals || len(axis.Words) != 0 && len(axis.Words) != 2 {
			return fmt.Errorf("an axis in data.legend may have 0 to %d decimals, and two words or none", MaxDecimals)
		}
		names = append(append(names, axis.Name), axis.Words...)
	}
	for _, name := range names {
		if err := atMost("a name in data.legend", name, MaxName); err != nil {
			return err
		}
	}
	return nil
}

// CheckPoint reports a point that lies off the plot or has no valid label.
func (s Setup) CheckPoint(point nn.Example) error {
	low, high := s.Range[0], s.Range[1]
	if min(point.X1, point.X2) < low || max(point.X1, point.X2) > high {
		return fmt.Errorf("(%g, %g) is outside the plot, where x1 and x2 run from %g to %g", point.X1, point.X2, low, high)
	}
	classes, y := s.Network.Classes(), point.Y
	switch {
	case classes == 0 && math.Abs(y) > MaxValue:
		return fmt.Errorf("y is %g, and must stay within ±%g", y, MaxValue)
	case classes == 2 && y != 0 && y != 1:
		return fmt.Errorf("y must be 0 (orange) or 1 (blue), not %g", y)
	case classes > 2 && (y != math.Trunc(y) || y < 0 || y >= float64(classes)):
		return fmt.Errorf("y must be a class from 0 to %d, not %g", classes-1, y)
	}
	return nil
}

func (s *Scene) check() error {
	if err := s.Check(); err != nil {
		return err
	}
	for list, points := range [][]nn.Example{s.Points, s.HeldOut} {
		for k, point := range points {
			if err := s.CheckPoint(point); err != nil {
				return fmt.Errorf("%s[%d]: %w", pointKeys[list], k, err)
			}
		}
	}
	return nil
}

func checkFeatures(features []nn.Feature) error {
	if len(features) == 0 {
		return mistakeIn("network.features", "needs at least one feature")
	}
	for i, feature := range features {
		if err := oneOf("network.features", feature, nn.Features...); err != nil {
			return err
		}
		if slices.Contains(features[:i], feature) {
			return mistakeIn("network.features", "names %s twice", feature)
		}
	}
	return nil
}

func checkHidden(hidden []int) error {
	if layers := len(hidden); layers > MaxLayers {
		return mistakeIn("network.hidden", "has %d layers, and the most is %d", layers, MaxLayers)
	}
	for _, neurons := range hidden {
		if neurons < 1 || neurons > MaxNeurons {
			return mistakeIn("network.hidden", "needs 1 to %d neurons in a layer, not %d", MaxNeurons, neurons)
		}
	}
	return nil
}

func (s Setup) checkTraining() error {
	training, output := s.Training, s.Network.Output
	switch {
	case training.Loss == nn.CrossEntropy && output != nn.Sigmoid && output != nn.Softmax:
		return mistakeIn("training.loss", "cannot be cross-entropy with a %s output, as that needs a sigmoid or softmax output", output)
	case training.Loss == nn.Squared && output == nn.Softmax:
		return mistakeIn("training.loss", "must be cross-entropy for a softmax output")
	case training.Rate <= 0 || training.Rate > maxRate:
		return mistakeIn("training.rate", "must be above 0 and at most %d, not %.10g", maxRate, training.Rate)
	case training.Batch < 0:
		return mistakeIn("training.batch", "must be a number of points, or 0 for all, not %d", training.Batch)
	case training.PenaltyRate < 0 || training.PenaltyRate > maxRate:
		return mistakeIn("training.penaltyRate", "must be from 0 to %d, not %g", maxRate, training.PenaltyRate)
	}
	return nil
}

func oneOf[T ~string](key string, value T, choices ...T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return mistakeIn(key, "cannot be %.40q: choose from %s", value, strings.Join(names, ", "))
}

func atMost(key, text string, limit int) error {
	if length := utf8.RuneCountInString(text); length > limit {
		return fmt.Errorf("%s has %d characters, and the most is %d", key, length, limit)
	}
	return nil
}
