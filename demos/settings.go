package demos

import "github.com/chalknet/chalknet/demos/strictjson"

// Settings lists changes to a setup. A nil field stays as it is.
type Settings struct {
	Hidden []strictjson.Whole `json:"hidden"`
	Rate   *float64           `json:"rate"`
}

// Apply returns the changed setup, or the first rule that it would break.
func (s Settings) Apply(setup Setup) (Setup, error) {
	if s.Hidden != nil {
		setup.Network.Hidden = strictjson.Ints(s.Hidden)
	}
	if s.Rate != nil {
		setup.Training.Rate = *s.Rate
	}
	return setup, setup.Check()
}

// Controls returns those that the changes use, and none if there is no change.
func (s Settings) Controls() (used Controls) {
	for control, isUsed := range map[Controls]bool{LayersControl: s.Hidden != nil, RateControl: s.Rate != nil} {
		if isUsed {
			used |= control
		}
	}
	return used
}
