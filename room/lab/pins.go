package lab

import (
	"slices"

	"github.com/chalknet/chalknet/demos"
)

// MaxPins is how many runs a lab keeps for comparison.
const MaxPins = 4

// Pin is a run that is kept for comparison. It never changes.
type Pin struct {
	Label string      `json:"label,omitempty"`
	Setup demos.Setup `json:"setup"` // without its title and notes
	Frame Frame       `json:"frame"`
	Curve Curve       `json:"curve"`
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
		summaries = append(summaries, PinSummary{pin.Label, int(pin.Frame.Epoch), float64(pin.Frame.Cost)})
	}
	return summaries
}

// PinRun keeps the run as it stands.
func (l *Lab) PinRun(label string) error {
	pin := Pin{Label: label, Setup: l.setup, Curve: slices.Clone(l.curve)}
	pin.Frame, _ = frameOf(l.current(), true)
	l.setPinned(append(slices.Clip(l.pinned), pin))
	return nil
}

func (l *Lab) setPinned(pins []Pin) {
	l.pinned, l.unsent.pinned = pins, l.unsent.pinned || len(l.pinned)+len(pins) > 0
}

func checkPins([]Pin) error { return nil }

func pinsBytes([]Pin) int { return 0 }
