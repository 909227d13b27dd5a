package classroom

import (
	"bytes"
	"cmp"
	"reflect"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/explore"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/poll"
	"github.com/chalknet/chalknet/room/protocol"
)

// outbox holds what has yet to leave the classroom, and what screens were last told.
type outbox struct {
	// isStale says that a command may have changed what takes work to find out: the class, or the list of scenes.
	isStale    bool
	hasOwnLabs bool // that the journal lacks
	bookmarks  []string
	voters     []int
	lessons    []LessonSave

	class      protocol.Class // as it was last worked out
	isNewClass bool
	display    *protocol.Display
	question   *protocol.Question
	spread     *protocol.Spread
	spreadOf   *explore.Exploration

	mustTellStaff        bool
	toldSituation        lesson.Situation
	toldLesson, toldList []byte
	toldVotesOf          *poll.Poll
}

var noSpread = &protocol.Spread{}

func (c *Classroom) refreshClass() {
	if !c.outbox.isStale {
		return
	}
	s := c.shown()
	class := protocol.Class{
		SceneID: s.ID, Heads: c.heads, Ended: c.isEnded, Locked: c.isLocked,
		Watching: s.Mode == demos.Watch, Exploring: s.Mode == demos.Explore,
		Quota: s.Rules.Quota, Colours: s.Rules.Colours, Pattern: s.Rules.Pattern, Controls: s.Rules.Controls,
	}
	if labs := c.explored().labs; labs != nil {
		class.Exploration, class.OlderCopies = labs.ID, class.Exploring && !c.lab.Resembles(labs.Base, c.removals.IsErased)
	}
	for _, plot := range c.classPlots() {
		class.PointsKept = append(class.PointsKept, plot.counted.all)
	}
	c.outbox.isNewClass = c.outbox.isNewClass || !reflect.DeepEqual(class, c.outbox.class)
	c.outbox.class, c.outbox.isStale, c.outbox.mustTellStaff = class, false, true
}

func (c *Classroom) display() protocol.Display {
	s := c.shown()
	return protocol.Display{
		Lobby: c.isLobbyShown, LogCost: c.isCostLogarithmic, Pointer: c.pointer,
		Ghost: s.Ghost, Spread: s.IsSpreadShown, Featuring: c.pickedFrom() != nil,
	}
}

// question returns nil if nothing is being asked.
func (c *Classroom) question() *protocol.Question {
	if asked := c.shown().poll; asked != nil {
		return asked.Question()
	}
	return nil
}

// spread follows the students' results only while the teacher shows them, and is emptied when the wall has other labs.
func (c *Classroom) spread() *protocol.Spread {
	switch labs := c.explored().labs; {
	case labs != c.outbox.spreadOf:
		return noSpread
	case labs != nil && labs.Spread != nil && c.shown().IsSpreadShown:
		return labs.Spread
	}
	return c.outbox.spread
}

// HasUpdate reports whether screens have anything to be told.
func (c *Classroom) HasUpdate() bool {
	c.refreshClass()
	sent := &c.outbox
	return c.lab.Changed() || sent.isNewClass || sent.display == nil || *sent.display != c.display() || sent.question != c.question() ||
		sent.spreadOf != c.explored().labs || sent.spread != c.spread() || len(sent.bookmarks) > 0
}

// TakeUpdate returns all that has changed on the screens, without a seq or a time.
func (c *Classroom) TakeUpdate() *protocol.Update {
	c.refreshClass()
	sent := &c.outbox
	update := &protocol.Update{Change: c.lab.TakeChange(), Bookmarks: sent.bookmarks}
	if sent.isNewClass {
		update.Class = new(sent.class)
	}
	if display := c.display(); sent.display == nil || *sent.display != display {
		update.Display, sent.display = &display, &display
	}
	if question := c.question(); question != sent.question {
		update.Question, sent.question = cmp.Or(question, &protocol.Question{}), question
	}
	if spread := c.spread(); spread != sent.spread {
		update.Spread, sent.spread = spread, spread
	}
	if labs := c.explored().labs; labs != sent.spreadOf && labs != nil {
		labs.Spread = nil // it may hold students who have been removed since
	}
	sent.spreadOf, sent.isNewClass, sent.bookmarks, c.labJournal.isUnsaved = c.explored().labs, false, nil, true
	return update
}

// Mail is a private line, to be sent once the batch that it came with is on disk.
type Mail struct {
	To    int // a member's number, or 0 for all who have Power
	Power protocol.Power
	Line  []byte
}

// Batch is all that goes with one entry of the journal, beside its updates.
type Batch struct {
	Record  map[string]any // it shares no memory that the classroom will change
	Exact   *nn.State      // the lab's, if the record has it
	Erased  people.Erasures
	Lessons []LessonSave
	Mail    []Mail
}

// HasUnsavedLabs reports whether students' training needs an entry, though no command or update does.
func (c *Classroom) HasUnsavedLabs() bool { return c.outbox.hasOwnLabs }

// TakeBatch must follow the last TakeUpdate with nothing between. With whole, its record needs no earlier one.
func (c *Classroom) TakeBatch(whole bool) Batch {
	b := Batch{Record: c.save(whole), Erased: c.removals.TakeUnrecorded(), Lessons: c.outbox.lessons}
	if exact, isSaved := b.Record[labFeature].(lab.Exact); isSaved {
		b.Exact = &exact.State
	}
	b.Mail = append(c.takeVoteMail(), c.takeStaffMail()...)
	c.outbox.lessons, c.outbox.hasOwnLabs = nil, false
	return b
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
	c.refreshClass()
	c.dueMove()
	sent := &c.outbox
	if !sent.mustTellStaff && sent.toldSituation == c.due.situation {
		return nil
	}
	sent.mustTellStaff, sent.toldSituation = false, c.due.situation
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
	case protocol.Guest:
		return c.listLine()
	default:
		return c.voteLine(member.Number)
	}
}
