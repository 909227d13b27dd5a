package jetstream

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/library"
)

// A lesson is a value that lists it, and a record of its file. Each save writes a new file, and then turns the value to it.
const (
	lessonKind = "lesson"
	fileKind   = "file"
)

// lessonRecord is a row of the list. One from the first format has neither a revision nor a file's name, since both were its id.
type lessonRecord struct {
	library.Listing
	SplitFrom string `json:"origin,omitempty"`
	OwnedBy   string `json:"owner,omitempty"`
	File      string `json:"file,omitempty"`
}

func (r lessonRecord) listing() library.Listing {
	r.Revision, r.Origin, r.Owner = cmp.Or(r.Revision, r.ID), r.SplitFrom, r.OwnedBy
	return r.Listing
}

func (r lessonRecord) fileSubject() string { return subjectOfText(fileKind, cmp.Or(r.File, r.ID)) }

// useSubject holds the names of the file's pictures, and lasts as long as the file does.
func (r lessonRecord) useSubject() string {
	return usesOf(library.LessonUser(r.ID)) + "." + cmp.Or(r.File, "none")
}

// lessonRows is the list of lessons for a room's journal, which may write only while it owns the room.
type lessonRows struct {
	*Store
	owner *fence
}

// saveLesson puts a lesson on the list of whoever owns the room now.
func (j *journal) saveLesson(ctx context.Context, otherOwners []string, save classroom.LessonSave) error {
	card, _, err := j.store.get[roomRecord](ctx, roomRecordSubject(j.id))
	if err == nil {
		_, err = library.Save(ctx, lessonRows{j.store, j.guard}, account.Scope{Owner: card.Owner, Inherited: otherOwners}, save)
	}
	return err
}

func (l lessonRows) PutLesson(ctx context.Context, row library.Listing, base string, lesson *demos.Lesson) error {
	subject, saved := subjectOfText(lessonKind, row.ID), lessonRecord{row, row.Origin, row.Owner, rand.Text()}
	old, unchanged, err := l.get[lessonRecord](ctx, subject)
	if err != nil && !errors.Is(err, library.ErrNotFound) {
		return err
	}
	if old.listing().Revision != base {
		return library.ErrChanged
	}
	if base != "" {
		saved.OwnedBy = old.OwnedBy
	}
	err = l.write(ctx, saved.fileSubject(), lesson.File, l.owner, nil)
	if err == nil {
		err = l.addUse(ctx, saved.useSubject(), use{Names: lesson.Pictures}, l.owner)
	}
	if err == nil && old.File != "" {
		err = l.keepDropped(ctx, old, lesson.Pictures)
	}
	if err != nil {
		l.discard(ctx, saved)
		return err
	}
	switch err := l.put(ctx, subject, saved, unchanged); {
	case errors.Is(err, errConflict):
		l.discard(ctx, saved)
		return library.ErrChanged
	case err == nil && base != "":
		l.discard(ctx, old)
		return nil
	default:
		return err // after a timeout either file may be the row's, so both stay
	}
}

// keepDropped gives their grace to the pictures that a lesson is about to stop naming.
func (s *Store) keepDropped(ctx context.Context, old lessonRecord, named []string) error {
	for earlier, err := range s.uses(ctx, old.useSubject()) {
		if err != nil {
			return err
		}
		dropped := slices.DeleteFunc(earlier.Names, func(name string) bool { return slices.Contains(named, name) })
		return s.addUse(ctx, newUseOf(library.LessonUser(old.ID)), use{dropped, time.Now().Add(library.Grace)}, nil)
	}
	return nil
}

// discard removes a file that no row leads to. If that fails, it only takes up room.
func (s *Store) discard(ctx context.Context, r lessonRecord) {
	_ = s.purgeAll(ctx, []string{r.fileSubject(), r.useSubject()})
}

// PutLesson implements library.Store. It goes on even if ctx ends, since half a save would keep its pictures for good.
func (s *Store) PutLesson(ctx context.Context, row library.Listing, base string, lesson *demos.Lesson) error {
	return lessonRows{Store: s}.PutLesson(context.WithoutCancel(ctx), row, base, lesson)
}

// Lessons implements library.Store.
func (s *Store) Lessons(ctx context.Context) (rows []library.Listing, _ error) {
	records, err := s.all[lessonRecord](ctx, lessonKind)
	for _, each := range records {
		rows = append(rows, each.listing())
	}
	slices.SortFunc(rows, func(a, b library.Listing) int { return b.Saved.Compare(a.Saved) })
	return rows, err
}

// LessonFile implements library.Store.
func (s *Store) LessonFile(ctx context.Context, id string) ([]byte, error) {
	for tried := ""; ; {
		row, _, err := s.get[lessonRecord](ctx, subjectOfText(lessonKind, id))
		if err != nil || row.fileSubject() == tried {
			return nil, cmp.Or(err, library.ErrNotFound)
		}
		tried = row.fileSubject()
		for file, err := range s.records(ctx, tried) {
			return file.data, err
		}
		// An edit has replaced that file meanwhile.
	}
}

// SetLessonOwner implements library.Store.
func (s *Store) SetLessonOwner(ctx context.Context, id, owner string) error {
	for subject := subjectOfText(lessonKind, id); ; {
		row, unchanged, err := s.get[lessonRecord](ctx, subject)
		if errors.Is(err, library.ErrNotFound) {
			return nil
		}
		if row.OwnedBy = owner; err == nil {
			err = s.put(ctx, subject, row, unchanged)
		}
		if !errors.Is(err, errConflict) {
			return err
		}
	}
}

// DeleteLesson implements library.Store.
func (s *Store) DeleteLesson(ctx context.Context, id string) error {
	ctx, subject := context.WithoutCancel(ctx), subjectOfText(lessonKind, id)
	for {
		row, unchanged, err := s.get[lessonRecord](ctx, subject)
		if errors.Is(err, library.ErrNotFound) {
			return nil
		}
		if err == nil {
			err = s.put(ctx, subject, nil, unchanged)
		}
		if errors.Is(err, errFull) {
			err = s.purge(ctx, subject, 0) // which needs no space
		}
		if err == nil {
			return errors.Join(s.purge(ctx, row.fileSubject(), 0), s.Release(ctx, library.LessonUser(id)))
		} else if !errors.Is(err, errConflict) {
			return err
		}
	}
}
