package classroom

import (
	"bytes"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/crowd"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/protocol"
)

// learner is the number of the one member of a room for homework, and so the author of their points.
const learner = crowd.Learner

// Newcomer is the student that a room of their own is made for.
type Newcomer struct {
	Token string
	Seat  int // in the assignment
	Now   time.Time
}

// NewHomework returns a classroom in which one learner works through a lesson, standing in its first scene.
// The journal leaves that lesson out, since all of an assignment's rooms share it.
func NewHomework(l *demos.Lesson, student Newcomer) *Classroom {
	c := begin(emptyLab().Open(0), homeworkRules)
	c.people.AddOwner(protocol.Learner, student.Seat, student.Token, student.Now)
	c.assign(l)
	c.useLab(c.lab.Lab) // now that it has goals to watch for
	before := c.shown()
	c.startLesson(l)
	c.asLearner().enter(1, false)
	c.scenes.remove(before)
	c.Settle()
	return c
}

func (c *Classroom) assign(l *demos.Lesson) {
	if l != nil {
		c.assigned, c.syllabus, c.work.scenes = l, syllabusOf(l), make([]sceneWork, len(l.Parts))
	}
}

// NewPractice returns a classroom that holds one guest, with a scene and no lesson.
func NewPractice(scene demos.Scene, student Newcomer) *Classroom {
	c := begin(lab.New(scene), lesson.Rules{})
	c.people.AddOwner(protocol.Guest, student.Seat, student.Token, student.Now)
	return c
}

// SetTerms is called when a student's own room is loaded, and then before each event.
func (c *Classroom) SetTerms(terms protocol.Terms) {
	was, isLoading := c.terms, !c.told.hasTerms
	c.terms, c.told.hasTerms = terms, true
	if c.assigned == nil || !isLoading && was.Title == terms.Title && was.Closed == terms.Closed && was.Closes.Equal(terms.Closes) {
		return
	}
	if c.shown().WaitsFor != 0 {
		c.asLearner().enter(c.course.number(), false)
	}
	c.noteFinish()
	c.forgetStatus()
	c.Settle()
	// A screen that connects is told anyway, so merely loading a room writes nothing.
	c.told.needsEntry = !isLoading
}

// Progress is called for each entry of a student's own room. What it returns never changes.
func (c *Classroom) Progress() protocol.Progress {
	if c.assigned == nil {
		return protocol.Progress{}
	}
	return c.Homework().Progress
}

// toldHomework is what a learner's screens know, and what that was worked out from.
type toldHomework struct {
	status, sent *protocol.Homework // status is nil once it is out of date
	sentLine     []byte
	from         statusSource

	hasTerms, needsEntry bool
}

// statusSource has what training can change in a learner's status. Commands and marks say for themselves that they have.
type statusSource struct{ isRunning, awaitsNetwork, isPastGoal bool }

func (c *Classroom) forgetStatus() { c.told.status, c.outbox.isStale = nil, true }

// Homework returns what a learner is told, and nil in any other room. What it returns never changes.
func (c *Classroom) Homework() *protocol.Homework {
	if c.assigned == nil || c.told.status != nil {
		return c.told.status
	}
	part := c.part()
	status := &protocol.Homework{
		Terms: c.terms, Progress: c.countProgress(), Worth: c.syllabus.worth, Goals: c.syllabus.goals, Left: c.scenesLeft(), Allowed: c.allowed(),
		Goal: c.goalStatus(), HasHint: part.Hint != "" && c.shown().WaitsFor == 0,
	}
	if status.Finished || c.terms.Closed {
		status.CompletionCode = c.people.Person(learner).CompletionCode()
	}
	if status.HasHint && c.workHere().Hinted {
		status.Hint, status.HintProse = part.Hint, c.syllabus.hints[c.course.number()-1]()
	}
	c.told.status = status
	return status
}

// part returns the lesson's scene that a learner is in.
func (c *Classroom) part() *demos.Part { return &c.assigned.Parts[c.course.number()-1] }

// settleHomework is a learner's part of Settle, which follows every frame.
func (c *Classroom) settleHomework() {
	c.gradeVote()
	c.checkGoalAtRest()
	c.lab.ForgetFarPast() // a learner cannot rewind
	if from := (statusSource{c.lab.Running(), c.awaitsNetwork(), c.isPastGoal()}); from != c.told.from {
		c.told.from = from
		c.forgetStatus()
	}
}

func (c *Classroom) homeworkLine() []byte { return protocol.PrivateLine{Homework: c.Homework()}.Line() }

// takeLearnerMail takes the place of the staff's.
func (c *Classroom) takeLearnerMail() (mail []Mail) {
	sent, situation := &c.outbox, c.situation()
	if c.told.needsEntry = false; c.told.sent == c.Homework() && sent.toldSituation == situation {
		return nil
	}
	c.told.sent, sent.toldSituation = c.Homework(), situation
	if line := c.lessonLine(); !bytes.Equal(line, sent.toldLesson) {
		mail, sent.toldLesson = append(mail, Mail{To: learner, Line: line}), line
	}
	if line := c.homeworkLine(); !bytes.Equal(line, c.told.sentLine) {
		mail, c.told.sentLine = append(mail, Mail{To: learner, Line: line}), line
	}
	return mail
}
