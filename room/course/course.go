// Package course keeps courses, each of which groups a term's classes and assignments behind one link.
package course

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/refusal"
)

var (
	// ErrNotFound is for a course that has been deleted, never was, or is somebody else's.
	ErrNotFound = refusal.New(refusal.NotFound, "course.notFound")
	// ErrDeleting is for a course that cannot be made again until its deletion is over.
	ErrDeleting = refusal.New(refusal.Unavailable, "course.beingDeleted")
)

// Course does not list what is in it, since each room and assignment names its course. Documents whose owner is its id go when it does.
type Course struct {
	// ID is a UUID, and its link's only secret.
	ID      string    `json:"id"`
	Owner   string    `json:"owner,omitempty"`
	Title   string    `json:"title"`
	Created time.Time `json:"created"`
	// Platform is the id of the LMS that the course came from, if any.
	Platform string `json:"platform,omitempty"`
	// Request is the name that its maker gave to the request, so that a repeat makes no second one.
	Request string `json:"request,omitempty"`
	// Arrivals counts what has been put in, so that a node knows when to look for more.
	Arrivals int `json:"arrivals,omitempty"`
	// ImportingUntil is set while the course is filled from a file. One that is still unfinished by then is deleted.
	ImportingUntil time.Time `json:"importingUntil,omitzero"`
	// IsDeleted says that what is in it is being deleted.
	IsDeleted bool `json:"deleted,omitempty"`
}

func (c Course) isHidden() bool { return c.IsDeleted || !c.ImportingUntil.IsZero() }

func (c Course) isAbandoned(now time.Time) bool {
	return c.IsDeleted || c.isHidden() && now.After(c.ImportingUntil)
}

// DistinctTitle numbers a title that one of the courses has, since nothing else tells two apart when a teacher chooses.
func DistinctTitle(title string, among []Course) string {
	const roomForNumber = 6
	distinct := title
	for number := 2; slices.ContainsFunc(among, func(c Course) bool { return c.Title == distinct }); number++ {
		distinct = fmt.Sprintf("%.*s (%d)", demos.MaxTitle-roomForNumber, title, number)
	}
	return distinct
}

// List is every teacher's courses. It is safe for concurrent use.
type List struct{ all document.Folder[Course] }

// NewList returns the courses in a store.
func NewList(store document.Store) *List {
	return &List{document.Folder[Course]{Store: store, Owner: document.Server, Kind: "course"}}
}

// Get returns one course, whoever owns it.
func (l *List) Get(ctx context.Context, id string) (Course, error) {
	found, err := l.all.Get(ctx, id)
	if errors.Is(err, document.ErrNotFound) || found.isHidden() {
		return Course{}, ErrNotFound
	}
	return found, err
}

// All returns the courses in a scope, the newest first.
func (l *List) All(ctx context.Context, scope account.Scope) ([]Course, error) {
	return l.where(ctx, func(c Course) bool { return scope.Has(c.Owner) && !c.isHidden() })
}

// Everyones returns every teacher's courses, the newest first.
func (l *List) Everyones(ctx context.Context) ([]Course, error) {
	return l.where(ctx, func(c Course) bool { return !c.isHidden() })
}

// Hidden returns the ids of the courses that are being imported or deleted. Lists leave out what is in them.
func (l *List) Hidden(ctx context.Context) (map[string]bool, error) {
	all, err := l.where(ctx, Course.isHidden)
	ids := map[string]bool{}
	for _, each := range all {
		ids[each.ID] = true
	}
	return ids, err
}

// Abandoned returns the courses whose deletion has yet to be finished, and those whose import broke off.
func (l *List) Abandoned(ctx context.Context, now time.Time) ([]Course, error) {
	return l.where(ctx, func(c Course) bool { return c.isAbandoned(now) })
}

func (l *List) where(ctx context.Context, isWanted func(Course) bool) ([]Course, error) {
	all, err := l.all.All(ctx)
	maps.DeleteFunc(all, func(_ string, c Course) bool { return !isWanted(c) })
	return slices.SortedFunc(maps.Values(all), func(a, b Course) int { return b.Created.Compare(a.Created) }), err
}

// Ensure stores a course unless one has its id, and returns the one that is stored. One that was deleted starts again, empty.
func (l *List) Ensure(ctx context.Context, given Course) (stored Course, _ error) {
	err := l.all.Update(ctx, given.ID, func(c *Course) (*Course, error) {
		if c == nil {
			given.Created, c = time.Now().UTC(), &given
		}
		if stored = *c; c.IsDeleted {
			return nil, ErrDeleting
		}
		return c, nil
	})
	return stored, err
}

// Edit changes a course, and returns it as it then is.
func (l *List) Edit(ctx context.Context, id string, change func(*Course)) (edited Course, _ error) {
	err := l.all.Update(ctx, id, func(c *Course) (*Course, error) {
		if c == nil || c.IsDeleted {
			return nil, ErrNotFound
		}
		change(c)
		edited = *c
		return c, nil
	})
	return edited, err
}

// NoteArrival follows the storing of anything that names a course. If it succeeds, a later deletion or hand-over of the course
// will find that thing. It returns ErrNotFound if one of those has come first, and does nothing for what is in no course.
func (l *List) NoteArrival(ctx context.Context, arrived account.Ownership) error {
	if arrived.Course == "" {
		return nil
	}
	found, err := l.Edit(ctx, arrived.Course, func(c *Course) { c.Arrivals++ })
	if err == nil && found.Owner != arrived.Owner {
		return ErrNotFound
	}
	return err
}

// Withdraw hides a course from everyone, and lets nothing more into it.
func (l *List) Withdraw(ctx context.Context, id string) error {
	_, err := l.Edit(ctx, id, func(c *Course) { c.IsDeleted = true })
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

// WithdrawIfAbandoned reports false for a course that another node has deleted meanwhile, which a launch may even have made again.
func (l *List) WithdrawIfAbandoned(ctx context.Context, id string, now time.Time) (isWithdrawn bool, _ error) {
	err := l.all.Update(ctx, id, func(c *Course) (*Course, error) {
		if isWithdrawn = c != nil && c.isAbandoned(now); isWithdrawn {
			c.IsDeleted = true
		}
		return c, nil
	})
	return isWithdrawn, err
}

// Delete removes a withdrawn course's documents, and itself last, so that a deletion which breaks off can be finished.
func (l *List) Delete(ctx context.Context, id string) error {
	if err := l.all.Store.DeleteDocuments(ctx, id); err != nil {
		return err
	}
	return l.all.Delete(ctx, id)
}
