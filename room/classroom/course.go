package classroom

import (
	"cmp"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// course is the room's lesson, and the place in it.
type course struct {
	plan  *plan // nil if the room has no lesson
	Place place
}

// plan ties a lesson's scenes to the room's. It never changes.
type plan struct {
	lesson *demos.Lesson
	// sceneIDs has an id for each of the lesson's scenes. The room has no such scene until it is first entered.
	sceneIDs []int
	// firstShown is the scene that was on show when the lesson was taken up, from which its first scenes may carry on.
	firstShown int
}

// place is the lesson's current scene, which stays current while some other scene is on show.
type place struct {
	SceneID int `json:"sceneId,omitempty"` // 0 before the first
	// IsFinished says that it has no moves left, whatever its own progress is.
	IsFinished bool `json:"finished,omitempty"`
}

// numberOf returns a scene's number in the lesson, from 1, or 0 if it is not one of the lesson's.
func (c course) numberOf(sceneID int) int {
	if c.plan == nil {
		return 0
	}
	return slices.Index(c.plan.sceneIDs, sceneID) + 1
}

func (c course) number() int { return c.numberOf(c.Place.SceneID) }

// ErrNoLesson refuses what needs one.
var ErrNoLesson = refusal.New(refusal.NotFound, "class.noLesson")

// Lesson returns the room's lesson.
func (c *Classroom) Lesson() (*demos.Lesson, error) {
	if c.course.plan == nil {
		return nil, ErrNoLesson
	}
	return c.course.plan.lesson, nil
}

func (c *Classroom) startLesson(l *demos.Lesson) {
	ids := make([]int, len(l.Parts))
	for k := range ids {
		ids[k] = c.scenes.newID()
	}
	c.course = course{plan: &plan{l, ids, c.shown().ID}}
}

// current returns the scene that counts the lesson's moves: its current one, or the one on show if it has none.
func (c *Classroom) current() *scene { return cmp.Or(c.scenes.find(c.course.Place.SceneID), c.shown()) }

func (c *Classroom) situation() lesson.Situation {
	shown := c.shown()
	s := lesson.Situation{
		Scene: c.course.number(), IsAway: shown.ID != c.course.Place.SceneID,
		IsTraining: c.lab.WillStop(), HasPages: c.lab.PagesLeft() > 0, IsExploring: c.current().Mode == demos.Explore,
	}
	if entered := c.scenes.find(c.course.Place.SceneID); c.course.Place.IsFinished {
		s.Done = lesson.Finished
	} else if entered != nil {
		s.Done = entered.Progress.Done
	}
	s.HasHeldOut = s.Done < lesson.Asking && c.lab.HasHeldOut()
	if shown.poll != nil {
		s.HasOpenVote = shown.poll.Question().Open
		if !c.lab.Running() && !c.course.Place.IsFinished {
			s.EpochsLeft = shown.poll.EpochsLeft(c.lab.Lab)
		}
	}
	return s
}

// dueMove returns the end if there is no lesson. It is asked after every frame, so it remembers its last answer.
func (c *Classroom) dueMove() lesson.Move {
	if c.course.plan == nil {
		return lesson.Move{Kind: lesson.End}
	}
	if s := c.situation(); c.due.plan != c.course.plan || c.due.situation != s {
		c.due = dueMove{c.course.plan, s, lesson.Next(c.course.plan.lesson, s)}
	}
	return c.due.move
}

type dueMove struct {
	plan      *plan
	situation lesson.Situation
	move      lesson.Move
}

// LessonPlace returns nil if the room has no lesson.
func (c *Classroom) LessonPlace() *protocol.LessonPlace {
	if c.course.plan == nil {
		return nil
	}
	return &protocol.LessonPlace{Scene: c.course.number(), Scenes: len(c.course.plan.sceneIDs), Move: c.current().Progress.Moves + 1}
}

// heldNotes returns the notes of the scene on show, while only the teacher may see them.
func (c *Classroom) heldNotes() string {
	if number := c.course.numberOf(c.shown().ID); number > 0 && c.shown().Progress.AreNotesHeld {
		return c.course.plan.lesson.Parts[number-1].Notes
	}
	return ""
}

// releaseNotes shows the class the notes once the scene has nothing left to do. They may be untrue of a network that has been reshaped.
func (c *Classroom) releaseNotes() {
	notes := c.heldNotes()
	if setup := c.lab.Setup(); notes != "" && !c.isEnded && !setup.Reshaped && c.dueMove().IsLastInScene() {
		c.lab.Describe(setup.Title, notes)
		c.shown().Progress.AreNotesHeld = false
	}
}

// lessonLine tells consoles what comes next, and is nil if the room has no lesson.
func (c *Classroom) lessonLine() []byte {
	if c.course.plan == nil {
		return nil
	}
	l, due := c.course.plan.lesson, c.dueMove()
	status := &protocol.LessonStatus{
		ID: l.ID, LessonPlace: *c.LessonPlace(), NextLabel: due.Label, Waits: due.Kind == lesson.Wait, Turns: due.Kind == lesson.Turn,
		Away: c.due.situation.IsAway, Kept: []string{}, Prose: demos.Prose(c.heldNotes()), Problem: c.shown().Problem,
	}
	if due.Label != nil {
		status.Next = due.Label.English
	}
	if due.Kind == lesson.Advance {
		status.Starts = status.Scene + 1
	}
	if status.Back = status.Scene; status.Back > 0 && c.due.situation.Done == 0 {
		status.Back--
	}
	for _, part := range l.Parts {
		status.Titles = append(status.Titles, part.Title)
	}
	for _, s := range c.classPlots() {
		status.Kept = append(status.Kept, s.saved.Setup.Title)
	}
	return protocol.PrivateLine{Lesson: status}.Line()
}
