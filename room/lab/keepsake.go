package lab

import (
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
)

// Keepsake is a lab put aside, to be taken up again as it was but for its history.
// It never changes.
type Keepsake struct {
	Setup  demos.Setup `json:"setup"`
	Given  given       `json:"given"`
	Points Points      `json:"points"`
	State  nn.State    `json:"state"`
	Curve  Curve       `json:"curve"`
	LastID int         `json:"lastId"`
}

// Keep returns the lab as it stands.
func (l *Lab) Keep() *Keepsake {
	state := l.trainer.State().Clone()
	curve := slices.DeleteFunc(slices.Clone(l.curve), func(s Sample) bool { return int(s.Epoch) > state.Epoch })
	return &Keepsake{Setup: l.setup, Given: l.given, Points: slices.Clone(l.points), State: state, Curve: curve, LastID: l.lastID}
}

// Resume replaces everything with a keepsake of this lab, less the points to be left out.
func (l *Lab) Resume(k *Keepsake, leaveOut func(Point) bool) {
	l.Load(demos.Scene{Setup: k.Setup})
	l.setup, l.given, l.curve = k.Setup, k.Given, append(Curve{}, k.Curve...)
	l.points = slices.DeleteFunc(append(Points{}, k.Points...), leaveOut)
	l.lastID = max(l.lastID, k.LastID)
	l.useState(k.State)
	l.history = newHistory(k.State, k.Setup)
}

// WithNetworkOf returns an earlier keepsake's network and run, with this one's points and other settings.
func (k *Keepsake) WithNetworkOf(earlier *Keepsake) *Keepsake {
	mixed, now := *earlier, k.Setup
	mixed.Points, mixed.Setup.Training, mixed.Setup.Stop = k.Points, now.Training, now.Stop
	mixed.Setup.HeldOutShare, mixed.Setup.Hard, mixed.Setup.HideHeldOut = now.HeldOutShare, now.Hard, now.HideHeldOut
	if now.Network.Output != earlier.Setup.Network.Output {
		mixed.Setup.Training.Loss = earlier.Setup.Training.Loss // not every loss suits every output
	}
	if now.Training.Optimizer != earlier.Setup.Training.Optimizer {
		mixed.State = withFreshOptimizer(mixed.State)
	}
	return &mixed
}

// Count counts the points that pass a test.
func (k *Keepsake) Count(test func(Point) bool) int {
	return len(slices.DeleteFunc(slices.Clone(k.Points), func(p Point) bool { return !test(p) }))
}

// Succeeds reports whether k has every point of another keepsake, which is then needless.
func (k *Keepsake) Succeeds(other *Keepsake) bool {
	return !slices.ContainsFunc(other.Points, func(p Point) bool { return k.Points.get(p.ID) == nil })
}
