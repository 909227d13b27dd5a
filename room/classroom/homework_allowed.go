package classroom

import (
	"cmp"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// allowed works out what a learner may do now. It is the one place that decides, for the page and for each command.
func (c *Classroom) allowed() protocol.Allowed {
	s, part, number := c.shown(), c.part(), c.course.number()
	allowed := protocol.Allowed{WaitsFor: s.WaitsFor, MustAnswer: c.dueMove().Kind == lesson.Answer}
	if s.WaitsFor != 0 {
		allowed.Locked = i18n.New("homework.waitsForQuestion", "number", s.WaitsFor)
	}
	if s.HasNoLab {
		return allowed
	}
	isForNetwork := part.Question != nil && part.Question.IsAboutNetwork()
	allowed.Locked = c.questionLock()
	// Points of one's own would change the network's answer, or what a goal asks.
	if s.Mode == demos.Contribute && (c.wantsBalls() || part.Goal == nil && (allowed.Locked == nil || !isForNetwork)) {
		allowed.Adds = cmp.Or(s.Rules.Task, demos.PointsTask)
	}
	if allowed.Locked != nil {
		return allowed
	}
	controls, isForUse := lesson.HomeworkControls(c.assigned, number)
	switch other := c.firstUnanswered(c.syllabus.FoundBy[number-1]); {
	case isForUse:
		allowed.Controls, allowed.Views = controls, true
	case other != 0:
		allowed.Locked = i18n.New("homework.wouldGiveAway", "number", other)
	case c.hasMadeMoves():
		allowed.Controls, allowed.Views, allowed.Optional = lesson.ReplayControls, true, true
	default:
		allowed.Views = true
	}
	return allowed
}

func (c *Classroom) hasActed() bool {
	return c.part().Action == "" || c.shown().Progress.Done >= lesson.Acting
}

// hasMadeMoves reports whether a learner's scene has no question or action still to come.
func (c *Classroom) hasMadeMoves() bool {
	return c.passesQuestion() || c.hasActed() && !c.isUnanswered(c.course.number())
}

// questionLock says why the scene's own question keeps its lab as it is, and is nil if it does not.
func (c *Classroom) questionLock() *i18n.Message {
	switch part := c.part(); {
	case c.withholdsAnswer() && c.terms.Closed:
		return i18n.New("homework.closedUnanswered")
	case c.withholdsAnswer():
		return i18n.New("homework.answerFirst")
	case part.Question != nil && part.Question.IsAboutNetwork() && (!c.hasActed() || c.awaitsNetwork()):
		return i18n.New("homework.networkAnswersFirst")
	}
	return nil
}

// withholdsAnswer reports whether a learner is in a scene whose graded question they have not answered.
func (c *Classroom) withholdsAnswer() bool {
	return c.assigned != nil && c.part().HasGradedQuestion() && c.isUnanswered(c.course.number())
}

// passesQuestion reports whether it is too late to answer the question of a learner's scene.
func (c *Classroom) passesQuestion() bool { return c.terms.Closed && c.isUnanswered(c.course.number()) }

// firstUnanswered returns the first of some scenes whose answer must still be kept from the learner elsewhere, or 0.
// After the closing date nothing could open those other scenes again, so they are left open.
func (c *Classroom) firstUnanswered(numbers []int) int {
	for _, number := range numbers {
		if !c.terms.Closed && c.isUnanswered(number) {
			return number
		}
	}
	return 0
}

// checkAllowed refuses a command of a learner's that their scene does not take now.
func (c *Classroom) checkAllowed(command protocol.Command) error {
	allowed := c.Homework().Allowed
	if c.takes(command, allowed) {
		return nil
	}
	switch _, isForUse := lesson.HomeworkControls(c.assigned, c.course.number()); {
	case allowed.Locked != nil:
		return refusal.New(refusal.Forbidden, "homework.notNow", "cause", allowed.Locked)
	case c.shown().HasNoLab:
		return errNoLab
	case !isForUse && !c.hasMadeMoves() && lesson.ReplayControls.Allow(protocol.ControlsOf(command)):
		return refusal.New(refusal.Forbidden, "homework.nextFirst")
	}
	return refusal.New(refusal.Forbidden, "homework.controlIsOff")
}

func (c *Classroom) takes(command protocol.Command, allowed protocol.Allowed) bool {
	switch command := command.(type) {
	case protocol.Next, protocol.GoToScene, protocol.Vote, protocol.Hint, protocol.Pause, protocol.Turn, protocol.EndWalk:
		return true
	case protocol.Show:
		return allowed.Views || c.hasActed()
	case protocol.DropBall:
		return allowed.Adds == demos.BallsTask
	case protocol.AddPoint, protocol.EditPoint, protocol.DeletePoint:
		return allowed.Adds != "" && allowed.Adds != demos.BallsTask || allowed.Controls.Allow(demos.PointsControl)
	case protocol.SetFocus:
		// A view that the lesson has opened can always be left, and opened again.
		view := protocol.ValueOr(command.View, demos.NetworkView)
		return allowed.Views || view == demos.NetworkView || view == c.startOf(c.course.number()).Focus.View || view == c.part().Action && c.hasActed()
	}
	return allowed.Views && allowed.Controls.Allow(protocol.ControlsOf(command))
}

// withholdLabels leaves unnamed the scenes that are called after their slide, if that is unseen and may discuss an unanswered question.
func (c *Classroom) withholdLabels(status *protocol.LessonStatus) {
	status.Titles = slices.Clone(status.Titles)
	followsSecret := false
	for k := range c.assigned.Parts {
		part := &c.assigned.Parts[k]
		if followsSecret && part.Title == "" && !c.work.scenes[k].Seen {
			if status.Titles[k] = ""; status.Starts == k+1 {
				status.NextLabel = i18n.New("move.scene", "number", k+1)
				status.Next = status.NextLabel.English
			}
		}
		followsSecret = followsSecret || part.HasGradedQuestion() && c.firstUnanswered([]int{k + 1}) != 0
	}
}
