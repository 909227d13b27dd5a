package classroom

import (
	"context"
	"slices"

	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// SnapshotOf returns one of the lesson's scenes as the student left it, or with 0 the scene on show. It changes nothing.
func (c *Classroom) SnapshotOf(number int) (protocol.Preview, error) {
	s := c.shown()
	if number != 0 {
		if c.assigned == nil || number < 1 || number > len(c.assigned.Parts) || !c.work.scenes[number-1].Seen {
			return protocol.Preview{}, refusal.New(refusal.NotFound, "homework.notSeen", "number", number)
		}
		s = c.scenes.find(c.course.plan.sceneIDs[number-1])
	}
	// The copy shares what it only reads, and so is never settled.
	twin := &Classroom{id: c.id, people: c.people, assigned: c.assigned, syllabus: c.syllabus, terms: c.terms, work: c.work, course: c.course}
	shown := *s
	shown.saved, shown.IsSpreadShown, twin.outbox.isStale = nil, false, true // the simulated results would cover their network
	twin.scenes.put(&shown)
	twin.scenes.shown = &shown
	twin.useLab(c.labOf(s).Open(0))
	dropLabels(twin.lab.Lab)
	if c.assigned != nil {
		twin.course.Place = place{SceneID: s.ID}
		twin.asLearner().bringQuestionBack()
		twin.followLessonWords()
	}
	twin.lab.CatchUpSurface(context.Background()) // its grid is coarse where a fine one would take long
	var view protocol.View
	view.Apply(*twin.TakeUpdate())
	if c.assigned == nil { // a practice lab opens the student's own files, words and all
		view.Setup.Title, view.Setup.Notes, view.Setup.Legend = "", "", nil
	}
	return protocol.Preview{Snapshot: view.Snapshot()}, nil
}

// dropLabels leaves the pinned runs unnamed, since a student types no text that another person sees.
func dropLabels(l *lab.Lab) {
	pins := slices.Clone(l.Pins())
	for k := range pins {
		pins[k].Label = ""
	}
	l.SwapPins(pins)
}
