package registry

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/document"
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

// linkedCodes holds the one code of a room that its course's link may give out. A teacher changes the code to shut
// somebody out, and that somebody has the link too, so the link does not follow until the teacher says so.
func (g *Registry) linkedCodes(roomID uuid.UUID) document.Folder[string] {
	return document.Folder[string]{Store: g.store, Owner: roomID.String(), Kind: "linkedCode"}
}

const linkedCodeName = "course"

// enterCourse follows the storing of a listing's course, if it has one.
func (g *Registry) enterCourse(ctx context.Context, l Listing) error {
	if l.Course != "" && l.Code != "" {
		if err := g.linkedCodes(l.ID).Update(ctx, linkedCodeName, func(*string) (*string, error) { return &l.Code, nil }); err != nil {
			return err
		}
	}
	return g.Courses.NoteArrival(ctx, l.Course)
}

// enterCourseOrGo deletes a new room or recording that cannot enter its course.
func (g *Registry) enterCourseOrGo(ctx context.Context, l Listing) error {
	ctx = context.WithoutCancel(ctx)
	err := g.enterCourse(ctx, l)
	if err != nil {
		err = errors.Join(err, g.Delete(ctx, l))
	}
	return err
}

// Move puts a room or recording in a course, or in none. The course's link then gives out the room's present code.
func (g *Registry) Move(ctx context.Context, l Listing, to account.Ownership) error {
	ctx = context.WithoutCancel(ctx)
	if err := g.store.SetOwnership(ctx, l.ID, to); err != nil {
		return err
	}
	from := l.Ownership
	l.Ownership = to
	err := g.enterCourse(ctx, l)
	if errors.Is(err, course.ErrNotFound) {
		err = errors.Join(err, g.store.SetOwnership(ctx, l.ID, from))
	}
	return err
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
	if err := g.Courses.Withdraw(ctx, id); err != nil {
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
