package score

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/learner"
	"github.com/chalknet/chalknet/room/registry"
)

// class is who took part in one room, as of the last time that it was over. It is kept with the course, so that an old room
// is never loaded again, and so that tidying rooms away at the end of term changes nobody's grade.
type class struct {
	Title string    `json:"title"`
	Held  time.Time `json:"held"`
	// TookPart holds the completion codes of the course's learners. A room with none, such as a rehearsal, is no class.
	TookPart []string `json:"tookPart,omitempty"`
	// IsLeftOut is the teacher's choice.
	IsLeftOut bool `json:"leftOut,omitempty"`

	// Seq is how far the room had got when it was last asked, and OverAt when to ask again even if it gets no further.
	Seq    uint64    `json:"seq"`
	OverAt time.Time `json:"overAt,omitzero"`
}

func (c class) counts() bool { return len(c.TookPart) > 0 && !c.IsLeftOut }

func (q *Queue) classes(courseID string) document.Folder[class] {
	return document.Folder[class]{Store: q.store, Owner: courseID, Kind: "class"}
}

// countClasses brings up to date each room that a learner has joined. It returns when one that is under way will be over by itself.
func (q *Queue) countClasses(ctx context.Context, courseID string) (next time.Time, _ error) {
	learners, err := q.rooms.Learners.All(ctx, courseID)
	if err != nil {
		return next, err
	}
	codes := map[uuid.UUID]map[string]bool{}
	for _, each := range learners {
		for roomID, code := range each.Rooms {
			if codes[roomID] == nil {
				codes[roomID] = map[string]bool{}
			}
			codes[roomID][code] = true
		}
	}
	known, err := q.classes(courseID).All(ctx)
	if err != nil {
		return next, err
	}
	for roomID, seated := range codes {
		overAt, err := q.countClass(ctx, courseID, roomID, known[roomID.String()], seated)
		if err != nil && ctx.Err() == nil { // one room that cannot be loaded must not hold up the rest
			q.log.Warn("could not count who took part in a class, and will try again", "room", roomID, "error", err)
			overAt = q.now().Add(classGatherFor)
		}
		next = earlier(next, overAt)
	}
	return next, ctx.Err()
}

func (q *Queue) countClass(ctx context.Context, courseID string, roomID uuid.UUID, known class, seated map[string]bool) (overAt time.Time, _ error) {
	listing, err := q.rooms.ByID(ctx, roomID)
	switch {
	case errors.Is(err, registry.ErrNoListing):
		return overAt, nil
	case err != nil || listing.Course != courseID || listing.Code == "": // with no code it is only a recording, as after an import
		return overAt, err
	case known.OverAt.IsZero() && known.Seq == listing.Seq:
		return overAt, nil
	case q.now().Before(known.OverAt) && !listing.Ended:
		return known.OverAt, nil
	}
	taking, err := q.rooms.TakingPart(ctx, listing)
	if err != nil {
		return overAt, err
	}
	tookPart := slices.DeleteFunc(taking.TookPart, func(code string) bool { return !seated[code] })
	if overAt = taking.OverAt; !overAt.IsZero() {
		overAt = later(overAt, q.now().Add(time.Second)) // the room's node may have a slower clock
	}
	return overAt, q.classes(courseID).Update(ctx, roomID.String(), func(c *class) (*class, error) {
		if c = cmp.Or(c, &class{}); c.Seq > listing.Seq {
			return c, nil
		}
		if c.Title, c.Held, c.Seq, c.OverAt = cmp.Or(listing.Title, listing.Scene), listing.Created.UTC(), listing.Seq, overAt; taking.IsOver {
			c.TookPart = tookPart
		}
		return c, nil
	})
}

// marksForTakingPart gives every learner the same maximum, since a first launch in week five may as well be truancy as late enrolment.
func marksForTakingPart(classes map[string]class, learners map[string]learner.Learner) (marks []learnersMark) {
	tookPart := map[uuid.UUID]map[string]bool{}
	for name, each := range classes {
		if roomID, err := uuid.Parse(name); err == nil && each.counts() {
			tookPart[roomID] = make(map[string]bool, len(each.TookPart))
			for _, code := range each.TookPart {
				tookPart[roomID][code] = true
			}
		}
	}
	if len(tookPart) == 0 {
		return nil
	}
	for _, each := range learners {
		m := mark{Maximum: len(tookPart), IsComplete: true}
		for roomID, code := range each.Rooms {
			if tookPart[roomID][code] {
				m.Given++
			}
		}
		marks = append(marks, learnersMark{mark: m, learnerID: each.ID, subject: each.Subject})
	}
	return marks
}

// earlier takes the zero time for never.
func earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
