package classroom

import (
	"cmp"

	"github.com/chalknet/chalknet/room/protocol"
)

// KeepTime runs the clocks of the vote and the balls on show, and of the voice's sign. It returns when the first of them runs out, or 0.
// The owner calls it after every change, with the room's time, and calls TimeOut when that has come.
func (c *Classroom) KeepTime(now int64) (due int64) {
	for _, at := range [...]int64{c.timeVote(now), c.timeRoll(now), c.voice.keepTime(now)} {
		due = cmp.Or(min(due, at), due, at)
	}
	return due
}

// timeVote runs the countdown of the question on show, and holds that of one that has left the screens. It returns when the vote is to close, or 0.
func (c *Classroom) timeVote(now int64) (closesAt int64) {
	asked := c.shown().poll
	if c.timed != nil && c.timed != asked {
		c.timed.Suspend(now)
	}
	if c.timed = asked; asked == nil {
		return 0
	}
	return asked.Resume(now)
}

// TimeOut takes the voice's sign down, brings the balls to rest, and closes the vote on show, if their time is up. Closing the vote counts as
// the lesson's move, as revealing by hand does, so a Next that was sent to close it is stale.
func (c *Classroom) TimeOut(now int64) {
	c.voice.timeOut(now)
	if endsAt := c.timeRoll(now); endsAt != 0 && now >= endsAt {
		c.finishRoll()
	}
	asked := c.shown().poll
	if asked == nil || !asked.HasRunOut(now) {
		return
	}
	closing := &call{Classroom: c, From: protocol.Member{Role: protocol.Teacher}}
	_ = closing.transact(func() error { // it cannot fail
		asked.TimeOut(c.removals.IsRemoved)
		return nil
	})
}
