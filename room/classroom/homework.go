package classroom

import (
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// Newcomer is the student that a room of their own is made for.
type Newcomer struct {
	Token string
	Seat  int // in the assignment
	Now   time.Time
}

// NewHomework returns a classroom in which one learner works through a lesson. The
// journal leaves that lesson out, since all of an assignment's rooms share it.
func NewHomework(l *demos.Lesson, student Newcomer) *Classroom {
	empty, _ := demos.Resolve(nil)
	c := begin(lab.New(empty), lesson.Rules{Quota: defaultQuota, Controls: demos.DefaultControls})
	c.people.AddOwner(protocol.Learner, student.Seat, student.Token, student.Now)
	c.assigned = l
	c.startLesson(l)
	return c
}

// NewPractice returns a classroom that holds one guest, with a scene and no lesson.
func NewPractice(scene demos.Scene, student Newcomer) *Classroom {
	c := begin(lab.New(scene), lesson.Rules{})
	c.people.AddOwner(protocol.Guest, student.Seat, student.Token, student.Now)
	return c
}

// SetTerms is called when a student's own room is loaded, and then before each event.
func (c *Classroom) SetTerms(terms protocol.Terms) { c.terms = terms }

// Progress is called for each entry of a student's own room. What it returns never changes.
func (c *Classroom) Progress() protocol.Progress {
	if c.assigned == nil {
		return protocol.Progress{}
	}
	return protocol.Progress{Scene: c.course.number(), Scenes: make([]protocol.SceneProgress, len(c.assigned.Parts))}
}

// Homework returns what a learner is told, and nil in any other room. What it returns never changes.
func (c *Classroom) Homework() *protocol.Homework {
	if c.assigned == nil {
		return nil
	}
	return &protocol.Homework{Terms: c.terms, Progress: c.Progress()}
}

var homeworkHandlers = []handler{protocol.Handle((*call).hint)}

func (c *call) hint(protocol.Hint) error { return refusal.New(refusal.NotFound, "homework.noHint") }
