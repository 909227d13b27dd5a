package lab

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/refusal"
)

// MaxPins is how many runs a lab keeps for comparison.
const MaxPins = 4

// A pin's curve is thinned to about so many samples, since every snapshot carries it.
const pinnedCurve = 100

// Pin is a run that is kept for comparison. It holds no points, so nothing in it has to be erased.
type Pin struct {
	// Slot, from 0, gives the pin a letter and a colour that last while others come and go.
	Slot  int         `json:"slot"`
	Label string      `json:"label,omitempty"`
	Setup demos.Setup `json:"setup"` // only the settings that shape a run, as it was trained with them
	Frame Frame       `json:"frame"`
	Cost  float64     `json:"cost"` // the frame's, in full
	Curve Curve       `json:"curve"`
	Path  *Path       `json:"path,omitempty"` // on the cost surface, in a network of one or two weights

	Best     int  `json:"best,omitempty"` // the epoch of the lowest test cost, if that stopped the run
	Diverged bool `json:"diverged,omitempty"`
	Mixed    bool `json:"mixed,omitempty"` // its settings were changed on the way

	// Digests stand for the training points and the test points that it was measured on.
	Digests [2]uint32 `json:"digests"`
	// These two say that the lab now has others.
	OtherPoints     bool `json:"otherPoints,omitempty"`
	OtherTestPoints bool `json:"otherTestPoints,omitempty"`
}

// PinSummary is what scripts are told of a pin.
type PinSummary struct {
	Label string  `json:"label"`
	Epoch int     `json:"epoch"`
	Cost  float64 `json:"cost"`
}

// PinSummaries describes the pinned runs, oldest first.
func (v *View) PinSummaries() []PinSummary {
	summaries := []PinSummary{}
	for _, pin := range v.Pinned {
		summaries = append(summaries, PinSummary{pin.Label, int(pin.Frame.Epoch), pin.Cost})
	}
	return summaries
}

// Pins returns the pinned runs, oldest first, which the caller must not change.
func (l *Lab) Pins() []Pin { return l.pinned }

// PinRun keeps the run as it stands. Pinning it again changes nothing, unless it is given another label.
func (l *Lab) PinRun(label string) error {
	label = strings.Join(strings.FieldsFunc(label, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	if length := utf8.RuneCountInString(label); length > demos.MaxName {
		return refusal.New(refusal.OutOfRange, "lab.pinLabelTooLong", "length", length, "most", demos.MaxName)
	}
	if !l.points.anyTrains() {
		return refusal.New(refusal.NoPoints, "lab.nothingToPin")
	}
	pin := l.newPin(label)
	for k, earlier := range l.pinned {
		switch {
		case label != "" && label != earlier.Label:
		case pin.isSameRun(earlier):
			return nil
		case k == len(l.pinned)-1 && pin.hasSameInputs(earlier) && l.hasJustPassed(int(earlier.Frame.Epoch)):
			// Training has gone on between the two presses of a double press.
			pin.Slot, pin.Label = earlier.Slot, earlier.Label
			l.setPinned(append(slices.Clone(l.pinned[:k]), pin))
			return nil
		}
	}
	if len(l.pinned) == MaxPins {
		return refusal.New(refusal.Full, "lab.tooManyPins", "most", MaxPins)
	}
	for slices.ContainsFunc(l.pinned, func(p Pin) bool { return p.Slot == pin.Slot }) {
		pin.Slot++
	}
	l.setPinned(append(slices.Clip(l.pinned), pin))
	return nil
}

// UnpinRun drops the pin at a place in the list, counting from 0.
func (l *Lab) UnpinRun(place int) error {
	if !within(place, len(l.pinned)) {
		return refusal.New(refusal.NotFound, "lab.noSuchPin", "pin", place, "count", len(l.pinned))
	}
	l.setPinned(slices.Delete(slices.Clone(l.pinned), place, place+1))
	return nil
}

// SwapPins replaces the pinned runs and nothing else, and returns those that there were.
func (l *Lab) SwapPins(pins []Pin) []Pin {
	before := l.pinned
	l.setPinned(pins)
	return before
}

// AdoptPins takes up pins that no lab here made, such as those of the moment that a fork starts from.
func (l *Lab) AdoptPins(pins []Pin) error {
	if err := checkPins(pins); err != nil {
		return refusal.New(refusal.OutOfRange, "lab.badPins", "cause", err)
	}
	l.setPinned(pins)
	return nil
}

func (l *Lab) setPinned(pins []Pin) {
	l.pinned, l.unsent.pinned = pins, l.unsent.pinned || len(l.pinned)+len(pins) > 0
}

func (l *Lab) newPin(label string) Pin {
	trained := l.Trained()
	from := trained.Setup
	pin := Pin{
		Label: label, Diverged: trained.HasDiverged, Mixed: trained.IsMixed, Digests: l.points.digests(), Path: l.pathToPin(),
		Setup: demos.Setup{
			Range: from.Range, HasX3: from.HasX3, Network: from.Network, Seed: from.Seed,
			Training: from.Training, Init: from.Init, InitScale: from.InitScale, Stop: from.Stop,
		},
	}
	pin.Frame, pin.Cost = frameOf(l.current(), true)
	// After a rewind the curve goes on past this epoch, and during training it may be a frame behind.
	pin.Curve = slices.DeleteFunc(slices.Clone(l.curve), func(s Sample) bool { return s.Epoch > pin.Frame.Epoch })
	if last, ok := pin.Curve.last(); ok && last.Epoch == pin.Frame.Epoch {
		pin.Frame.Low, pin.Frame.High = last.Low, last.High
	}
	if pin.Curve.extend(pin.Frame); len(pin.Curve) > pinnedCurve {
		pin.Curve = pin.Curve.thinnedTo(pinnedCurve)
	}
	if why := l.run.Why; why != nil {
		best, _ := why.Values["best"].(float64)
		pin.Best = int(best)
	}
	return pin
}

func (p Pin) hasSameInputs(other Pin) bool {
	return p.Digests == other.Digests && reflect.DeepEqual(p.Setup, other.Setup)
}

func (p Pin) isSameRun(other Pin) bool {
	return p.Frame.Epoch == other.Frame.Epoch && slices.Equal(p.Frame.Weights, other.Frame.Weights) && p.hasSameInputs(other)
}

// ArePinsSame reports whether two lists hold the same runs under the same names.
func ArePinsSame(a, b []Pin) bool {
	return slices.EqualFunc(a, b, func(p, q Pin) bool { return p.Slot == q.Slot && p.Label == q.Label && p.isSameRun(q) })
}

// hasJustPassed reports whether the latest run went through an epoch within the last second or so.
func (l *Lab) hasJustPassed(epoch int) bool {
	var from, perSecond int
	switch {
	case l.run.Until > 0:
		from, perSecond = l.run.From, max(epochsPerSecond, (l.run.Until-l.run.From)*FramesPerSecond/longestRun)
	case l.run.Running:
		from, perSecond = l.pace.from, l.run.Speed*FramesPerSecond
	}
	return epoch > from && epoch < l.Epoch() && l.Epoch()-epoch <= perSecond
}

// takePins returns all the pins if screens need them again, as they do once the points stop or start being a pin's own.
func (l *Lab) takePins() []Pin {
	if len(l.pinned) > 0 && (l.unsent.pinned || l.unsent.allPoints || len(l.unsent.points) > 0) {
		now, pins := l.points.digests(), slices.Clone(l.pinned)
		for k, was := range l.pinned {
			pins[k].OtherPoints, pins[k].OtherTestPoints = was.Digests[0] != now[0], was.Digests[1] != now[1]
			l.unsent.pinned = l.unsent.pinned || pins[k].OtherPoints != was.OtherPoints || pins[k].OtherTestPoints != was.OtherTestPoints
		}
		l.pinned = pins
	}
	if !l.unsent.pinned {
		return nil
	}
	return append([]Pin{}, l.pinned...)
}

// digests sums up the training points and the test points. Ids and order do not count, so points that come back are the same points.
func (ps Points) digests() (sums [2]uint32) {
	hash, bytes := fnv.New32a(), make([]byte, 0, 32)
	for _, point := range ps {
		bytes = bytes[:0]
		for _, value := range [...]float64{point.X1, point.X2, point.X3, point.Y} {
			bytes = order.AppendUint64(bytes, math.Float64bits(value+0)) // adding 0 turns −0 into 0
		}
		hash.Reset()
		hash.Write(bytes)
		if point.HeldOut {
			sums[1] += hash.Sum32()
		} else {
			sums[0] += hash.Sum32()
		}
	}
	return sums
}

func checkPins(pins []Pin) error {
	var isTaken [MaxPins]bool
	for k, pin := range pins {
		if !within(pin.Slot, MaxPins) || isTaken[pin.Slot] {
			return fmt.Errorf("pinned run %d has no slot of its own among the %d", k, MaxPins)
		}
		isTaken[pin.Slot] = true
		if err := pin.check(); err != nil {
			return fmt.Errorf("pinned run %d: %w", k, err)
		}
	}
	return nil
}

func (p Pin) check() error {
	if err := p.Setup.Check(); err != nil || p.Setup.Network.Hidden == nil {
		return cmp.Or(err, errors.New("its network lacks its hidden layers"))
	}
	if utf8.RuneCountInString(p.Label) > demos.MaxName || p.Cost < 0 || !within(p.Best, lastEpoch) || len(p.Curve) == 0 || p.Frame.Total == 0 {
		return errors.New("its label is too long, or its results are out of range")
	}
	return cmp.Or(p.Frame.Check(p.Setup.Network), p.Curve.Check(), p.Path.check())
}

// PinsBytes is about how much memory some pins take.
func PinsBytes(pins []Pin) (size int) {
	const overhead = 1 << 10
	for _, pin := range pins {
		size += overhead + 4*len(pin.Frame.Weights) + curveSampleBytes*len(pin.Curve)
	}
	return size
}
