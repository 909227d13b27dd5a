package classroom

import (
	"context"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// next makes the move that is due. One that is refused twice in a row is skipped, so that a clicker can always go on.
func (c *call) next(expected protocol.Next) error {
	at, move := c.LessonPlace(), c.dueMove()
	switch {
	case at == nil:
		return ErrNoLesson
	case expected.Scene != nil && int(*expected.Scene) != at.Scene, expected.Move != nil && int(*expected.Move) != at.Move:
		return refusal.New(refusal.Stale, "class.otherMove")
	case move.Kind == lesson.End:
		return refusal.New(refusal.NotFound, "class.endOfLesson")
	case move.Kind == lesson.Wait:
		return refusal.New(refusal.Closed, "class.stillTraining")
	case move.Kind == lesson.Answer:
		return refusal.New(refusal.Closed, "homework.nextNeedsAnswer")
	}
	pressed := press{move: move, at: *at, in: c.current(), isSecond: c.refusedMove == *at}
	err := c.checkMove(pressed)
	switch {
	case err != nil:
	case move.Kind == lesson.Advance && c.isUntouchedCopy(at.Scene+1):
		err = c.beginUnderInk(at.Scene+1, nil) // it was entered too early, and must carry on from what has been done since
	default:
		err = c.run(move.Command)
	}
	job := c.result.Job
	if job == nil {
		return c.finishMove(pressed, err)
	}
	c.result.Job = func(ctx context.Context) func() error {
		finish := job(ctx)
		return func() error { return c.finishMove(pressed, finish()) }
	}
	return nil
}

// press is one press of Next.
type press struct {
	move     lesson.Move
	at       protocol.LessonPlace
	in       *scene
	isSecond bool // the same move has just been refused
}

// checkMove refuses what a teacher may do by hand, but would not want a clicker to do unseen.
func (c *call) checkMove(p press) error {
	if ask, isAsk := p.move.Command.(protocol.Ask); isAsk && ask.IsAboutNetwork() && c.lab.Count() == 0 {
		return refusal.New(refusal.NoPoints, "class.nothingToAskAbout")
	}
	if p.move.Kind != lesson.Advance || p.isSecond || c.assigned != nil || c.scenes.find(c.course.plan.sceneIDs[p.at.Scene]) != nil {
		return nil
	}
	if part := c.course.plan.lesson.Parts[p.at.Scene]; part.Scene == nil && part.Problem == nil && part.Settings.Controls() != 0 {
		return c.labBefore(p.at.Scene + 1).Configure(part.Settings) // they may not suit the class's points
	}
	return nil
}

func (c *call) finishMove(p press, err error) error {
	if refused := refusal.From(err); refused != nil && !p.move.IsOptional {
		if !p.isSecond {
			c.refusedMove = p.at
			return refusal.New(refused.Code, "class.pressAgainToSkip", "cause", refused)
		}
		c.skipMove(p)
	}
	c.refusedMove, c.isMoveCounted = protocol.LessonPlace{}, true
	if p.move.Kind != lesson.Advance { // a scene that is left stays at the move that leaves it
		p.in.Progress.Moves++
		p.in.Progress.Done = max(p.in.Progress.Done, p.move.Stage)
	}
	return nil
}

func (c *call) skipMove(p press) {
	switch _, showsLab := p.move.Command.(protocol.ShowLab); {
	case c.assigned != nil:
		c.mark(func(work *sceneWork) { work.IsStuck = c.part().Question != nil })
	case showsLab:
		c.setMode(demos.Watch)
	case p.move.Kind == lesson.Advance:
		c.course.Place = place{c.course.plan.sceneIDs[p.at.Scene], true}
	case p.move.Kind == lesson.Return || p.move.Kind == lesson.Resume:
		c.course.Place.IsFinished = true
	}
}

// countMoveByHand makes a Next stale if another command has done what it was sent to do, such as revealing the votes.
func (c *call) countMoveByHand(before outline, wasDue lesson.Move) {
	due := c.dueMove()
	isSame := due.Kind == wasDue.Kind && due.Stage == wasDue.Stage
	if !isSame && due.Kind != lesson.Wait && wasDue.Kind != lesson.Wait && before.shown == c.shown() && before.course == c.course {
		c.current().Progress.Moves++
	}
}
