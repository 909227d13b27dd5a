package explore

import (
	"reflect"

	"github.com/chalknet/chalknet/demos"
)

// goalState is what the class has been set to reach in their own labs. Nothing is scored, so it is not stored.
type goalState struct {
	goal *demos.Goal // nil if there is none
	hint string
	// hintProse is the hint as screens draw it.
	hintProse []demos.Block
}

// followGoal takes up the goal and the hint of the lesson's scene, and reports whether they are news.
func (s *Scheduler) followGoal() bool {
	var part demos.Part
	if s.Part != nil {
		part = *s.Part
	}
	if !s.IsOpen || reflect.DeepEqual(part.Goal, s.goal) && part.Hint == s.hint {
		return false
	}
	s.goalState = goalState{part.Goal, part.Hint, demos.Prose(part.Hint, part.HasTeX)}
	s.pristine = nil
	for _, own := range s.labs {
		own.hasMetGoal = false
	}
	return true
}

// checkGoal follows each frame and command. As in homework, a goal on the test points waits until the run rests.
func (s *Scheduler) checkGoal(own *ownLab) {
	if s.goal == nil || own.hasMetGoal || s.labs[own.student] != own || s.goal.Of == demos.OnTestPoints && own.Running() {
		return
	}
	// A student's points are compared last, since that takes a pass over them all.
	own.hasMetGoal = own.Meets(s.goal) && costsAlike(own.Setup(), s.Exploration.Base.Setup) && own.hasOnly(s.sharedPoints())
}

// checkLastEpoch catches the last epoch that counts, which may fall between two frames.
func (s *Scheduler) checkLastEpoch(own *ownLab) {
	if s.goal != nil && s.goal.Epochs != nil && own.Epoch() == int(*s.goal.Epochs) {
		s.checkGoal(own)
	}
}
