// Package course keeps courses, each of which groups a term's classes and assignments behind one link.
package course

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/refusal"
)

// ErrNotFound is for a course that has been deleted, never was, or is somebody else's.
var ErrNotFound = refusal.New(refusal.NotFound, "course.notFound")

// Course does not list what is in it, since each room and assignment names its course. Documents whose owner is its id go when it does.
type Course struct {
	// ID is a UUID, and its link's only secret.
	ID      string    `json:"id"`
	Owner   string    `json:"owner,omitempty"`
	Title   string    `json:"title"`
	Created time.Time `json:"created"`
	// Platform is the id of the LMS that the course came from, if any.
	Platform string `json:"platform,omitempty"`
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
	if errors.Is(err, document.ErrNotFound) {
		err = ErrNotFound
	}
	return found, err
}

// All returns the courses in a scope, the newest first.
func (l *List) All(ctx context.Context, scope account.Scope) ([]Course, error) {
	all, err := l.all.All(ctx)
	maps.DeleteFunc(all, func(_ string, c Course) bool { return !scope.Has(c.Owner) })
	return slices.SortedFunc(maps.Values(all), func(a, b Course) int { return b.Created.Compare(a.Created) }), err
}

// Ensure stores a course unless one has its id, and returns the one that is stored.
func (l *List) Ensure(ctx context.Context, given Course) (stored Course, _ error) {
	err := l.all.Update(ctx, given.ID, func(c *Course) (*Course, error) {
		if c == nil {
			given.Created, c = time.Now().UTC(), &given
		}
		stored = *c
		return c, nil
	})
	return stored, err
}
