package classroom

import (
	"context"
	"time"

	"github.com/chalknet/chalknet/room/explore"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/workspace"
)

// Request is a command with its circumstances.
type Request struct {
	From    protocol.Member
	Command protocol.Command
	Now     time.Time
	// HasLMS says that the room is in a course from an LMS.
	HasLMS bool
	// PickLab fetches a student's live lab. A Job calls it, and so it may wait.
	PickLab func(context.Context, protocol.ShowLab) (*lab.Saved, error)
}

// Result is what an accepted command leaves for the classroom's owner.
type Result struct {
	Point int // the id of the point that it added
	Job   Job
	// OwnLab is set if the command is for the sender's lab in that exploration, and has yet to be applied there.
	OwnLab *explore.Exploration
}

// Job is the heavy part of a command, and may run on any goroutine. It returns the rest of the
// command, which the owner must run before any other command but a student's.
type Job func(ctx context.Context) (finish func() error)

// call is one command under way.
type call struct {
	*Classroom
	Request
	handlers protocol.Handlers[*call] // a field, since handlers run other commands
	result   Result

	isUndoable bool
	labUndo    *workspace.Undo
	erasedUndo people.Erasures
	// isMoveCounted is set by the commands that keep the lesson's count of moves themselves.
	isMoveCounted bool
}

type handler = protocol.Handler[*call]

// handlerLists has the commands that are more than the lab's own.
var handlerLists = [][]handler{
	pointHandlers, sceneHandlers, undoHandlers, classHandlers, moderationHandlers, questionHandlers, exploreHandlers, lessonHandlers,
	penHandlers, lostHandlers, voiceHandlers, ballHandlers, rollHandlers,
}

var handlers = protocol.Collect(handlerLists...)

// ErrEnded refuses whatever comes after the end of the class.
var ErrEnded = refusal.New(refusal.Ended, "room.ended")

var errOtherScene = refusal.New(refusal.Stale, "class.otherScene")

// Apply carries out a command that protocol.Decode has allowed. A refusal changes nothing.
func (c *Classroom) Apply(request Request) (Result, error) {
	result, err := c.apply(request)
	if err == nil {
		c.participation.note(request)
	}
	return result, err
}

func (c *Classroom) apply(request Request) (Result, error) {
	head := request.Command.Head()
	_, reopens := request.Command.(protocol.Reopen)
	switch err := c.CheckPresent(request.From); {
	case err != nil:
		return Result{}, err
	case c.isEnded && !reopens:
		return Result{}, ErrEnded
	case head.InScene != 0 && int(head.InScene) != c.shown().ID:
		return Result{}, errOtherScene
	case head.Own:
		return c.allowOwn(request.Command)
	}
	current := &call{Classroom: c, Request: request, handlers: handlers}
	change := func() error { return current.run(request.Command) }
	if c.assigned != nil {
		current.handlers, change = homeworkHandlers, current.runForLearner
	}
	if err := current.transact(change); err != nil {
		return Result{}, err
	}
	current.refetchResults()
	if job := current.result.Job; job != nil {
		current.result.Job = func(ctx context.Context) func() error {
			finish := job(ctx)
			return func() error { return current.transact(finish) }
		}
	}
	return current.result, nil
}

func (c *call) run(command protocol.Command) error {
	if handle := c.handlers.For(command); handle != nil {
		return handle(c, command)
	}
	return c.runInLab(command)
}

func (c *call) runInLab(command protocol.Command) error {
	if err := c.needLab(); err != nil {
		return err
	}
	author := 0
	if c.From.Role == protocol.Student || c.From.Role == protocol.Learner {
		author = c.From.Number
	}
	outcome, err := c.lab.Apply(command, author)
	if err != nil {
		return err
	}
	c.result.Point, c.labUndo, c.isUndoable = outcome.Point, outcome.Undo, outcome.Undo != nil
	if outcome.WantsScreen {
		// In homework the results stay, so that the student sees where each run lands among them.
		c.isLobbyShown, c.shown().IsSpreadShown = false, c.assigned != nil && c.shown().IsSpreadShown
	}
	if outcome.Job != nil {
		c.result.Job = func(ctx context.Context) func() error {
			finish, err := outcome.Job(ctx)
			return func() error {
				if err == nil {
					finish()
				}
				return err
			}
		}
	}
	return nil
}

// transact makes a change with all its consequences. It compares the classroom before and after, so
// that Undo restores everything that an undoable command changed, whichever feature changed it.
func (c *call) transact(change func() error) error {
	if c.assigned != nil {
		return c.transactAlone(change)
	}
	if c.From.Role == protocol.Student {
		err := change()
		if err == nil {
			c.shown().studentCommands++
			c.Settle()
		}
		return err
	}
	before, due := c.outline(), c.dueMove()
	if err := change(); err != nil {
		return err
	}
	c.Settle()
	if !c.isMoveCounted {
		c.countMoveByHand(before, due)
	}
	if c.isUndoable {
		c.history.Record(c.lab, undoStep{Lab: c.labUndo, Context: c.changesSince(before, c.erasedUndo)}, c.Now)
		c.noteCopies()
	}
	c.outbox.isStale = true
	return nil
}
