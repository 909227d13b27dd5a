package classroom

import (
	"reflect"
	"slices"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/protocol"
)

// FollowLesson takes up an edit that was made on the teacher's list. It does nothing unless the room's lesson is still at the revision base.
func (c *Classroom) FollowLesson(edited *demos.Lesson, base string, now time.Time) {
	old := c.course.plan
	if old == nil || c.isEnded || old.lesson.ID != base || edited.ID == base {
		return
	}
	edit := &call{Classroom: c, handlers: handlers, From: protocol.Member{Number: 1, Role: protocol.Teacher}, Now: now}
	current, wasShown := c.course.number(), c.course.numberOf(c.shown().ID)
	matched := lesson.Match(old.lesson, edited, current, 0)
	c.course.plan = edit.replan(edited, matched)
	if current > 0 && c.course.number() == 0 {
		c.course.Place = c.placeBefore(current, matched)
	}
	// The new plan is in place first, so that Undo takes back only a change of scene.
	_ = edit.transact(func() error {
		edit.isMoveCounted = true
		if wasShown > 0 {
			edit.showEdit(old.lesson.Parts[wasShown-1])
		}
		return nil
	})
	c.outbox.hasEditedLesson = true
}

// placeBefore returns the end of the last scene that is left of those before a deleted one, so that Next skips nothing.
func (c *Classroom) placeBefore(deleted int, matched []int) place {
	for was := deleted - 1; was > 0; was-- {
		if k := slices.Index(matched, was); k >= 0 {
			return place{SceneID: c.course.plan.sceneIDs[k], IsFinished: true}
		}
	}
	return place{}
}

// showEdit begins the scene on show again if it now begins differently, unless something has been done in it.
// Its words and its slide need nothing, since they are always read from the lesson.
func (c *call) showEdit(was demos.Part) {
	s, number := c.shown(), c.course.numberOf(c.shown().ID)
	if number == 0 {
		return
	}
	part := c.course.plan.lesson.Parts[number-1]
	isUntouched := s.Progress == progress{} && s.poll == nil && s.ownLabs() == 0 && c.lab.Epoch() == s.FirstEpoch && !c.lab.Running()
	beginsAlike := lesson.BeginsAlike(was, part) && reflect.DeepEqual(was.Rules, part.Rules) && s.HasNoLab != part.HasLab()
	wouldLosePoints := !part.HasLab() && c.countPoints(s, c.lab.Save()).hasStudents
	if isUntouched && !beginsAlike && !wouldLosePoints || s.asksWrongly(part) {
		isLobbyShown := c.isLobbyShown
		_ = c.beginUnderInk(number, s) // a scene with a mistake stays as it is
		c.isLobbyShown = isLobbyShown
	}
}
