// Package library keeps the teacher's lessons and their attachments, which outlive the rooms that use them.
//
// A lesson has an id that never changes, and a revision, which is the hash of its file.
// An edit replaces only the revision that it started from.
package library

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"

	"golang.org/x/sync/singleflight"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/lru"
	"github.com/chalknet/chalknet/room/refusal"
)

const cachedLessonBytes = 32 << 20

// ErrStale refuses an edit of a revision that is no longer the current one.
var ErrStale = refusal.New(refusal.Stale, "library.stale")

var (
	errNoLesson = refusal.New(refusal.NotFound, "store.noLesson")
	errBuiltIn  = refusal.New(refusal.Forbidden, "library.builtIn")
)

// Library is the lessons in one scope, and knows of no others. It is safe for concurrent use.
// The lessons that it returns are shared, and must not be changed.
type Library struct {
	*shared
	scope account.Scope
}

// shared is what the libraries of all scopes have in common.
type shared struct {
	store  Store
	onEdit func(Edit)

	parsed  *lru.Cache[string, *demos.Lesson] // by revision
	parsing singleflight.Group

	pictures pictureCache
	previews previewCache
}

// New returns the host's library in a store. It calls onEdit after each edit has been stored.
func New(store Store, onEdit func(Edit)) *Library {
	return &Library{shared: &shared{
		store: store, onEdit: onEdit, parsed: lru.New[string, *demos.Lesson](cachedLessonBytes),
		pictures: newPictureCache(), previews: newPreviewCache(),
	}}
}

// For returns the library of another scope.
func (l *Library) For(scope account.Scope) *Library { return &Library{l.shared, scope} }

// rows returns the scope's part of the store's list.
func (l *Library) rows(ctx context.Context) ([]Listing, error) {
	all, err := l.store.Lessons(ctx)
	return rowsIn(l.scope, all), err
}

var builtInLessons = sync.OnceValues(func() (all []*demos.Lesson, _ error) {
	for _, name := range demos.LessonNames {
		lesson, err := demos.BuiltInLesson(name)
		if err != nil {
			return nil, err
		}
		all = append(all, lesson)
	}
	return all, nil
})

// IsBuiltIn reports whether an id is that of a lesson that comes with Chalknet.
func IsBuiltIn(id string) bool { return slices.Contains(demos.LessonNames, id) }

// BuiltIn lists the lessons that come with Chalknet.
func BuiltIn() (rows []Listing, _ error) {
	lessons, err := builtInLessons()
	for _, lesson := range lessons {
		rows = append(rows, Listing{ID: lesson.ListID, Revision: lesson.ID, Title: lesson.Title, Scenes: len(lesson.Parts)})
	}
	return rows, err
}

// Lessons returns the teacher's own lessons, and then the built-in ones.
func (l *Library) Lessons(ctx context.Context) ([]Listing, error) {
	own, err := l.rows(ctx)
	builtIn, builtInErr := BuiltIn()
	return append(own, builtIn...), cmp.Or(err, builtInErr)
}

// Lesson finds a lesson by its id or its current revision.
func (l *Library) Lesson(ctx context.Context, name string) (*demos.Lesson, error) {
	if !IsBuiltIn(name) {
		rows, err := l.rows(ctx)
		if err != nil {
			return nil, err
		}
		if row, found := findRow(rows, name); found {
			return l.read(ctx, row)
		}
	}
	lessons, err := builtInLessons()
	for _, lesson := range lessons {
		if lesson.ListID == name || lesson.ID == name {
			return lesson, nil
		}
	}
	return nil, cmp.Or[error](err, errNoLesson)
}

// read returns a row's lesson, at a later revision if it has just been edited.
func (l *Library) read(ctx context.Context, row Listing) (*demos.Lesson, error) {
	if lesson, found := l.parsed.Get(row.Revision); found {
		return listedAs(row.ID, lesson), nil
	}
	lesson, err, _ := l.parsing.Do(row.ID+" "+row.Revision, func() (any, error) {
		file, err := l.store.LessonFile(context.WithoutCancel(ctx), row.ID) // it serves all who wait
		if err != nil {
			return nil, err
		}
		return l.remember(demos.StoredLesson(file)), nil
	})
	if errors.Is(err, ErrNotFound) {
		return nil, errNoLesson
	} else if err != nil {
		return nil, err
	}
	return listedAs(row.ID, lesson.(*demos.Lesson)), nil
}

// remember weighs a lesson by its points too, since a few words of its file can generate hundreds.
func (l *Library) remember(lesson *demos.Lesson) *demos.Lesson {
	const partBytes, pointBytes = 512, 32
	size := 2*len(lesson.File) + partBytes*len(lesson.Parts)
	for _, part := range lesson.Parts {
		if part.Scene != nil {
			size += pointBytes * (len(part.Scene.Points) + len(part.Scene.HeldOut))
		}
	}
	l.parsed.Put(lesson.ID, lesson, size)
	return lesson
}

func listedAs(id string, lesson *demos.Lesson) *demos.Lesson {
	listed := *lesson
	listed.ListID = id
	return &listed
}

// Add puts a lesson on the list, unless it is there, and returns its id.
func (l *Library) Add(ctx context.Context, lesson *demos.Lesson) (id string, _ error) {
	id, err := Save(ctx, l.store, l.scope, classroom.LessonSave{Lesson: l.remember(listedAs("", lesson))})
	return id, notSaved(err)
}

// Duplicate adds a copy of a lesson, with another title if one is given, and returns its id.
func (l *Library) Duplicate(ctx context.Context, name, title string) (id string, _ error) {
	lesson, err := l.Lesson(ctx, name)
	if err != nil {
		return "", err
	}
	if title != "" {
		if lesson, err = readDraft(demos.Retitle(lesson.File, title)); err != nil {
			return "", err
		}
	}
	// The id is not the hash, which may be the revision by which a room knows the original.
	id, err = put(ctx, l.store, l.remember(lesson), func([]Listing) Listing { return Listing{ID: randomID(), Owner: l.scope.Owner} })
	return id, notSaved(err)
}

// Edit stores a file, with any mistakes in its scenes, in place of a lesson's revision base.
// It may be repeated, for a caller that never heard the answer.
func (l *Library) Edit(ctx context.Context, name, base string, file []byte) (*demos.Lesson, error) {
	if IsBuiltIn(name) {
		return nil, errBuiltIn
	}
	lesson, err := readDraft(file)
	if err != nil {
		return nil, err
	}
	for {
		rows, err := l.Lessons(ctx)
		if err != nil {
			return nil, err
		}
		row, found := findRow(rows, name)
		switch {
		case !found:
			return nil, errNoLesson
		case IsBuiltIn(row.ID):
			return nil, errBuiltIn
		case row.Revision == lesson.ID:
		case row.Revision != base:
			return nil, ErrStale
		default:
			// A save that has begun is finished, or it could be stored with no room being told.
			err = l.store.PutLesson(context.WithoutCancel(ctx), row.holding(lesson), base, l.remember(lesson))
		}
		if err == nil {
			l.onEdit(editOf(rows, row, base))
			return listedAs(row.ID, lesson), nil
		} else if !errors.Is(err, ErrChanged) {
			return nil, notSaved(err)
		}
	}
}

// Delete takes a lesson off the list. Rooms that have it keep their copy, with its pictures.
// It takes no revision in place of an id, or a repeat could delete another lesson with the same file.
func (l *Library) Delete(ctx context.Context, id string) error {
	rows, err := l.rows(ctx)
	if _, found := rowByID(rows, id); !found {
		return err
	}
	return l.store.DeleteLesson(ctx, id)
}

// notSaved words a failed write for the teacher, and logs the store's own reason.
func notSaved(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	slog.Error("cannot write to the library", "error", err)
	return room.NotSaved(err)
}
