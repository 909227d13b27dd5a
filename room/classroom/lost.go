package classroom

import (
	"time"

	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

var lostHandlers = []handler{protocol.Handle((*call).sayLost)}

// lostStudents knows when each student last said that they were lost. The journal keeps only its history, which names nobody.
type lostStudents struct {
	since   map[int]time.Time
	hasNews bool
	history lostHistory
}

func (c *call) sayLost(l protocol.Lost) error {
	if c.From.Role != protocol.Student {
		return refusal.New(refusal.Forbidden, "class.onlyStudentsGetLost")
	}
	if c.lost.since == nil {
		c.lost.since = map[int]time.Time{}
	}
	c.lost.since[c.From.Number], c.lost.hasNews = c.Now, true
	if l.NoLonger {
		delete(c.lost.since, c.From.Number)
	} else {
		c.lost.history.add(c.From.Number, c.Now)
	}
	return nil
}

// TakeLostLine returns the line that tells consoles how many are lost, or nil if nobody has said anything since the last.
func (c *Classroom) TakeLostLine(now time.Time) []byte {
	if !c.lost.hasNews {
		return nil
	}
	c.lost.hasNews = false
	return protocol.PrivateLine{Lost: c.countLost(now)}.Line()
}

// LostLine is for a console that connects, and is nil if nobody is lost.
func (c *Classroom) LostLine(now time.Time) []byte {
	if counts := c.countLost(now); len(counts) > 0 {
		return protocol.PrivateLine{Lost: counts}.Line()
	}
	return nil
}

// countLost returns a count for each second that has passed, so that the line is small and names nobody.
func (c *Classroom) countLost(now time.Time) []int {
	counts := []int{}
	for student, since := range c.lost.since {
		ago := max(int(now.Sub(since).Seconds()), 0)
		if ago < protocol.LostSeconds && !c.removals.IsRemoved(student) {
			counts = append(counts, make([]int, max(ago+1-len(counts), 0))...)
			counts[ago]++
		}
	}
	return counts
}
