package demos

import (
	"cmp"
	"encoding/json/jsontext"
	"slices"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
)

// The modes that a class can be in.
const (
	Watch      = "watch"
	Contribute = "contribute"
	Explore    = "explore"
)

// What students can be asked to contribute. An empty task is the first.
const (
	PointsTask     = "points"
	TestPointsTask = "test-points"
	BallsTask      = "balls" // each drops one on the cost surface
)

// Tasks lists them.
var Tasks = []string{PointsTask, TestPointsTask, BallsTask}

// MaxQuota is the most points that each student can be allowed.
const MaxQuota = 100

// Patterns lists what can be laid on the plot to be filled in, starting with nothing.
var Patterns = []string{"", "blobs", "xor", "ring", "spiral", "line", "wave"}

// Rules lists changes to what students may do. A nil field stays as it is.
type Rules struct {
	Mode     *string           `json:"mode"`
	Task     *string           `json:"task"`
	Quota    *strictjson.Whole `json:"quota"`
	Colours  *bool             `json:"colours"`
	Pattern  *string           `json:"pattern"`
	Controls *Controls         `json:"controls"`
}

// Check returns the first rule that cannot be set.
func (r Rules) Check() error {
	switch {
	case r.Quota != nil && (*r.Quota < 0 || *r.Quota > MaxQuota):
		return i18n.New("lessonFile.badQuota", "most", MaxQuota)
	case r.Task != nil && !slices.Contains(Tasks, *r.Task):
		return oneOf("task", *r.Task, Tasks...)
	case r.Pattern != nil && !slices.Contains(Patterns, *r.Pattern):
		return oneOf("pattern", *r.Pattern, Patterns[1:]...)
	}
	return oneOf("mode", *cmp.Or(r.Mode, new(Watch)), Watch, Contribute, Explore)
}

// Controls is a set of the things that students may do in their own labs. In JSON
// it is a list of names.
type Controls uint32

// The controls.
const (
	TrainControl Controls = 1 << iota
	StepControl
	ResetControl
	HandControl
	PointsControl
	RateControl
	LayersControl
	FeaturesControl
	ActivationControl
	OutputControl
	BatchControl
	OptimizerControl
	PenaltyControl
	DatasetControl
	NoiseControl
	HeldOutControl
	DisplayControl
	ScaleControl
	ThresholdControl
	// ViewControl has no name, since every student has it: choosing what to look at changes no result.
	ViewControl

	// DefaultControls keeps the points as they are, so that costs can be compared.
	DefaultControls = TrainControl | ResetControl | HandControl | RateControl | LayersControl
)

// ControlNames holds the name of each control, in the order of their bits.
var ControlNames = []string{
	"train", "step", "reset", "hand", "points", "rate", "layers", "features", "activation", "output",
	"batch", "optimizer", "penalty", "dataset", "noise", "held-out", "display", "scale", "threshold",
}

// Allow reports whether a student with these controls may do what needs others. Whoever may choose the layers
// may also choose how their weights start, and whoever may change the display may move the threshold.
func (c Controls) Allow(needed Controls) bool {
	if c&LayersControl != 0 {
		c |= ScaleControl
	}
	if c&DisplayControl != 0 {
		c |= ThresholdControl
	}
	return needed&^(c|ViewControl) == 0
}

// MarshalJSON implements json.Marshaler.
func (c Controls) MarshalJSON() ([]byte, error) { return marshalSet(uint32(c), ControlNames) }

// UnmarshalJSONFrom reads from the caller's decoder, so that an error has the whole path of its key.
func (c *Controls) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	bits, err := unmarshalSet(decoder, "controls", ControlNames)
	*c = Controls(bits)
	return err
}
