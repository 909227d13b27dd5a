package classroom

import "github.com/chalknet/chalknet/room/protocol"

// KeepTime runs the countdown of the question on show, and holds that of one that has left the screens. It returns when
// the vote is to close, or 0. The owner calls it after every change, with the room's time, and calls TimeOut when that has come.
func (c *Classroom) KeepTime(now int64) (closesAt int64) {
	asked := c.shown().poll
	if c.timed != nil && c.timed != asked {
		c.timed.Suspend(now)
	}
	if c.timed = asked; asked == nil {
		return 0
	}
	return asked.Resume(now)
}

// TimeOut closes the vote on show if its countdown has run out. That counts as
// the lesson's move, as revealing by hand does, so a Next that was sent to close it is stale.
func (c *Classroom) TimeOut(now int64) {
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
