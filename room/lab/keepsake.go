package lab

import (
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
)

// Keepsake is a lab put aside, to be taken up again as it was but for its history.
// It never changes.
type Keepsake struct {
	Setup    demos.Setup `json:"setup"`
	Given    given       `json:"given"`
	Points   Points      `json:"points"`
	Withheld Points      `json:"withheld,omitempty"`
	State    nn.State    `json:"state"`
	Curve    Curve       `json:"curve"`
	LastID   int         `json:"lastId"`
}

// Keep returns the lab as it stands.
func (l *Lab) Keep() *Keepsake {
	state := l.trainer.State().Clone()
	curve := slices.DeleteFunc(slices.Clone(l.curve), func(s Sample) bool { return int(s.Epoch) > state.Epoch })
	return &Keepsake{Setup: l.setup, Given: l.given, Points: slices.Clone(l.points), Withheld: l.withheld, State: state, Curve: curve, LastID: l.lastID}
}

// Resume replaces everything with a keepsake of this lab, less the points to be left out.
func (l *Lab) Resume(k *Keepsake, leaveOut func(Point) bool) {
	l.Load(demos.Scene{Setup: k.Setup})
	l.setup, l.given, l.curve = k.Setup, k.Given, append(Curve{}, k.Curve...)
	l.points = append(Points{}, k.Points...)
	l.lastID = max(l.lastID, k.LastID)
	l.useState(k.State)
	l.history = newHistory(k.State, k.Setup)
	l.setWithheld(slices.Clone(k.Withheld))
	l.LeaveOut(leaveOut)
}

// WithNetworkOf returns an earlier keepsake's network and run, with this one's points and other settings.
func (k *Keepsake) WithNetworkOf(earlier *Keepsake) *Keepsake {
	mixed, now := *earlier, k.Setup
	mixed.Points, mixed.Withheld, mixed.Setup.Training, mixed.Setup.Stop = k.Points, k.Withheld, now.Training, now.Stop
	mixed.Setup.HeldOutShare, mixed.Setup.Hard, mixed.Setup.HideHeldOut = now.HeldOutShare, now.Hard, now.HideHeldOut
	if now.Network.Output != earlier.Setup.Network.Output {
		mixed.Setup.Training.Loss = earlier.Setup.Training.Loss // not every loss suits every output
	}
	if now.Training.Optimizer != earlier.Setup.Training.Optimizer {
		mixed.State = withFreshOptimizer(mixed.State)
	}
	return &mixed
}

// Count counts the points that pass a test, with those that are withheld.
func (k *Keepsake) Count(test func(Point) bool) int {
	return len(slices.DeleteFunc(slices.Concat(k.Points, k.Withheld), func(p Point) bool { return !test(p) }))
}

// Has reports whether the keepsake's plot has a point.
func (k *Keepsake) Has(id int) bool {
	_, found := k.Points.find(id)
	return found
}

// IsAtWeightsOf reports whether the network is at a keepsake's epoch, with each weight as the
// keepsake has it or as a screen was shown it.
func (l *Lab) IsAtWeightsOf(k *Keepsake) bool {
	isSame := func(now, kept float64) bool { return now == kept || now == float64(float32(kept)) }
	return k.State.Epoch == l.Epoch() && slices.EqualFunc(l.trainer.State().Weights, k.State.Weights, isSame)
}

// TakeWeights gives the network a keepsake's weights as if by hand, which keeps the run's history. It reports
// false, and changes nothing, unless the keepsake is of this epoch and this shape.
func (l *Lab) TakeWeights(k *Keepsake) bool {
	if k.State.Epoch != l.Epoch() || !k.Setup.Network.Fits(l.setup.Network) {
		return false
	}
	state := l.trainer.State().Clone()
	copy(state.Weights, k.State.Weights)
	l.restate(state)
	return true
}

// Succeeds reports whether k has every point of another keepsake, which is then needless.
func (k *Keepsake) Succeeds(other *Keepsake) bool {
	isLacking := func(p Point) bool { return !k.Has(p.ID) && k.Withheld.get(p.ID) == nil }
	return !slices.ContainsFunc(other.Points, isLacking) && !slices.ContainsFunc(other.Withheld, isLacking)
}
