package registry

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/library"
)

// Work counts what one owner has.
type Work struct {
	// Rooms includes uploaded recordings, and Lessons the copies that are shared with the department.
	Rooms       int `json:"rooms"`
	Lessons     int `json:"lessons"`
	Assignments int `json:"assignments"`
	Courses     int `json:"courses"`
}

// holdings is everything that has an owner. A course that is being imported is left out whole, so that a hand-over cannot split it.
type holdings struct {
	listings    []Listing
	lessons     []library.Listing
	assignments []assignment.Assignment
	courses     []course.Course
}

// holdingsOf reads each list once, however many owners there are.
func (g *Registry) holdingsOf(ctx context.Context, scope account.Scope) (h holdings, _ error) {
	var errs [4]error
	h.listings, errs[0] = g.ListShown(ctx, scope)
	h.lessons, errs[1] = g.store.Lessons(ctx)
	h.lessons = slices.DeleteFunc(h.lessons, func(l library.Listing) bool { return !scope.Has(teacherOf(l)) })
	h.assignments, errs[2] = g.AssignmentsShown(ctx, scope)
	h.courses, errs[3] = g.Courses.All(ctx, scope)
	return h, errors.Join(errs[:]...)
}

// teacherOf returns a lesson's owner, or the sharer of a copy on the department's shelf.
func teacherOf(l library.Listing) string { return strings.TrimPrefix(l.Owner, library.ShelfOwner("")) }

func (h holdings) workOf(owner string) Work {
	return Work{
		Rooms:       count(h.listings, func(l Listing) bool { return l.Owner == owner }),
		Lessons:     count(h.lessons, func(l library.Listing) bool { return teacherOf(l) == owner }),
		Assignments: count(h.assignments, func(a assignment.Assignment) bool { return a.Owner == owner }),
		Courses:     count(h.courses, func(c course.Course) bool { return c.Owner == owner }),
	}
}

func count[T any](all []T, matches func(T) bool) (n int) {
	for _, each := range all {
		if matches(each) {
			n++
		}
	}
	return n
}

// WorkOf returns how much the host and each of some teachers have, by owner.
func (g *Registry) WorkOf(ctx context.Context, teacherIDs []string) (map[string]Work, error) {
	h, err := g.holdingsOf(ctx, account.Scope{Owner: account.Host, Inherited: teacherIDs})
	work := map[string]Work{account.Host: h.workOf(account.Host)}
	for _, id := range teacherIDs {
		work[id] = h.workOf(id)
	}
	return work, err
}

func (h holdings) inCourse(id string) holdings {
	return holdings{
		listings:    slices.DeleteFunc(h.listings, func(l Listing) bool { return l.Course != id }),
		assignments: slices.DeleteFunc(h.assignments, func(a assignment.Assignment) bool { return a.Course != id }),
		courses:     slices.DeleteFunc(h.courses, func(c course.Course) bool { return c.ID != id }),
	}
}

// ListShown is List without what is in a course that is being imported or deleted.
func (g *Registry) ListShown(ctx context.Context, scope account.Scope) ([]Listing, error) {
	all, err := g.List(ctx, scope)
	hidden, hiddenErr := g.Courses.Hidden(ctx)
	return slices.DeleteFunc(all, func(l Listing) bool { return hidden[l.Course] }), errors.Join(err, hiddenErr)
}

// AssignmentsShown is ListShown for assignments.
func (g *Registry) AssignmentsShown(ctx context.Context, scope account.Scope) ([]assignment.Assignment, error) {
	all, err := g.Assignments.All(ctx, scope)
	hidden, hiddenErr := g.Courses.Hidden(ctx)
	return slices.DeleteFunc(all, func(a assignment.Assignment) bool { return hidden[a.Course] }), errors.Join(err, hiddenErr)
}
