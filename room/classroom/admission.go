package classroom

import (
	"time"

	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// AddStudent gives a newcomer a seat.
func (c *Classroom) AddStudent(token string, now time.Time) (*people.Person, error) {
	switch {
	case c.IsPrivate():
		return nil, errPrivate
	case c.isEnded:
		return nil, ErrEnded
	case c.isLocked:
		return nil, refusal.New(refusal.Locked, "room.locked")
	case c.people.Len()-len(c.removals.Erased().Authors) < protocol.MaxPeople:
		return c.people.Add(protocol.Student, token, now), nil
	}
	if recycled := c.people.Recycle(token, now, c.removals.Erased()); recycled != nil {
		return recycled, nil
	}
	return nil, refusal.New(refusal.Full, "room.full", "most", protocol.MaxPeople)
}

// AddTeacher makes a token a teacher's.
func (c *Classroom) AddTeacher(token string, era int, now time.Time) (*people.Person, error) {
	if c.IsPrivate() {
		return nil, errPrivate
	}
	return c.people.AddTeacher(token, era, now), nil
}

var errPrivate = refusal.New(refusal.Forbidden, "room.private")

// IsPrivate reports whether this is a fork or a student's own room.
func (c *Classroom) IsPrivate() bool { return c.people.Person(1).Role != protocol.Teacher }

// CheckPresent refuses a student who has been removed.
func (c *Classroom) CheckPresent(member protocol.Member) error {
	if c.removals.IsRemoved(member.Number) {
		return refusal.New(refusal.Removed, "room.removed", "alias", people.Alias(c.id, member))
	}
	return nil
}
