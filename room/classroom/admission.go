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

var errLearnersOnly = refusal.New(refusal.LearnersOnly, "room.learnersOnly")

// CheckLaunched refuses a student who is no learner, while the room admits only those. After the class
// nothing is left to vote on, so all who had a seat get their recap.
func (c *Classroom) CheckLaunched(isLearner bool) error {
	if c.AdmitsOnlyLearners() && !isLearner {
		return errLearnersOnly
	}
	return nil
}

// AdmitsOnlyLearners reports whether the rule is on, and the class has not ended.
func (c *Classroom) AdmitsOnlyLearners() bool { return c.isLearnersOnly && !c.isEnded }

// setLearnersOnly takes the others' votes out of the rounds that are open, or someone who came back by the
// LMS would count twice. What the class has been shown stays as it was.
func (c *call) setLearnersOnly(isOn bool) error {
	if isOn && !c.HasLMS {
		return refusal.New(refusal.Forbidden, "class.noLms")
	}
	c.isLearnersOnly = isOn
	for _, s := range c.scenes.all {
		if isOn && s.poll != nil {
			s.poll.Withdraw(func(student int) bool { return !c.people.Person(student).IsLearner }, c.removals.IsRemoved)
		}
	}
	return nil
}

// CheckPresent refuses a student who has been removed, or whom the room does not admit just now.
func (c *Classroom) CheckPresent(member protocol.Member) error {
	if c.removals.IsRemoved(member.Number) {
		return refusal.New(refusal.Removed, "room.removed", "alias", people.Alias(c.id, member))
	}
	if c.isLearnersOnly && member.Role == protocol.Student {
		return c.CheckLaunched(c.people.Person(member.Number).IsLearner)
	}
	return nil
}
