package registry

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chalknet/chalknet/room/assignment"
)

// CourseContents is all that is in a course, the newest first.
type CourseContents struct {
	// Listings holds its rooms and uploaded recordings.
	Listings    []Listing
	Assignments []assignment.Assignment
}

// InCourse reads the whole server's lists. What is asked often should use ViewOfCourse.
func (g *Registry) InCourse(ctx context.Context, id string) (CourseContents, error) {
	listings, listErr := g.store.List(ctx)
	assignments, err := g.Assignments.Everyones(ctx)
	return CourseContents{listings, assignments}.within(id), errors.Join(listErr, err)
}

func (c CourseContents) within(id string) CourseContents {
	c.Listings = slices.DeleteFunc(c.Listings, func(l Listing) bool { return l.Course != id || id == "" })
	c.Assignments = slices.DeleteFunc(c.Assignments, func(a assignment.Assignment) bool { return a.Course != id || id == "" })
	slices.SortStableFunc(c.Listings, func(a, b Listing) int { return b.Created.Compare(a.Created) })
	return c
}

// DeleteCourse removes a course with its rooms, recordings, assignments and documents, and drops those who are in any of them.
func (g *Registry) DeleteCourse(ctx context.Context, id string) error {
	if err := g.Courses.Withdraw(ctx, id); err != nil {
		return err
	}
	g.deleteInBackground(func() { g.finishDeletingCourses(g.closing) })
	return nil
}

// finishDeletingCourses also takes up those that a restart or a failure broke off.
func (g *Registry) finishDeletingCourses(ctx context.Context) {
	g.courseDeletionMu.Lock()
	defer g.courseDeletionMu.Unlock()
	abandoned, err := g.Courses.Abandoned(ctx, time.Now())
	for _, each := range abandoned {
		err = errors.Join(err, g.finishDeletingCourse(ctx, each.ID))
	}
	if err != nil && g.closing.Err() == nil {
		g.log.Warn("could not delete all of a course yet", "error", err)
	}
}

func (g *Registry) finishDeletingCourse(ctx context.Context, id string) error {
	if isWithdrawn, err := g.Courses.WithdrawIfAbandoned(ctx, id, time.Now()); err != nil || !isWithdrawn {
		return err
	}
	contents, err := g.InCourse(ctx, id)
	if err != nil {
		return err
	}
	for _, a := range contents.Assignments {
		err = errors.Join(err, g.Assignments.Withdraw(ctx, a.ID))
		g.homework.refresh(ctx, a.ID)
	}
	for _, l := range contents.Listings {
		err = errors.Join(err, g.Delete(ctx, l))
	}
	if err == nil {
		err = g.Courses.Delete(ctx, id)
	}
	g.finishDeletions(ctx) // last, since students' rooms may be thousands, and their assignments are already marked
	return err
}
