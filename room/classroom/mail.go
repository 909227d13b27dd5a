package classroom

import (
	"bytes"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/protocol"
)

// Mail is a private line, to be sent once the batch that it came with is on disk.
type Mail struct {
	To    int // a member's number, or 0 for all who have Power
	Power protocol.Power
	Line  []byte
}

func (c *Classroom) takeVoteMail() (mail []Mail) {
	voters, asked := c.outbox.voters, c.shown().poll
	if asked != c.outbox.toldVotesOf && asked != nil { // its scene has come back, and with it everyone's vote
		voters = slices.Collect(asked.Voters())
	}
	for _, student := range voters {
		if line := c.voteLine(student); line != nil {
			mail = append(mail, Mail{To: student, Line: line})
		}
	}
	c.outbox.voters, c.outbox.toldVotesOf = nil, asked
	return mail
}

func (c *Classroom) takeStaffMail() (mail []Mail) {
	if c.assigned != nil {
		return c.takeLearnerMail()
	}
	c.refreshClass()
	sent, situation := &c.outbox, c.situation()
	if !sent.mustTellStaff && sent.toldSituation == situation {
		return nil
	}
	sent.mustTellStaff, sent.toldSituation = false, situation
	if line := c.lessonLine(); !bytes.Equal(line, sent.toldLesson) {
		sent.toldLesson = line
		if line == nil { // Undo has taken the lesson away
			line = protocol.PrivateLine{Lesson: &protocol.LessonStatus{Titles: []string{}, Kept: []string{}}}.Line()
		}
		mail = append(mail, Mail{Power: protocol.ToTeach, Line: line})
	}
	if line := c.listLine(); !bytes.Equal(line, sent.toldList) {
		mail, sent.toldList = append(mail, Mail{Power: protocol.ToDrive, Line: line}), line
	}
	return mail
}

func (c *Classroom) listLine() []byte { return protocol.PrivateLine{Scenes: c.summaries()}.Line() }

// Greeting returns the private lines that a screen needs when it connects.
func (c *Classroom) Greeting(member protocol.Member) []byte {
	switch member.Role {
	case protocol.Teacher:
		return slices.Concat(c.Tally(), c.lessonLine(), c.listLine())
	case protocol.Learner:
		return slices.Concat(c.lessonLine(), c.homeworkLine(), c.voteLine(learner))
	case protocol.Guest:
		return c.listLine()
	default:
		return c.voteLine(member.Number)
	}
}

// lessonLine tells consoles what comes next, and is nil if the room has no lesson.
func (c *Classroom) lessonLine() []byte {
	if c.course.plan == nil {
		return nil
	}
	l, due, situation := c.course.plan.lesson, c.dueMove(), c.situation()
	status := &protocol.LessonStatus{
		ID: l.ID, Titles: c.course.plan.labels, LessonPlace: *c.LessonPlace(), NextLabel: due.Label, Waits: due.Kind == lesson.Wait, Turns: due.Kind == lesson.Turn,
		Away: situation.IsAway, Kept: []string{}, Problem: c.shown().Problem,
	}
	if due.Label != nil {
		status.Next = due.Label.English
	}
	if due.Kind == lesson.Advance {
		status.Starts = status.Scene + 1
	}
	isAsItBegan := situation.Done == 0 || c.current().HasNoLab && c.current().Progress == askedAtOnce && !c.course.Place.IsFinished
	if status.Back = status.Scene; status.Back > 0 && isAsItBegan && !situation.IsAway {
		status.Back--
	}
	if c.assigned != nil { // the rest is for a teacher's eyes
		c.withholdLabels(status)
		return protocol.PrivateLine{Lesson: status}.Line()
	}
	status.ListID, status.Prose = l.ListID, demos.Prose(c.heldNotes(), c.lab.Setup().HasTeX)
	if status.Scene > 0 {
		status.Speaker = demos.Prose(l.Parts[status.Scene-1].Speaker, true)
	}
	for _, s := range c.classPlots() {
		status.Kept = append(status.Kept, s.saved.Setup.Title)
	}
	return protocol.PrivateLine{Lesson: status}.Line()
}
