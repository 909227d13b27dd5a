package classroom

import (
	"math"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/protocol"
)

// shortcut is something that a learner has done which would go round a scene's goal.
type shortcut string

const (
	otherPoints  shortcut = "points"
	otherMeasure shortcut = "measure"
	// Weights that are set by hand could be those of a longer run, with its epochs forgotten.
	weightsByHand shortcut = "hand"
)

// goal returns that of a learner's scene, or nil.
func (c *Classroom) goal() *demos.Goal {
	if c.shown().HasNoLab {
		return nil
	}
	return c.part().Goal
}

func (c *Classroom) isPastGoal() bool {
	goal := c.goal()
	return goal != nil && c.lab.IsPast(goal)
}

// followEpoch leaves a goal on the test points until the run rests, since even a run that overfits passes through good weights.
func (c *Classroom) followEpoch() {
	if goal := c.goal(); goal != nil && goal.Of == demos.OnTestPoints {
		c.awaitsRest = c.shown()
	} else {
		c.checkGoal()
	}
}

func (c *Classroom) checkGoalAtRest() {
	if c.lab.Running() {
		return
	}
	if c.awaitsRest == c.shown() {
		c.checkGoal()
	}
	c.awaitsRest = nil
}

// checkGoal follows only training, and changes by hand to what the network says. So a goal is never met by arriving.
func (c *Classroom) checkGoal() {
	goal := c.goal()
	if goal != nil && c.workHere().Goal == "" && !c.terms.Closed && c.shown().Shortcut == "" && c.lab.Meets(goal) {
		c.mark(func(work *sceneWork) { work.Goal = protocol.Right })
	}
}

// followCommand looks at what an accepted command has done to the goal. It must come before the next epoch.
func (c *Classroom) followCommand(command protocol.Command) {
	goal, s := c.goal(), c.shown()
	if goal == nil {
		return
	}
	used := protocol.ControlsOf(command)
	if s.Shortcut == "" || s.Shortcut == weightsByHand {
		switch found := c.shortcutOf(goal, command); {
		case found != "":
			s.Shortcut = found
		case used == demos.ResetControl:
			s.Shortcut = ""
		}
	}
	if used&(demos.HandControl|demos.ThresholdControl|demos.ActivationControl) != 0 {
		c.checkGoal()
	}
}

func (c *Classroom) shortcutOf(goal *demos.Goal, command protocol.Command) shortcut {
	number, used := c.course.number(), protocol.ControlsOf(command)
	began, now := c.startOf(number).Setup, c.lab.Setup()
	controls, _ := lesson.HomeworkControls(c.assigned, number)
	_, generates := command.(protocol.Generate)
	switch {
	case generates || used&(demos.PointsControl|demos.HeldOutControl) != 0:
		return otherPoints
	case now.Network.Output != began.Network.Output || now.Network.Outputs != began.Network.Outputs,
		goal.Cost != nil && (now.Training.Loss != began.Training.Loss || now.Training.Reduction != began.Training.Reduction),
		goal.Share != nil && now.Network.Cutoff() != began.Network.Cutoff() && controls&demos.ThresholdControl == 0:
		return otherMeasure
	case used&demos.HandControl != 0 && goal.Epochs != nil && controls&(demos.TrainControl|demos.StepControl) != 0:
		return weightsByHand
	}
	return ""
}

func (c *Classroom) goalStatus() *protocol.GoalStatus {
	goal := c.goal()
	if goal == nil {
		return nil
	}
	status := &protocol.GoalStatus{Goal: *goal, Met: c.workHere().Goal == protocol.Right}
	if !c.lab.Running() {
		score := c.lab.GoalScore(goal)
		status.Now = &protocol.GoalMeasure{Cost: score.Cost, Correct: score.Correct, Total: score.Total, Epoch: c.lab.Epoch(), Neurons: c.lab.HiddenNeurons()}
		if math.IsNaN(score.Cost) || math.IsInf(score.Cost, 0) { // JSON has no such numbers
			status.Now = nil
		}
	}
	if !status.Met {
		status.Obstacle, status.NeedsAfresh = c.obstacleTo(goal)
	}
	return status
}

func (c *Classroom) obstacleTo(goal *demos.Goal) (_ *i18n.Message, needsAfresh bool) {
	controls, _ := lesson.HomeworkControls(c.assigned, c.course.number())
	mayReset := controls.Allow(demos.ResetControl)
	switch taken := c.shown().Shortcut; {
	case c.terms.Closed:
		return i18n.New("homework.goalClosed"), false
	case taken == otherPoints:
		return i18n.New("homework.goalOtherPoints"), true
	case taken == otherMeasure:
		return i18n.New("homework.goalOtherMeasure"), true
	case taken == weightsByHand:
		return i18n.New("homework.goalByHand"), !mayReset
	case c.lab.IsTooLargeFor(goal):
		return i18n.New("homework.goalTooManyNeurons", "count", c.lab.HiddenNeurons(), "most", int(*goal.Neurons)), false
	case c.isPastGoal() && c.lab.Epoch() == c.shown().FirstEpoch && !c.lab.Running():
		// The lesson's own run is on show, and the student has yet to try.
	case c.isPastGoal() && mayReset:
		return i18n.New("homework.goalPastEpochs", "epoch", int(*goal.Epochs)), false
	case c.isPastGoal():
		return i18n.New("homework.goalPastEpochsAfresh", "epoch", int(*goal.Epochs)), true
	}
	return nil, false
}
