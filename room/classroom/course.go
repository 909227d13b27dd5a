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
	// labels has what consoles call each of them.
	labels []string
	// firstShown is the scene that was on show when the lesson was taken up, from which its first scenes may carry on.
	firstShown int
}

func newPlan(l *demos.Lesson, sceneIDs []int, firstShown int) *plan {
	p := &plan{lesson: l, sceneIDs: sceneIDs, firstShown: firstShown}
	for _, part := range l.Parts {
		p.labels = append(p.labels, part.Label())
	}
	return p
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
	started := newPlan(l, ids, c.shown().ID)
	c.keepSlides(started)
	c.course = course{plan: started}
}

// current returns the scene that counts the lesson's moves: its current one, or the one on show if it has none.
func (c *Classroom) current() *scene { return cmp.Or(c.scenes.find(c.course.Place.SceneID), c.shown()) }

func (c *Classroom) situation() lesson.Situation {
	if c.course.plan == nil {
		return lesson.Situation{}
	}
	shown := c.shown()
	s := lesson.Situation{
		Scene: c.course.number(), IsAway: shown.ID != c.course.Place.SceneID,
		IsTraining: c.lab.WillStop() || c.areBallsRolling(), HasPages: c.lab.PagesLeft() > 0, IsExploring: c.current().Mode == demos.Explore,
	}
	if entered := c.scenes.find(c.course.Place.SceneID); c.course.Place.IsFinished {
		s.Done = lesson.Finished
	} else if entered != nil {
		s.Done = entered.Progress.Done
	}
	if c.assigned != nil {
		s.IsAlone, s.IsTooLate, s.WaitsFor = true, c.passesQuestion(), shown.WaitsFor
	}
	s.HasHeldOut = s.Done < lesson.Asking && c.lab.HasHeldOut()
	if asked := shown.poll; asked != nil {
		s.HasOpenVote = asked.Question().Open
		if !c.lab.Running() && !c.course.Place.IsFinished {
			s.EpochsLeft = asked.EpochsLeft(c.lab.Epoch())
		}
	}
	s.EpochsLeft = max(s.EpochsLeft, c.epochsLeftToRoll())
	if left := c.current(); left != shown && left.poll != nil && !c.course.Place.IsFinished {
		s.HasLeftWork = left.poll.Question().Open || left.poll.EpochsLeft(c.epochOf(left)) > 0
	}
	return s
}

// dueMove returns the end if there is no lesson. It is asked after every frame, so it remembers its last answer.
func (c *Classroom) dueMove() lesson.Move {
	if c.course.plan == nil {
		return lesson.Move{Kind: lesson.End}
	}
	if s := c.situation(); c.cachedMove.plan != c.course.plan || c.cachedMove.situation != s {
		c.cachedMove = cachedMove{c.course.plan, s, lesson.Next(c.course.plan.lesson, s)}
	}
	return c.cachedMove.move
}

type cachedMove struct {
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

// wordedPart returns the lesson's scene whose title and notes the lab on show should have, or nil.
func (c *Classroom) wordedPart() *demos.Part {
	if number := c.course.numberOf(c.shown().ID); number > 0 && !c.shown().HasOwnWords && c.shown().WaitsFor == 0 && c.course.plan.lesson.Parts[number-1].Problem == nil {
		return &c.course.plan.lesson.Parts[number-1]
	}
	return nil
}

// heldNotes returns the notes of the scene on show, while only the teacher may see them.
func (c *Classroom) heldNotes() string {
	if part := c.wordedPart(); part != nil && part.Question != nil && !c.shown().AreNotesDue {
		return part.Notes
	}
	return ""
}

// followLessonWords gives the lab the lesson's title and notes, through every edit and Undo. Notes that are
// held back come due when their scene has nothing left to do, unless the network is no longer the one that they describe.
func (c *Classroom) followLessonWords() {
	part, s := c.wordedPart(), c.shown()
	if part == nil {
		return
	}
	if c.heldNotes() != "" && s.ID == c.course.Place.SceneID && !c.isEnded && !c.lab.Setup().Reshaped {
		s.AreNotesDue = c.dueMove().IsLastInScene() && !c.withholdsAnswer()
	}
	if c.heldNotes() != "" {
		c.lab.Reword(part.Title, "", part.HasTeX)
	} else {
		c.lab.Reword(part.Title, part.Notes, part.HasTeX)
	}
}
