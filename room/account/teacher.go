// Package account keeps teachers, their keys and their sign-ins, and says whose work each may reach.
package account

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/refusal"
)

// The ways in which an id leads to no teacher who may teach.
var (
	ErrNotFound = refusal.New(refusal.NotFound, "account.notFound")
	ErrRemoved  = refusal.New(refusal.Forbidden, "account.removed")
)

// Source says how a teacher came to have an account.
type Source string

// An account from an LMS stands for one of its courses, and all of that course's instructors share it.
const (
	Invited      Source = "invitation"
	SingleSignOn Source = "sso"
	LMS          Source = "lms"
)

// Teacher is one document, so that a removal ends every credential at once, on every node.
type Teacher struct {
	ID      string    `json:"id"`
	Name    string    `json:"name"`
	Source  Source    `json:"source"`
	Created time.Time `json:"created"`
	Removed time.Time `json:"removed,omitzero"`
	// HasConsolesLeft is set from a removal until the consoles of all their rooms have been ended.
	HasConsolesLeft bool `json:"consolesLeft,omitempty"`
	// Course is set for an account from an LMS.
	Course  string   `json:"course,omitempty"`
	KeyHash string   `json:"keyHash,omitempty"`
	SignIns []SignIn `json:"signIns,omitempty"` // oldest first
	Tickets []Ticket `json:"tickets,omitempty"` // oldest first
	// LastSeen is when they last signed in, or a sign-in was last renewed.
	LastSeen time.Time `json:"lastSeen,omitzero"`
}

// IsRemoved reports whether the host has removed the teacher.
func (t Teacher) IsRemoved() bool { return !t.Removed.IsZero() }

// List is the server's teachers. It is safe for concurrent use.
type List struct{ all document.Folder[Teacher] }

// NewList returns the teachers in a store.
func NewList(store document.Store) *List {
	return &List{document.Folder[Teacher]{Store: store, Owner: document.Server, Kind: "teacher"}}
}

// IDFor returns the lasting id of an account that another system names, such as by an issuer and a subject.
func IDFor(source Source, names ...string) string {
	hash := sha256.New()
	for _, name := range append([]string{string(source)}, names...) {
		hash.Write([]byte(hashOf(name)))
	}
	return hex.EncodeToString(hash.Sum(nil)[:10])
}

// All returns the teachers, removed or not, by name.
func (l *List) All(ctx context.Context) ([]Teacher, error) {
	all, err := l.all.All(ctx)
	return slices.SortedFunc(maps.Values(all), func(a, b Teacher) int { return cmp.Or(cmp.Compare(a.Name, b.Name), a.Created.Compare(b.Created)) }), err
}

// Get returns a teacher, removed or not.
func (l *List) Get(ctx context.Context, id string) (Teacher, error) {
	t, err := l.all.Get(ctx, id)
	if errors.Is(err, document.ErrNotFound) {
		err = ErrNotFound
	}
	return t, err
}

// Ensure adds a teacher whom another system vouches for, or else brings their name up to date. One who has been removed stays so.
func (l *List) Ensure(ctx context.Context, given Teacher) error {
	return l.all.Update(ctx, given.ID, func(t *Teacher) (*Teacher, error) {
		if t == nil {
			given.Created = time.Now().UTC()
			return &given, nil
		}
		if t.IsRemoved() {
			return nil, ErrRemoved
		}
		t.Name = given.Name
		return t, nil
	})
}

func (l *List) edit(ctx context.Context, id string, change func(*Teacher) error) error {
	return l.all.Update(ctx, id, func(t *Teacher) (*Teacher, error) {
		if t == nil {
			return nil, ErrNotFound
		}
		return t, change(t)
	})
}

// editPresent refuses a teacher who has been removed.
func (l *List) editPresent(ctx context.Context, id string, change func(*Teacher) error) error {
	return l.edit(ctx, id, func(t *Teacher) error {
		if t.IsRemoved() {
			return ErrRemoved
		}
		return change(t)
	})
}

// HostCaller returns the caller that the host key stands for.
func (l *List) HostCaller(ctx context.Context) (host Caller, _ error) {
	all, err := l.all.All(ctx)
	for id, t := range all {
		if t.IsRemoved() {
			host.Inherited = append(host.Inherited, id)
		}
	}
	return host, err
}

// ScopeAround returns all the work that is shown together with an owner's. The host's and the removed teachers' is one list.
func (l *List) ScopeAround(ctx context.Context, owner string) (Scope, error) {
	host, err := l.HostCaller(ctx)
	if !host.Has(owner) {
		return Scope{Owner: owner}, err
	}
	return Scope{Owner: owner, Inherited: append(host.Inherited, Host)}, err
}
