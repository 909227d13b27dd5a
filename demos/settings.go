package demos

import (
	"cmp"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/nn"
)

// Settings lists changes to a setup. A nil field stays as it is.
type Settings struct {
	Features   []nn.Feature       `json:"features"`
	Hidden     []strictjson.Whole `json:"hidden"`
	Activation *nn.Activation     `json:"activation"`
	Output     *nn.Activation     `json:"output"`
	Classes    *strictjson.Whole  `json:"classes"` // of a softmax output
	Bias       *bool              `json:"bias"`
	Init       *string            `json:"init"`
	InitScale  *float64           `json:"initScale"`
	Threshold  *float64           `json:"threshold"`

	Loss        *nn.Loss          `json:"loss"`
	Reduction   *nn.Reduction     `json:"reduction"`
	Rate        *float64          `json:"rate"`
	Batch       *strictjson.Whole `json:"batch"`
	Shuffle     *bool             `json:"shuffle"`
	Optimizer   *nn.Optimizer     `json:"optimizer"`
	Penalty     *nn.Penalty       `json:"penalty"`
	PenaltyRate *float64          `json:"penaltyRate"`
	Stop        *string           `json:"stop"`

	HeldOutShare *float64       `json:"heldOutShare"`
	Hard         *bool          `json:"hard"`
	HideHeldOut  *bool          `json:"hideHeldOut"`
	Surface      *SurfaceChoice `json:"surface"`
}

// Apply returns the changed setup, or in plain words the first rule that it would break.
func (s Settings) Apply(setup Setup) (Setup, error) {
	s.change(&setup)
	return setup, InPlainWords(setup.Check())
}

// Controls returns those that the changes use, and none if there is no change.
func (s Settings) Controls() Controls { return s.change(&Setup{}) }

func (s Settings) change(setup *Setup) Controls {
	network, training := &setup.Network, &setup.Training
	var used Controls
	if s.Features != nil {
		network.Features, used = s.Features, used|FeaturesControl
	}
	if s.Hidden != nil {
		network.Hidden, used = strictjson.Ints(s.Hidden), used|LayersControl
	}
	if s.Output != nil && *s.Output != network.Output {
		network.Outputs, training.Loss = 1, defaultLoss(*s.Output)
		if *s.Output == nn.Softmax {
			network.Outputs = 2
		}
	}
	outputs, batch := strictjson.Whole(network.Outputs), strictjson.Whole(training.Batch)
	for _, control := range []Controls{
		setIfGiven(&network.Activation, s.Activation, ActivationControl),
		setIfGiven(&network.Output, s.Output, OutputControl),
		setIfGiven(&outputs, s.Classes, OutputControl),
		setIfGiven(&network.Bias, s.Bias, LayersControl),
		setIfGiven(&setup.Init, s.Init, LayersControl),
		replaceIfGiven(&setup.InitScale, s.InitScale, ScaleControl),
		replaceIfGiven(&network.Threshold, s.Threshold, ThresholdControl),
		replaceIfGiven(&setup.Surface, s.Surface, ViewControl),
		setIfGiven(&training.Loss, s.Loss, OutputControl),
		setIfGiven(&training.Reduction, s.Reduction, BatchControl),
		setIfGiven(&training.Rate, s.Rate, RateControl),
		setIfGiven(&batch, s.Batch, BatchControl),
		setIfGiven(&training.Shuffle, s.Shuffle, BatchControl),
		setIfGiven(&training.Optimizer, s.Optimizer, OptimizerControl),
		setIfGiven(&training.Penalty, s.Penalty, PenaltyControl),
		setIfGiven(&training.PenaltyRate, s.PenaltyRate, PenaltyControl),
		setIfGiven(&setup.Stop, s.Stop, OptimizerControl),
		setIfGiven(&setup.HeldOutShare, s.HeldOutShare, HeldOutControl),
		setIfGiven(&setup.Hard, s.Hard, DisplayControl),
		setIfGiven(&setup.HideHeldOut, s.HideHeldOut, DisplayControl),
	} {
		used |= control
	}
	network.Outputs, training.Batch = int(outputs), int(batch)
	return used
}

// setIfGiven sets a field if a value is given, and then returns its control.
func setIfGiven[T any](field, given *T, control Controls) Controls {
	if *field = *cmp.Or(given, field); given == nil {
		return 0
	}
	return control
}

// replaceIfGiven is setIfGiven for a field that is itself optional.
func replaceIfGiven[T any](field **T, given *T, control Controls) Controls {
	if given == nil {
		return 0
	}
	*field = given
	return control
}
