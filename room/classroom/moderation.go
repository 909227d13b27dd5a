package classroom

import (
	"slices"
	"time"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

var moderationHandlers = []handler{
	protocol.Handle((*call).eraseRegion),
	protocol.Handle((*call).removeStudent),
	protocol.Handle((*call).readmit),
	protocol.Handle((*call).removeNewcomers),
}

// erase makes erasures, or takes some back. A scene that is out of view follows them when it is next shown.
func (c *Classroom) erase(change people.Erasures) {
	c.removals.Apply(change)
	c.removals.NoteErased(c.lab.LeaveOut(c.removals.IsErased))
	if len(change.ByRegion)+len(change.Authors) > 0 {
		c.lab.EndWalk() // it may be following one of them
	}
	if len(change.Authors)+len(change.RestoredAuthors) > 0 {
		c.recountVotes()
	}
}

// Only students' points go, so that a careless drag cannot cost the teacher their scene.
func (c *call) eraseRegion(e protocol.EraseRegion) error {
	up, heightOf := e.X2, func(p lab.Point) float64 { return p.X2 }
	if e.X2 == nil {
		up, heightOf = e.Y, func(p lab.Point) float64 { return p.Y }
	}
	if len(e.X1) != 2 || len(up) != 2 || e.X2 != nil && e.Y != nil {
		return refusal.New(refusal.Malformed, "class.badRegion")
	}
	between := func(x float64, ends []float64) bool { return x >= slices.Min(ends) && x <= slices.Max(ends) }
	var ids []int
	for _, point := range c.lab.Where(func(p lab.Point) bool { return p.Author > 0 && between(p.X1, e.X1) && between(heightOf(p), up) }) {
		ids = append(ids, point.ID)
	}
	if len(ids) == 0 {
		return refusal.New(refusal.NotFound, "class.emptyRegion")
	}
	c.erase(people.Erasures{ByRegion: ids})
	return nil
}

func (c *call) removeStudent(r protocol.RemoveStudent) error {
	numbers, err := c.studentsIn(r.Authors)
	if err == nil {
		c.erase(people.Erasures{Authors: numbers})
	}
	return err
}

// The students' tokens, points, votes and own labs all return.
func (c *call) readmit(r protocol.Readmit) error {
	numbers, err := c.studentsIn(r.Authors)
	if err == nil {
		c.erase(people.Erasures{RestoredAuthors: numbers})
	}
	return err
}

func (c *call) studentsIn(authors protocol.Authors) ([]int, error) {
	numbers := strictjson.Ints(authors.Several)
	if authors.One != nil {
		numbers = append(numbers, int(*authors.One))
	}
	if len(numbers) == 0 {
		return nil, refusal.New(refusal.NotFound, "class.noAuthors")
	}
	for _, number := range numbers {
		if p := c.people.Person(number); p == nil || p.Role != protocol.Student {
			return nil, refusal.New(refusal.NotFound, "class.noSuchStudent", "number", number)
		}
	}
	slices.Sort(numbers)
	return numbers, nil
}

// In a hall that shares one address, only the time tells the names of someone who has joined many times from the rest.
func (c *call) removeNewcomers(r protocol.RemoveNewcomers) error {
	if r.Seconds <= 0 {
		return refusal.New(refusal.OutOfRange, "class.badSeconds")
	}
	var numbers []int
	for p := range c.people.Students {
		// After the clock has gone back, those who came earlier seem to have joined in the future.
		if ago := c.Now.Sub(time.UnixMilli(p.Joined)).Seconds(); ago >= 0 && ago <= r.Seconds && !c.removals.IsRemoved(p.Number) {
			numbers = append(numbers, p.Number)
		}
	}
	if len(numbers) == 0 {
		return refusal.New(refusal.NotFound, "class.noNewcomers")
	}
	c.erase(people.Erasures{Authors: numbers})
	c.isLocked = true
	return nil
}

// Students lists everyone who has joined. It leaves their aliases and connections for the owner to fill in.
func (c *Classroom) Students(now time.Time) protocol.StudentList {
	list := protocol.StudentList{Students: []protocol.StudentRow{}, Erased: c.removals.RecentlyErased(), LastRemoval: c.removals.LastRemoval()}
	for p := range c.people.Students {
		row := protocol.StudentRow{Author: p.Number, JoinedAgo: max(now.UnixMilli()-p.Joined, 0), Removed: c.removals.IsRemoved(p.Number), Learner: p.IsLearner}
		list.Students = append(list.Students, row)
	}
	return list
}
