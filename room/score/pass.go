package score

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/course"
)

var errNoWork = errors.New("the course or the assignment is gone")

// pass sends what is due of one piece of work, and returns when it next needs one, or the zero time.
func (q *Queue) pass(ctx context.Context, courseID string, work uuid.UUID, isEager bool) (time.Time, error) {
	if err := q.checkLease(ctx, courseID); err != nil {
		return time.Time{}, err
	}
	after, err := q.sendDue(ctx, courseID, work, isEager)
	if err != nil && !errors.Is(err, errNoWork) {
		return time.Time{}, err
	}
	return after.Due, q.noteStanding(ctx, courseID, work, after)
}

func (q *Queue) sendDue(ctx context.Context, courseID string, work uuid.UUID, isEager bool) (after standing, _ error) {
	var classOverAt time.Time
	c, a, err := q.find(ctx, courseID, work)
	if err == nil && a == nil {
		classOverAt, err = q.countClasses(ctx, courseID)
	}
	if err != nil {
		return after, err
	}
	s, err := q.readSheet(ctx, c, a)
	if err != nil {
		return after, err
	}
	if before := s.standing(q.now(), isEager); !before.Due.IsZero() && !before.Due.After(q.now()) {
		err = q.whileLeased(ctx, courseID, work, before, func(ctx context.Context, renewLease func() error) error {
			return (&sender{Queue: q, sheet: s, isEager: isEager, renewLease: renewLease}).send(ctx)
		})
		if err = cmp.Or(q.tidyIfDeleted(ctx, s), err); err == nil {
			s, err = q.readSheet(ctx, c, a)
		}
		if err != nil {
			return after, err
		}
	}
	after = s.standing(q.now(), false)
	after.Due = earlier(after.Due, classOverAt)
	return after, nil
}

func (q *Queue) find(ctx context.Context, courseID string, work uuid.UUID) (c course.Course, _ *assignment.Assignment, err error) {
	c, err = q.rooms.Courses.Get(ctx, courseID)
	if errors.Is(err, course.ErrNotFound) || err == nil && c.Platform == "" {
		return c, nil, errNoWork
	}
	if err != nil || work == takingPart {
		return c, nil, err
	}
	a, err := q.rooms.Assignments.Get(ctx, work)
	if errors.Is(err, assignment.ErrNotFound) || err == nil && a.Course != courseID {
		err = errNoWork
	}
	return c, &a, err
}

// tidyIfDeleted deletes what a sender stored after its course or assignment had been deleted, and then returns errNoWork.
func (q *Queue) tidyIfDeleted(ctx context.Context, s *sheet) error {
	var gone error
	if s.assignment != nil {
		if _, err := q.rooms.Assignments.Get(ctx, s.assignment.ID); errors.Is(err, assignment.ErrNotFound) {
			gone = cmp.Or(q.store.DeleteDocuments(ctx, s.ledger.Owner), errNoWork)
		}
	}
	if _, err := q.rooms.Courses.Get(ctx, s.course.ID); errors.Is(err, course.ErrNotFound) {
		return cmp.Or(q.store.DeleteDocuments(ctx, s.course.ID), errNoWork)
	}
	return gone
}
