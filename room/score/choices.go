package score

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/refusal"
)

// Retry makes all of a course's failures due now. Only this makes a column afresh that was deleted in the LMS:
// that of one assignment, or with nil any of the course's.
func (q *Queue) Retry(ctx context.Context, c course.Course, only *assignment.Assignment) error {
	if c.Platform == "" {
		return nil
	}
	if lms, err := q.clientFor(ctx, c.Platform); err == nil {
		lms.asked.Store(nil)
	}
	err := q.editGradebook(ctx, c.ID, func(book *gradebook) {
		book.Round++
		for k, each := range book.Columns {
			book.Columns[k].MayBeReplaced = each.isGone() && !book.hasColumn(each.Work) && (only == nil || each.Work == only.ID)
		}
	})
	return cmp.Or(err, q.wakeCourse(ctx, c.ID))
}

// Choices are a teacher's about taking part. What is absent stays as it is.
type Choices struct {
	IsTakingPart *bool `json:"takingPart"`
	// Classes says whether each counts.
	Classes map[uuid.UUID]bool `json:"classes"`
}

// Choose stores a teacher's choices, and has the scores follow.
func (q *Queue) Choose(ctx context.Context, c course.Course, choices Choices) error {
	if c.Platform == "" {
		return refusal.New(refusal.OutOfRange, "scores.noLMS")
	}
	defer q.wake(c.ID, takingPart, 0)
	for roomID, counts := range choices.Classes {
		err := q.classes(c.ID).Update(ctx, roomID.String(), func(found *class) (*class, error) {
			if found == nil {
				return nil, refusal.New(refusal.NotFound, "scores.noClass")
			}
			found.IsLeftOut = !counts
			return found, nil
		})
		if err != nil {
			return err
		}
	}
	if choices.IsTakingPart == nil {
		return nil
	}
	return q.editGradebook(ctx, c.ID, func(book *gradebook) { book.IsTakingPartOff = !*choices.IsTakingPart })
}
