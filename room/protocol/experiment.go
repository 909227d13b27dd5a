package protocol

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/chalknet/chalknet/demos"
)

// The limits of an experiment, which goes to every phone once a second while students train.
const (
	MaxDots   = 400
	MaxGroups = 24 // of one setting
	// NoGroup is the group of a dot that has no place on a setting's axis.
	NoGroup = 255
)

// Experiment sets the students' results against the settings that they chose.
type Experiment struct {
	// Against is the setting that varies most, or empty if none does.
	Against string `json:"against,omitempty"`
	// Epochs is where most finished runs ended.
	Epochs int `json:"epochs"`
	// These count the labs with each Outcome.
	Finished     int `json:"finished"`
	Uneven       int `json:"uneven"`
	Training     int `json:"training"`
	Diverged     int `json:"diverged"`
	Untrained    int `json:"untrained"`
	Incomparable int `json:"incomparable"`
	// HasTest says that the labs have test points.
	HasTest bool `json:"hasTest,omitempty"`
	// Axes has one for each of demos.ExperimentSettings, with those that vary most first.
	Axes []ExperimentAxis `json:"axes"`
	// Dots has the labs that can be compared, or an even sample of them.
	Dots Dots `json:"dots"`
}

// ExperimentAxis holds the values that students chose for one setting, in the order in which they are drawn.
type ExperimentAxis struct {
	Setting string  `json:"setting"`
	Groups  []Group `json:"groups"`
	// Rounded says that there were too many values, so each group holds those near its own.
	Rounded bool `json:"rounded,omitempty"`
}

// Group is the labs that share one value of a setting.
type Group struct {
	// Value is η, the number of hidden neurons, the starting scale, the batch size, λ or the threshold.
	Value float64 `json:"value,omitempty"`
	// Name is the activation, optimiser, kind of regularisation or way to start, or the layers' widths, as in "4 + 2".
	Name     string `json:"name,omitempty"`
	Labs     int    `json:"labs"`
	Diverged int    `json:"diverged,omitempty"`
	// These are the medians of the labs whose outcome is Finished, if there are any.
	Cost     *float64 `json:"cost,omitempty"`
	TestCost *float64 `json:"testCost,omitempty"`
	// These are medians for a threshold, on the test points if there are any.
	Misses      *float64 `json:"misses,omitempty"`
	FalseAlarms *float64 `json:"falseAlarms,omitempty"`
}

// GroupsOf returns the values that students chose for a setting.
func (e *Experiment) GroupsOf(setting string) []Group {
	for _, axis := range e.Axes {
		if axis.Setting == setting {
			return axis.Groups
		}
	}
	return nil
}

// Outcome says how a lab's result compares with the others'.
type Outcome uint8

// The outcomes. Pages know them by these numbers.
const (
	Finished Outcome = iota
	Uneven           // it ended at another epoch, or its settings changed on the way
	Training
	Diverged
	Untrained
	Incomparable // it has other points, or another cost function
)

// Dot is one student's result.
type Dot struct {
	Student        uint16
	Outcome        Outcome
	Cost, TestCost float32 // only their upper 16 bits travel, which is within 1%
	// Groups has its place on each axis that has more than one group. Those axes come first.
	Groups []uint8
}

// Dots all have equally many groups.
type Dots []Dot

const dotHeadBytes = 7

var errDamagedDots = errors.New("its dots are damaged")

// ShortCost returns a cost as a dot carries it.
func ShortCost(cost float32) float32 { return math.Float32frombits(math.Float32bits(cost) &^ 0xffff) }

// MarshalText packs, in base64, the number of groups that each dot has and then the dots' fields in order.
func (d Dots) MarshalText() ([]byte, error) {
	var packed []byte
	for k, dot := range d {
		if k == 0 {
			packed = append(packed, byte(len(dot.Groups)))
		}
		packed = append(binary.LittleEndian.AppendUint16(packed, dot.Student), byte(dot.Outcome))
		for _, cost := range []float32{dot.Cost, dot.TestCost} {
			packed = binary.LittleEndian.AppendUint16(packed, uint16(math.Float32bits(cost)>>16))
		}
		packed = append(packed, dot.Groups...)
	}
	return base64.StdEncoding.AppendEncode(nil, packed), nil
}

// UnmarshalText reads what MarshalText writes.
func (d *Dots) UnmarshalText(text []byte) error {
	packed, err := base64.StdEncoding.AppendDecode(nil, text)
	if *d = nil; err != nil || len(packed) > 0 && (len(packed)-1)%(dotHeadBytes+int(packed[0])) != 0 {
		return errDamagedDots
	}
	if len(packed) == 0 {
		return nil
	}
	costAt := func(bytes []byte) float32 {
		return math.Float32frombits(uint32(binary.LittleEndian.Uint16(bytes)) << 16)
	}
	for dot := range slices.Chunk(packed[1:], dotHeadBytes+int(packed[0])) {
		*d = append(*d, Dot{binary.LittleEndian.Uint16(dot), Outcome(dot[2]), costAt(dot[3:]), costAt(dot[5:]), dot[dotHeadBytes:]})
	}
	return nil
}

// check reports an experiment that no room could have made.
func (e *Experiment) check() error {
	if e == nil {
		return nil
	}
	counts := []int{e.Finished, e.Uneven, e.Training, e.Diverged, e.Untrained, e.Incomparable}
	if slices.Min(counts) < 0 || slices.Max(counts) > MaxPeople || e.Epochs < 0 || e.Epochs > math.MaxInt32 || len(e.Dots) > MaxDots {
		return errors.New("its experiment's counts are out of range")
	}
	settings := make([]string, len(e.Axes))
	for k, axis := range e.Axes {
		if settings[k] = axis.Setting; axis.Groups == nil || len(axis.Groups) > MaxGroups || slices.ContainsFunc(axis.Groups, Group.isOutOfRange) {
			return errors.New("its experiment's groups are out of range")
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(settings)), slices.Sorted(slices.Values(demos.ExperimentSettings))) || e.Against != "" && e.Against != settings[0] {
		return errors.New("its experiment does not have one axis for each setting")
	}
	if slices.ContainsFunc(e.Dots, func(dot Dot) bool { return !dot.fits(e.Axes) }) {
		return errDamagedDots
	}
	return nil
}

func (g Group) isOutOfRange() bool {
	isBad := func(value *float64) bool { return value != nil && (*value < 0 || *value > math.MaxFloat32) }
	return len(g.Name) > demos.MaxName || g.Labs < 1 || g.Labs > MaxPeople || g.Diverged < 0 || g.Diverged > g.Labs ||
		slices.ContainsFunc([]*float64{&g.Value, g.Cost, g.TestCost, g.Misses, g.FalseAlarms}, isBad)
}

func (d Dot) fits(axes []ExperimentAxis) bool {
	if d.Outcome >= Incomparable || len(d.Groups) > len(axes) || !(min(d.Cost, d.TestCost) >= 0 && max(d.Cost, d.TestCost) <= math.MaxFloat32) {
		return false
	}
	for k, group := range d.Groups {
		if group != NoGroup && int(group) >= len(axes[k].Groups) {
			return false
		}
	}
	return true
}
