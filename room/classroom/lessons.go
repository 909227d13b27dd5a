package classroom

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/chalknet/chalknet/demos"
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

// LessonSave puts a lesson on the teacher's list, in place of the revision that it Replaces. If the list no longer
// has that revision, the lesson is added to it, so that of two rooms that edit one lesson neither overwrites the other's work.
type LessonSave struct {
	*demos.Lesson
	Replaces string
}

// errAssistantsLesson refuses whatever would write to the teacher's list.
var errAssistantsLesson = refusal.New(refusal.Forbidden, "class.assistantsLesson")

// The scenes of an earlier lesson stay in the list.
func (c *call) loadLesson(l protocol.LoadLesson) error {
	if c.From.Assistant > 0 && !l.IsBuiltIn {
		return errAssistantsLesson
	}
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
	case c.From.Assistant > 0:
		return errAssistantsLesson
	case e.Mistake != nil && (old == nil || !hasOnlyMistakesOf(old.lesson, e.Resolved)):
		return e.Mistake
	case old == nil:
		return ErrNoLesson
	case e.Base != "" && e.Base != old.lesson.ID:
		return refusal.New(refusal.Closed, "class.lessonChanged")
	}
	current, movedTo := c.course.number(), min(max(int(protocol.ValueOr(e.Scene, 0)), 0), len(e.Resolved.Parts))
	matched := lesson.Match(old.lesson, e.Resolved, current, movedTo)
	if e.Finished && e.Scene != nil { // the current scene has not moved there: the place has
		matched = lesson.Match(old.lesson, e.Resolved, 0, 0)
	}
	if e.Scene == nil && current > 0 {
		movedTo = cmp.Or(slices.Index(matched, current)+1, min(current, len(matched)))
	}
	if !e.IsBuiltIn && !slices.Contains(demos.LessonNames, old.lesson.ListID) {
		e.Resolved.ListID = old.lesson.ListID
	}
	edited, isFinished := c.replan(e.Resolved, matched), e.Finished || c.course.Place.IsFinished
	c.course = course{plan: edited}
	if movedTo > 0 {
		c.course.Place = place{edited.sceneIDs[movedTo-1], isFinished}
	}
	if slices.Contains(demos.LessonNames, old.lesson.ListID) {
		c.saveToList(e.LessonFile, "") // the teacher's own copy, even if it is unchanged
	} else {
		c.saveToList(e.LessonFile, old.lesson.ID)
	}
	return nil
}

// hasOnlyMistakesOf reports whether an edited lesson has mistakes, and only in scenes where the editor has left one.
func hasOnlyMistakesOf(old, edited *demos.Lesson) (hasAny bool) {
	for k, part := range edited.Parts {
		if part.Problem != nil && (k >= len(old.Parts) || old.Parts[k].Problem == nil) {
			return false
		}
		hasAny = hasAny || part.Problem != nil
	}
	return hasAny
}

// replan ties an edited lesson to the room's scenes, given the number that each of its own had before.
func (c *call) replan(l *demos.Lesson, matched []int) *plan {
	old, edited := c.course.plan, newPlan(l, make([]int, len(l.Parts)), c.course.plan.firstShown)
	hasSameSource := true // the scenes so far still lead to the same lab
	for k, part := range l.Parts {
		if matched[k] == 0 {
			edited.sceneIDs[k], hasSameSource = c.scenes.newID(), hasSameSource && part.Scene == nil && part.Settings.Controls() == 0 && part.Opening == demos.Opening{}
			continue
		}
		was := old.lesson.Parts[matched[k]-1]
		edited.sceneIDs[k] = old.sceneIDs[matched[k]-1]
		if s := c.scenes.find(edited.sceneIDs[k]); s != nil {
			if !hasSameSource {
				s.inherited = nil
			}
			c.rewordQuestion(s, was.Question, part.Question)
			if was.Panels != part.Panels {
				s.Panels = demos.DefaultPanels // so that the edit shows
			}
			if s != c.shown() && part.Problem == nil && !reflect.DeepEqual(was.Rules, part.Rules) {
				s.Rules = s.Rules.With(part.Rules)
			}
		}
		hasSameSource = (hasSameSource || part.Scene != nil) && lesson.BeginsAlike(was, part)
	}
	c.keepSlides(edited)
	return edited
}

func (c *call) goToScene(g protocol.GoToScene) error {
	if c.course.plan == nil {
		return ErrNoLesson
	}
	number, count := int(*g.Scene), len(c.course.plan.sceneIDs)
	if number < 1 || number > count {
		return refusal.New(refusal.OutOfRange, "class.noSuchLessonScene", "count", count, "number", number)
	}
	entered := c.scenes.find(c.course.plan.sceneIDs[number-1])
	if entered != nil && !g.Afresh && !entered.asksWrongly(c.course.plan.lesson.Parts[number-1]) {
		c.goTo(entered)
		return nil
	}
	return c.begin(number, entered)
}

// begin shows one of the lesson's scenes as it begins, with the class's points from its earlier self if that is given.
func (c *call) begin(number int, earlier *scene) error {
	s, err := c.beginScene(number, earlier)
	if err != nil {
		return err
	}
	part := c.course.plan.lesson.Parts[number-1]
	c.carryBalls(s, number, earlier)
	c.goTo(s)
	c.setMode(*part.Mode)
	if part.AsksAtOnce() && c.ask(lesson.AskOf(part)) == nil {
		s.Progress = askedAtOnce
	}
	return nil
}

// beginUnderInk is begin for a scene that the teacher has not asked to start afresh, and so keeps what they have drawn on it.
func (c *call) beginUnderInk(number int, earlier *scene) error {
	drawn := c.scenes.find(c.course.plan.sceneIDs[number-1]).ink
	err := c.begin(number, earlier)
	if err == nil {
		c.shown().ink = drawn
	}
	return err
}

// asksWrongly reports whether an edit has changed what a scene should ask as it begins, and no vote or move stands in the way.
func (s *scene) asksWrongly(part demos.Part) bool {
	switch {
	case part.Problem != nil || !s.HasNoLab || s.votes() > 0:
		return false
	case s.Progress == askedAtOnce:
		return !part.AsksAtOnce() || s.poll == nil || !s.poll.Asks(lesson.AskOf(part))
	}
	return part.AsksAtOnce() && s.Progress == progress{} && s.poll == nil
}
