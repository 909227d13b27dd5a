package jetstream

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/registry"
)

// A lesson is a value that lists it, and a record of its file.
const (
	lessonKind = "lesson"
	fileKind   = "file"
)

// SaveLesson implements registry.Store.
func (s *Store) SaveLesson(ctx context.Context, save classroom.LessonSave) error {
	if err := s.addLesson(ctx, save.Lesson, nil); err != nil {
		return err
	}
	return s.removeReplaced(ctx, save)
}

func (s *Store) addLesson(ctx context.Context, lesson *demos.Lesson, guard *fence) error {
	_, err := s.LessonFile(ctx, lesson.ID)
	if errors.Is(err, registry.ErrNotFound) {
		err = s.write(ctx, subjectOfText(fileKind, lesson.ID), lesson.File, guard, nil)
	}
	if err != nil {
		return err
	}
	listing := registry.LessonListing{ID: lesson.ID, Title: lesson.Title, Scenes: len(lesson.Parts), Saved: time.Now().UTC()}
	return s.put(ctx, subjectOfText(lessonKind, lesson.ID), listing, guard)
}

func (s *Store) removeReplaced(ctx context.Context, save classroom.LessonSave) error {
	if save.Replaces == "" || save.Replaces == save.ID {
		return nil
	}
	return s.DeleteLesson(ctx, save.Replaces)
}

// Lessons implements registry.Store.
func (s *Store) Lessons(ctx context.Context) ([]registry.LessonListing, error) {
	listings, err := s.all[registry.LessonListing](ctx, lessonKind)
	slices.SortFunc(listings, func(a, b registry.LessonListing) int { return b.Saved.Compare(a.Saved) })
	return listings, err
}

// LessonFile implements registry.Store.
func (s *Store) LessonFile(ctx context.Context, id string) ([]byte, error) {
	for file, err := range s.records(ctx, subjectOfText(fileKind, id)) {
		return file.data, err // its id is its hash, so any copy will do
	}
	return nil, registry.ErrNotFound
}

// DeleteLesson implements registry.Store.
func (s *Store) DeleteLesson(ctx context.Context, id string) error {
	unlisted := s.put(ctx, subjectOfText(lessonKind, id), nil, nil)
	if unlisted != nil && !errors.Is(unlisted, errFull) {
		return unlisted
	}
	if err := s.purge(ctx, subjectOfText(fileKind, id), 0); err != nil || unlisted == nil {
		return err
	}
	return s.put(ctx, subjectOfText(lessonKind, id), nil, nil) // now that there is space
}
