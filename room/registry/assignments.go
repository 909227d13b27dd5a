package registry

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/course"
)

// Whoever deletes an assignment or a course waits this long for its rooms to go. After that it goes on without them.
const longestWaitForDeletion = 5 * time.Second

// EditAssignment changes an assignment. Its rooms on this node follow at once. If it cannot enter a new course, it stays in its old one.
func (g *Registry) EditAssignment(ctx context.Context, id uuid.UUID, change assignment.Change) (assignment.Assignment, error) {
	ctx = context.WithoutCancel(ctx)
	defer g.homework.refresh(ctx, id)
	before, err := g.Assignments.Get(ctx, id)
	if err != nil {
		return before, err
	}
	edited, err := g.Assignments.Edit(ctx, id, change)
	if err != nil || change.Ownership == nil {
		return edited, err
	}
	if err = g.Courses.NoteArrival(ctx, edited.Ownership); errors.Is(err, course.ErrNotFound) {
		_, undoErr := g.Assignments.Edit(ctx, id, assignment.Change{Ownership: &before.Ownership})
		err = errors.Join(err, undoErr)
	}
	return edited, err
}

// CreateAssignment makes an assignment, and takes it back if its course has been deleted or handed over meanwhile.
func (g *Registry) CreateAssignment(ctx context.Context, ownership account.Ownership, lesson *demos.Lesson, change assignment.Change, request string) (assignment.Assignment, error) {
	a, err := g.Assignments.Create(ctx, ownership, lesson, change, request)
	if err != nil {
		return a, err
	}
	ctx = context.WithoutCancel(ctx)
	if err = g.Courses.NoteArrival(ctx, a.Ownership); errors.Is(err, course.ErrNotFound) {
		err = errors.Join(err, g.DeleteAssignment(ctx, a))
	}
	return a, err
}

// RemoveStudent deletes one student's work for good.
func (g *Registry) RemoveStudent(ctx context.Context, a assignment.Assignment, seat int) error {
	ctx = context.WithoutCancel(ctx)
	student, err := g.Assignments.Student(ctx, a.ID, seat)
	if err != nil {
		return err
	}
	// The room goes first, since it writes the row. The row goes last, so that a removal which breaks off can be repeated.
	if err := g.Delete(ctx, Listing{ID: student.RoomID, Code: student.RoomCode}); err != nil {
		return err
	}
	if err := g.Assignments.DeleteShares(ctx, a.ID, student.RoomID); err != nil {
		return err
	}
	return g.Assignments.RemoveStudent(ctx, a.ID, seat)
}

// DeleteAssignment removes an assignment with all its students' work, and drops those who are at it.
func (g *Registry) DeleteAssignment(ctx context.Context, a assignment.Assignment) error {
	if err := g.Assignments.Withdraw(ctx, a.ID); err != nil {
		return err
	}
	g.deleteInBackground(func() {
		g.homework.refresh(g.closing, a.ID)
		g.finishDeletions(g.closing)
	})
	return nil
}

func (g *Registry) deleteInBackground(work func()) {
	done := make(chan struct{})
	g.goInBackground(func() {
		defer close(done)
		work()
	})
	select {
	case <-done:
	case <-time.After(longestWaitForDeletion):
	}
}

// finishDeletions also takes up those that a restart or a failure broke off.
func (g *Registry) finishDeletions(ctx context.Context) {
	withdrawn, err := g.Assignments.Withdrawn(ctx)
	for _, a := range withdrawn {
		err = errors.Join(err, g.finishDeleting(ctx, a))
	}
	if err != nil && g.closing.Err() == nil {
		g.log.Warn("could not delete all of an assignment yet", "error", err)
	}
}

func (g *Registry) finishDeleting(ctx context.Context, a assignment.Assignment) error {
	if err := g.store.DeleteRoomsOf(ctx, a.ID); err != nil {
		return err
	}
	return g.Assignments.Delete(ctx, a)
}

// copyAssignments adds one store's assignments to another. Students' rooms arrive whole, so their links go on working.
func copyAssignments(ctx context.Context, from, to Store, done *Copied) error {
	source, target := assignment.NewList(from), assignment.NewList(to)
	all, err := source.Everyones(ctx)
	if err != nil {
		return err
	}
	for _, a := range all {
		if _, err := target.Get(ctx, a.ID); err == nil {
			done.Skipped++
			continue
		}
		students, err := source.Students(ctx, a.ID)
		for _, student := range students {
			if err == nil {
				err = copyOwnRoom(ctx, from, to, student.RoomID)
			}
		}
		if err == nil {
			err = target.CopyFrom(ctx, source, a)
		}
		if err != nil {
			return fmt.Errorf("%q: %w", a.Title, err)
		}
		done.Assignments++
	}
	return nil
}

// copyOwnRoom joins a journal's entries into the first of a new one.
func copyOwnRoom(ctx context.Context, from, to Store, id uuid.UUID) error {
	if _, err := to.ByID(ctx, id); !errors.Is(err, ErrNotFound) {
		return err
	}
	listing, err := from.ByID(ctx, id)
	if errors.Is(err, ErrNotFound) {
		return nil // the student was being removed
	} else if err != nil {
		return err
	}
	entries, err := from.Journal(id).Load(ctx)
	if err != nil {
		return err
	}
	first := room.Entry{Position: 1, Checkpoint: true, Summary: listing.Summary}
	for _, entry := range entries {
		first.Updates, first.Private = append(first.Updates, entry.Updates...), append(first.Private, entry.Private...)
	}
	return to.Create(ctx, listing, first)
}
