package explore

import (
	"slices"

	"github.com/chalknet/chalknet/room/protocol"
)

// Attach sends a student's lab to one more of their screens.
func (s *Scheduler) Attach(student int, screen Screen) {
	s.post(func() {
		s.screens[student] = append(s.screens[student], screen)
		s.greet(student)
	})
}

// Detach takes Attach back.
func (s *Scheduler) Detach(student int, screen Screen) {
	s.post(func() {
		s.screens[student] = slices.DeleteFunc(s.screens[student], func(each Screen) bool { return each == screen })
		if len(s.screens[student]) == 0 {
			delete(s.screens, student)
		}
	})
}

// greet sends a student's screens the whole of their lab.
func (s *Scheduler) greet(student int) {
	if !s.IsOpen {
		return
	}
	own := s.labs[student]
	if own == nil && s.Exploration.Epochs > 0 {
		own = s.addLab(s.copyFor(student, nil))
	}
	if own != nil {
		s.running++
		s.checkGoal(own)
		s.shareSurface(own)
		own.Resend()
		s.send(student, s.takeLine(own, true))
		return
	}
	if s.pristine == nil {
		if s.untouched == nil {
			s.untouched = s.copyFor(0, nil)
		}
		s.shareSurface(s.untouched)
		s.untouched.Resend()
		s.pristine = s.takeLine(s.untouched, true)
	}
	s.send(student, s.pristine)
}

func (s *Scheduler) sendChange(own *ownLab) {
	s.checkGoal(own)
	s.shareSurface(own)
	s.send(own.student, s.takeLine(own, false))
}

func (s *Scheduler) send(student int, line []byte) {
	for _, screen := range s.screens[student] {
		screen.Send(0, line)
	}
}

// takeLine returns what a lab's screens have yet to see.
func (s *Scheduler) takeLine(own *ownLab, isSnapshot bool) []byte {
	change := own.TakeChange()
	for _, frame := range change.Frames {
		if len(frame.Weights) == 0 {
			frame.Weights = own.frame.Weights
		}
		own.frame, s.hasMoved = frame, true
	}
	update := &protocol.OwnUpdate{Exploration: s.Exploration.ID, Snapshot: isSnapshot, Change: change, GoalMet: own.hasMetGoal}
	if isSnapshot {
		update.Hint = s.hintProse
	}
	return protocol.PrivateLine{Own: update}.Line()
}
