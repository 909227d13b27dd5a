package classroom

import (
	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

var lessonHandlers = []handler{
	protocol.Handle((*call).loadLesson),
	protocol.Handle((*call).editLesson),
	protocol.Handle((*call).goToScene),
	protocol.Handle((*call).next),
}

// LessonSave puts a lesson on the teacher's list. A lesson's id is its hash, so two rooms
// that edit one lesson each keep their own version, and neither overwrites the other's.
type LessonSave struct {
	*demos.Lesson
	Replaces string
}

// The scenes of an earlier lesson stay in the list.
func (c *call) loadLesson(l protocol.LoadLesson) error {
	if err := c.makeRoom(); err != nil {
		return err
	}
	c.startLesson(l.Resolved)
	c.shown().Progress, c.isUndoable = progress{}, true
	c.saveToList(l.LessonFile, "")
	return nil
}

func (c *call) saveToList(file protocol.LessonFile, replaces string) {
	if !file.IsBuiltIn && file.Resolved.ID != replaces {
		c.outbox.lessons = append(c.outbox.lessons, LessonSave{file.Resolved, replaces})
	}
}

func (c *call) editLesson(e protocol.EditLesson) error {
	old := c.course.plan
	switch {
	case old == nil:
		return ErrNoLesson
	case e.Base != "" && e.Base != old.lesson.ID:
		return refusal.New(refusal.Closed, "class.lessonChanged")
	}
	current := c.course.number()
	number := min(max(int(protocol.ValueOr(e.Scene, strictjson.Whole(current))), 0), len(e.Resolved.Parts))
	if e.Finished {
		current = 0 // the place moves to another scene
	}
	edited := &plan{e.Resolved, make([]int, len(e.Resolved.Parts)), old.firstShown}
	for k, was := range lesson.Match(old.lesson, edited.lesson, current, number) {
		if was == 0 {
			edited.sceneIDs[k] = c.scenes.newID()
			continue
		}
		edited.sceneIDs[k] = old.sceneIDs[was-1]
		c.reword(c.scenes.find(edited.sceneIDs[k]), old.lesson.Parts[was-1], edited.lesson.Parts[k])
	}
	isFinished := e.Finished || c.course.Place.IsFinished
	c.course = course{plan: edited}
	if number > 0 {
		c.course.Place = place{edited.sceneIDs[number-1], isFinished}
	}
	c.saveToList(e.LessonFile, old.lesson.ID)
	return nil
}

// reword carries an edit of a title or of notes over to a scene, if it has been entered and still has the old ones.
func (c *call) reword(s *scene, before, after demos.Part) {
	if s == nil || before.Title == after.Title && before.Notes == after.Notes {
		return
	}
	c.editLab(s, func(l *lab.Lab) {
		switch setup := l.Setup(); {
		case setup.Title != before.Title:
		case s.Progress.AreNotesHeld:
			l.Describe(after.Title, "")
		default:
			l.Describe(after.Title, after.Notes)
		}
	})
}

func (c *call) goToScene(g protocol.GoToScene) error {
	if c.course.plan == nil {
		return ErrNoLesson
	}
	number, count := int(*g.Scene), len(c.course.plan.sceneIDs)
	if number < 1 || number > count {
		return refusal.New(refusal.OutOfRange, "class.noSuchLessonScene", "count", count, "number", number)
	}
	if entered := c.scenes.find(c.course.plan.sceneIDs[number-1]); entered != nil && !g.Afresh {
		c.goTo(entered)
		return nil
	}
	s, err := c.beginScene(number)
	if err != nil {
		return err
	}
	c.goTo(s)
	c.setMode(*c.course.plan.lesson.Parts[number-1].Mode)
	return nil
}
