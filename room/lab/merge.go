package lab

import "slices"

// These take one part of a saved lab, and leave the rest of this one as it stands.

// Adopt takes over some points of another lab, in place of its own with the same ids.
// Any that do not fit this plot are withheld.
func (l *Lab) Adopt(from *Saved, wanted, leaveOut func(Point) bool) {
	points := from.Where(wanted)
	_ = points.relabel(from.Setup.Network.Classes(), l.setup.Network.Classes()) // Put refuses a class that this network lacks
	arrivals := slices.Clone(l.withheld)
	for _, point := range points {
		if own := l.points.get(point.ID); own == nil {
			point.HeldOut = point.TestOnly || point.HeldOut && l.setup.HeldOutShare > 0
			arrivals.put(point)
		} else if point.HeldOut = own.HeldOut; point != *own {
			_ = l.Put(point) // if it no longer fits, it stays as it was
		}
	}
	l.setWithheld(arrivals)
	l.LeaveOut(leaveOut)
}

// TakeSettings returns to the settings of a saved lab, and keeps the title and the notes.
func (l *Lab) TakeSettings(s *Saved) error {
	next := s.Setup
	next.Name, next.Title, next.Notes = l.setup.Name, l.setup.Title, l.setup.Notes
	return l.useSetup(next, next.HeldOutShare != l.setup.HeldOutShare)
}

// IsAtWeightsOf reports whether the network is at a saved lab's epoch, with each weight as
// that has it or as a screen was shown it.
func (l *Lab) IsAtWeightsOf(s *Saved) bool {
	isSame := func(now, saved float64) bool { return now == saved || now == float64(float32(saved)) }
	return s.State.Epoch == l.Epoch() && slices.EqualFunc(l.trainer.State().Weights, s.State.Weights, isSame)
}

// TakeWeights gives the network a saved lab's weights as if by hand, which keeps all of the run's history. It reports
// false, and changes nothing, if more than the weights would have to come back: another epoch, later epochs or a walk.
func (l *Lab) TakeWeights(s *Saved) bool {
	if s.State.Epoch != l.Epoch() || s.isRewound() || s.Focus.Walking || !s.Setup.Network.Fits(l.setup.Network) {
		return false
	}
	state := l.trainer.State().Clone()
	copy(state.Weights, s.State.Weights)
	l.restate(state)
	return true
}
