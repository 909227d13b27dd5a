// Package assignment keeps the teacher's assignments, each with its own copy of a lesson, its students' seats and their results.
package assignment

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/lru"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/share"
)

// ErrNotFound is for an assignment that has been deleted, or never was.
var ErrNotFound = refusal.New(refusal.NotFound, "assignment.notFound")

// Assignment is homework, or a practice lab. Its id is its link's only secret.
type Assignment struct {
	ID uuid.UUID `json:"id"`
	account.Ownership
	Title   string    `json:"title"`
	Created time.Time `json:"created"`
	Closes  time.Time `json:"closes,omitzero"`
	// MaxStudents is how many may join.
	MaxStudents int `json:"maxStudents"`
	// IsPractice says that it has no lesson, and every control.
	IsPractice bool `json:"practice,omitempty"`
	// LessonID is the lesson on the teacher's list that it was copied from, if any, and Revision names the copy.
	LessonID string `json:"lessonId,omitempty"`
	Revision string `json:"revision,omitempty"`
	// Request is the name that its maker gave to the request, so that a repeat makes no second one.
	Request string `json:"request,omitempty"`
	// IsDeleted says that its students' work is being deleted. Nobody sees it any more.
	IsDeleted bool `json:"deleted,omitempty"`
}

// Terms returns what its rooms are told at some time.
func (a Assignment) Terms(now time.Time) protocol.Terms {
	return protocol.Terms{Title: a.Title, Closes: a.Closes, Closed: !a.Closes.IsZero() && !now.Before(a.Closes)}
}

// User keeps the assignment's attachments.
func (a Assignment) User() library.User { return library.User("assignment " + a.ID.String()) }

func (a Assignment) fileName() string { return a.Revision + ".json" }

// Store is where assignments are kept.
type Store interface {
	document.Store
	library.AttachmentStore
}

// List is every teacher's assignments. It is safe for concurrent use.
type List struct {
	store Store
	all   document.Folder[Assignment]
	rows  *lru.Cache[uint64, readRow] // by the checksum of what is stored
	// sharingTurns goes by the room that adds a scene, and by the assignment from which one is read.
	sharingTurns *share.Owners[uuid.UUID]
}

// NewList returns the assignments in a store.
func NewList(store Store) *List {
	return &List{
		store: store, all: document.Folder[Assignment]{Store: store, Kind: "assignment"},
		rows: lru.New[uint64, readRow](rowBytesKept), sharingTurns: newSharingTurns(),
	}
}

// Change is an edit of an assignment. A nil field stays as it is, and the zero time takes the closing date away.
type Change struct {
	Title       *string
	Closes      *time.Time
	MaxStudents *int
	Ownership   *account.Ownership
}

func (c Change) applyTo(a *Assignment) (err error) {
	a.Ownership = protocol.ValueOr(c.Ownership, a.Ownership)
	if c.Closes != nil {
		a.Closes = c.Closes.UTC()
	}
	if a.MaxStudents = protocol.ValueOr(c.MaxStudents, a.MaxStudents); a.MaxStudents < 1 || a.MaxStudents > protocol.MaxAssignmentStudents {
		return refusal.New(refusal.OutOfRange, "assignment.badMaxStudents", "most", protocol.MaxAssignmentStudents)
	}
	if c.Title != nil {
		a.Title, err = protocol.OptionalTitle(*c.Title)
	}
	return err
}

// Create stores an assignment with a copy of a lesson, which no later edit reaches. With no lesson it is a practice lab.
func (l *List) Create(ctx context.Context, ownership account.Ownership, lesson *demos.Lesson, change Change, request string) (Assignment, error) {
	all, err := l.All(ctx, account.Scope{Owner: ownership.Owner})
	if made := slices.IndexFunc(all, func(a Assignment) bool { return a.Request == request }); request != "" && made >= 0 {
		return all[made], nil
	}
	a := Assignment{ID: uuid.New(), Ownership: ownership, Request: request, Created: time.Now().UTC(), MaxStudents: protocol.MaxAssignmentStudents, IsPractice: lesson == nil}
	if err = cmp.Or(err, change.applyTo(&a), checkScenes(lesson)); err != nil {
		return a, err
	}
	if a.Terms(a.Created).Closed {
		return a, refusal.New(refusal.OutOfRange, "assignment.pastDate")
	}
	if lesson != nil {
		a.Title, a.LessonID, a.Revision = cmp.Or(a.Title, lesson.Title), lesson.ListID, lesson.ID
		if err = l.store.PutAttachment(ctx, a.User(), time.Time{}, a.fileName(), lesson.File); err == nil {
			err = library.CopyAttachments(ctx, l.store, l.store, a.User(), time.Time{}, lesson.Pictures)
		}
	}
	if err == nil {
		err = l.all.Create(ctx, a.ID.String(), a)
	}
	if err != nil {
		err = errors.Join(err, l.store.Release(context.WithoutCancel(ctx), a.User()))
	}
	return a, err
}

// checkScenes refuses a draft with a mistake, since no edit could mend the copy.
func checkScenes(lesson *demos.Lesson) error {
	if lesson == nil {
		return nil
	}
	if k := slices.IndexFunc(lesson.Parts, func(part demos.Part) bool { return part.Problem != nil }); k >= 0 {
		return refusal.New(refusal.BadLesson, "assignment.lessonHasMistake", "number", k+1, "cause", lesson.Parts[k].Problem)
	}
	return nil
}

// All returns the assignments in a scope, the newest first.
func (l *List) All(ctx context.Context, scope account.Scope) ([]Assignment, error) {
	all, err := l.Everyones(ctx)
	return slices.DeleteFunc(all, func(a Assignment) bool { return !scope.Has(a.Owner) }), err
}

// Everyones returns every teacher's assignments, the newest first.
func (l *List) Everyones(ctx context.Context) ([]Assignment, error) {
	all, err := l.all.All(ctx)
	maps.DeleteFunc(all, func(_ string, a Assignment) bool { return a.IsDeleted })
	return slices.SortedFunc(maps.Values(all), func(a, b Assignment) int { return b.Created.Compare(a.Created) }), err
}

// Get returns one assignment.
func (l *List) Get(ctx context.Context, id uuid.UUID) (Assignment, error) {
	a, err := l.all.Get(ctx, id.String())
	if errors.Is(err, document.ErrNotFound) || a.IsDeleted {
		return a, ErrNotFound
	}
	return a, err
}

// Edit returns the assignment as it then is.
func (l *List) Edit(ctx context.Context, id uuid.UUID, change Change) (edited Assignment, _ error) {
	err := l.all.Update(ctx, id.String(), func(a *Assignment) (*Assignment, error) {
		if a == nil || a.IsDeleted {
			return nil, ErrNotFound
		}
		edited = *a
		return &edited, change.applyTo(&edited)
	})
	return edited, err
}

// Withdraw hides an assignment from everyone. Once its rooms are gone, Delete removes the rest.
func (l *List) Withdraw(ctx context.Context, id uuid.UUID) error {
	return l.all.Update(ctx, id.String(), func(a *Assignment) (*Assignment, error) {
		if a != nil {
			a.IsDeleted = true
		}
		return a, nil
	})
}

// Withdrawn returns the assignments whose deletion has yet to be finished.
func (l *List) Withdrawn(ctx context.Context) ([]Assignment, error) {
	all, err := l.all.All(ctx)
	return slices.DeleteFunc(slices.Collect(maps.Values(all)), func(a Assignment) bool { return !a.IsDeleted }), err
}

// Delete removes the assignment itself last, so that a deletion which breaks off can be finished.
func (l *List) Delete(ctx context.Context, a Assignment) error {
	err := errors.Join(l.store.DeleteDocuments(ctx, a.ID.String()), l.store.Release(ctx, a.User()))
	if err == nil {
		err = l.all.Delete(ctx, a.ID.String())
	}
	return err
}

// CopyFrom adds another list's assignment, with its lesson, pictures and documents. Its rooms must have been copied already.
func (l *List) CopyFrom(ctx context.Context, from *List, a Assignment) error {
	lesson, err := from.Lesson(ctx, a)
	if lesson != nil {
		err = library.CopyAttachments(ctx, from.store, l.store, a.User(), time.Time{}, append([]string{a.fileName()}, lesson.Pictures...))
	}
	if err == nil {
		err = document.Copy(ctx, from.store, l.store, a.ID.String())
	}
	if err == nil {
		err = l.all.Create(ctx, a.ID.String(), a)
	}
	return err
}

// Lesson returns an assignment's copy, or nil for a practice lab.
func (l *List) Lesson(ctx context.Context, a Assignment) (*demos.Lesson, error) {
	if a.IsPractice {
		return nil, nil
	}
	file, err := l.store.Attachment(ctx, a.fileName())
	if err != nil {
		return nil, err
	}
	return demos.StoredLesson(file), nil
}
