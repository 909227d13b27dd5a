package demos

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/chalknet/chalknet/frontend/i18n"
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
	MaxDecimals     = 100  // of an axis
	MaxRate         = 1000 // of learning, and of regularisation
	MaxNotes        = 4000
	MinInitScale    = 0.001
	MaxInitScale    = 1000

	minSpan = 0.001 // of the plot's range
)

// Check returns the first rule that the setup breaks.
func (s Setup) Check() error {
	return cmp.Or(
		CheckTitle(s.Title),
		CheckShape(s.Network),
		s.checkDerived(),
		atMost("notes", s.Notes, MaxNotes),
		oneOf("show.view", cmp.Or(s.View, NetworkView), OpeningViews...),
		oneOf("network.init", cmp.Or(s.Init, GlorotInit), GlorotInit, HeInit, UniformInit, ZeroInit),
		s.checkScale(),
		s.checkSurface(),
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
		miscounted = i18n.New("scene.outputCount", "output", i18n.Clip(shape.Output), "count", outputs)
	}
	if threshold := shape.Cutoff(); threshold < 0 || threshold > 1 {
		return outOfRange("network.threshold", 0, 1, threshold)
	}
	return cmp.Or(
		checkFeatures(shape.Features),
		checkHidden(shape.Hidden),
		oneOf("network.activation", shape.Activation, nn.Tanh, nn.Sigmoid, nn.ReLU, nn.Linear),
		oneOf("network.output", shape.Output, nn.Sigmoid, nn.Tanh, nn.Linear, nn.Softmax),
		miscounted,
	)
}

func (s Setup) checkScale() error {
	if scale := s.Scale(); scale < MinInitScale || scale > MaxInitScale {
		return outOfRange("network.initScale", MinInitScale, MaxInitScale, scale)
	}
	return nil
}

func (s Setup) checkDerived() error {
	if slices.Contains(s.Network.Features, nn.X3) && !s.HasX3 {
		return i18n.New("scene.needsX3", "setting", "network.features")
	}
	if s.Range[1]-s.Range[0] < minSpan || max(-s.Range[0], s.Range[1]) > MaxValue {
		return i18n.New("scene.badRange", "setting", "data.range", "span", minSpan, "limit", MaxValue)
	}
	return atMost("name", s.Name, MaxTitle)
}

func (s Setup) checkData() error {
	if s.HeldOutShare < 0 || s.HeldOutShare > MaxHeldOutShare {
		return outOfRange("data.heldOutShare", 0, MaxHeldOutShare, s.HeldOutShare)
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
		return i18n.New("scene.tooManyClassNames", "count", len(s.Legend.Classes), "most", MaxClasses)
	}
	names := slices.Clone(s.Legend.Classes)
	for _, axis := range []Axis{s.Legend.X1, s.Legend.X2, s.Legend.Y} {
		if decimals := *cmp.Or(axis.Decimals, new(0)); decimals < 0 || decimals > MaxDecimals || len(axis.Words) != 0 && len(axis.Words) != 2 {
			return i18n.New("scene.badAxis", "most", MaxDecimals)
		}
		names = append(append(names, axis.Name), axis.Words...)
	}
	for _, name := range names {
		if length := utf8.RuneCountInString(name); length > MaxName {
			return i18n.New("scene.legendNameTooLong", "length", length, "most", MaxName)
		}
	}
	return nil
}

// CheckPoint reports a point that lies off the plot or has no valid label.
func (s Setup) CheckPoint(point nn.Example) error {
	low, high := s.Range[0], s.Range[1]
	if min(point.X1, point.X2) < low || max(point.X1, point.X2) > high {
		return i18n.New("scene.pointOffPlot", "x1", point.X1, "x2", point.X2, "low", low, "high", high)
	}
	classes, y := s.Network.Classes(), point.Y
	switch {
	case classes == 0 && math.Abs(y) > MaxValue:
		return i18n.New("scene.labelTooLarge", "value", y, "limit", MaxValue)
	case classes == 2 && y != 0 && y != 1:
		return i18n.New("scene.labelNotBinary", "value", y)
	case classes > 2 && (y != math.Trunc(y) || y < 0 || y >= float64(classes)):
		return i18n.New("scene.labelNotClass", "most", classes-1, "value", y)
	}
	return nil
}

func (s *Scene) check() error {
	if err := cmp.Or(s.Check(), s.CheckSurfaceWeights()); err != nil {
		return err
	}
	for list, points := range [][]nn.Example{s.Points, s.HeldOut} {
		for k, point := range points {
			if err := s.CheckPoint(point); err != nil {
				return within(itemOf(pointKeys[list], k), err)
			}
		}
	}
	return nil
}

func checkFeatures(features []nn.Feature) error {
	if len(features) == 0 {
		return i18n.New("scene.noFeatures", "setting", "network.features")
	}
	for i, feature := range features {
		if err := oneOf("network.features", feature, nn.Features...); err != nil {
			return err
		}
		if slices.Contains(features[:i], feature) {
			return i18n.New("scene.repeatedFeature", "setting", "network.features", "feature", feature)
		}
	}
	return nil
}

func checkHidden(hidden []int) error {
	if layers := len(hidden); layers > MaxLayers {
		return i18n.New("scene.tooManyLayers", "setting", "network.hidden", "count", layers, "most", MaxLayers)
	}
	for _, neurons := range hidden {
		if neurons < 1 || neurons > MaxNeurons {
			return i18n.New("scene.layerWidth", "setting", "network.hidden", "most", MaxNeurons, "value", neurons)
		}
	}
	return nil
}

func (s Setup) checkTraining() error {
	training, output := s.Training, s.Network.Output
	switch {
	case training.Loss == nn.CrossEntropy && output != nn.Sigmoid && output != nn.Softmax:
		return i18n.New("scene.crossEntropyOutput", "setting", "training.loss", "output", output)
	case training.Loss == nn.Squared && output == nn.Softmax:
		return i18n.New("scene.softmaxLoss", "setting", "training.loss")
	case training.Rate <= 0 || training.Rate > MaxRate:
		return i18n.New("scene.badRate", "setting", "training.rate", "most", MaxRate, "value", training.Rate)
	case training.Batch < 0:
		return i18n.New("scene.badBatch", "setting", "training.batch", "value", training.Batch)
	case training.PenaltyRate < 0 || training.PenaltyRate > MaxRate:
		return outOfRange("training.penaltyRate", 0, MaxRate, training.PenaltyRate)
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
	return i18n.New("scene.notAChoice", "setting", key, "value", i18n.Clip(value), "choices", names)
}

func atMost(key, text string, limit int) error {
	if length := utf8.RuneCountInString(text); length > limit {
		return i18n.New("scene.tooLong", "setting", key, "length", length, "most", limit)
	}
	return nil
}
