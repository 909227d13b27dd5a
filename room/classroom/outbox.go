package classroom

import (
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/explore"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/poll"
	"github.com/chalknet/chalknet/room/protocol"
)

// outbox holds what has yet to leave the classroom, and what screens were last told.
type outbox struct {
	// isStale says that a command may have changed what takes work to find out: the class, or the list of scenes.
	isStale bool
	// These need an entry, though no command or update may.
	hasOwnLabs, hasEditedLesson bool

	bookmarks []string
	closed    []protocol.Question
	voters    []int
	lessons   []LessonSave

	class           protocol.Class // as it was last worked out
	isNewClass      bool
	countedErasures int // the version that its counts of points follow
	display         *protocol.Display
	question        *protocol.Question
	slide           demos.Slide
	ink             *ink
	balls           *shownBalls
	spread          *protocol.Spread
	spreadOf        *explore.Exploration

	mustTellStaff        bool
	toldSituation        lesson.Situation
	toldLesson, toldList []byte
	toldVotesOf          *poll.Poll
}

// Batch is all that goes with one entry of the journal, beside its updates.
type Batch struct {
	Record  map[string]any // nil if there is no news; it shares no memory that the classroom will change
	Erased  people.Erasures
	Lessons []LessonSave
	// Pictures names those of a lesson that the room has just taken up, which must be kept as long as the room is.
	Pictures []string
	Mail     []Mail
}

// NeedsEntry reports whether students' training or an edit of the lesson must be saved, though no command or update need be.
func (c *Classroom) NeedsEntry() bool {
	return c.outbox.hasOwnLabs || c.outbox.hasEditedLesson || c.told.needsEntry
}

// TakeBatch must follow the last TakeUpdate with nothing between. With whole, its record needs no earlier one.
func (c *Classroom) TakeBatch(whole bool) Batch {
	b := Batch{Erased: c.removals.TakeUnrecorded(), Lessons: c.outbox.lessons, Pictures: c.unstoredPictures()}
	b.Record = c.save(whole)
	b.Mail = append(c.takeVoteMail(), c.takeStaffMail()...)
	c.outbox.lessons, c.outbox.hasOwnLabs, c.outbox.hasEditedLesson = nil, false, false
	return b
}

func (c *Classroom) unstoredPictures() []string {
	now, stored := c.course.plan, c.storedCourse.plan
	if now == nil || now == stored || c.assigned != nil { // an assignment keeps its own
		return nil
	}
	return slices.DeleteFunc(slices.Clone(now.lesson.Pictures), func(name string) bool { return stored != nil && slices.Contains(stored.lesson.Pictures, name) })
}
