package registry

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/recording"
	"github.com/chalknet/chalknet/room/share"
)

// Copied counts what Copy did.
type Copied struct{ Recordings, Skipped, Lessons, Assignments, Courses int }

// Copy adds one store's recordings, lessons and assignments to another, with their owners, titles, replay keys, pictures and sound,
// and then its teachers, courses and platforms.
// A room arrives as its recording. What is there already is skipped, so it is safe to repeat.
func Copy(ctx context.Context, from, to Store) (done Copied, err error) {
	listings, err := from.List(ctx)
	if err != nil {
		return done, err
	}
	for _, listing := range slices.Backward(listings) {
		_, err := to.ByID(ctx, listing.ID)
		tally := &done.Skipped
		if errors.Is(err, ErrNotFound) {
			tally, err = &done.Recordings, copyRecording(ctx, from, to, listing)
		}
		if err == nil && listing.ReplayKey != "" { // also for one that is skipped, as a copy may have broken off here
			err = to.AddStudentKey(ctx, listing.ID, listing.ReplayKey)
		}
		if err != nil {
			return done, fmt.Errorf("%q: %w", cmp.Or(listing.Title, listing.ID.String()), err)
		}
		*tally++
	}
	copied, skipped, err := library.CopyLessons(ctx, from, to)
	if done.Lessons, done.Skipped = copied, done.Skipped+skipped; err != nil {
		return done, err
	}
	if err := copyAssignments(ctx, from, to, &done); err != nil {
		return done, err
	}
	err = copyDepartment(ctx, from, to, &done)
	return done, err
}

// copyDepartment adds the teachers, platforms, keys and courses, with each course's learners and scores. The courses
// themselves come last, so that a node which is running never acts on one whose contents have yet to arrive.
func copyDepartment(ctx context.Context, from, to Store, done *Copied) error {
	courses, err := course.NewList(from).Everyones(ctx)
	if err != nil {
		return err
	}
	for _, each := range courses {
		if _, err := course.NewList(to).Get(ctx, each.ID); errors.Is(err, course.ErrNotFound) {
			done.Courses++
		}
		if err := document.Copy(ctx, from, to, each.ID); err != nil {
			return fmt.Errorf("%q: %w", each.Title, err)
		}
	}
	return document.Copy(ctx, from, to, document.Server)
}

// copyRecording leaves behind what has been erased or cut.
func copyRecording(ctx context.Context, from, to Store, listing Listing) error {
	made, err := readEdits(ctx, from, listing.ID)
	if err != nil {
		return err
	}
	placement, err := placementOf(ctx, from, listing)
	if err != nil {
		return err
	}
	// A course's page offers every upload, and a class that never ended may hold next week's answers.
	isHidden := placement.IsHidden || listing.Course != "" && !listing.hasEverEnded()
	listing.Seq, listing.EndedSeq = made.lastSeq(listing), made.lastSeq(listing.asEnded())
	listing.JoinCodes = room.JoinCodes{}
	lines := recording.Lines(recording.NewPages(cutStore{from}).Read(ctx, listing.ID, 0, listing.Seq, share.New(share.Limit{})))
	updates := func(yield func(protocol.Update, error) bool) {
		shown := recording.Shown{}
		for line, err := range lines {
			var update protocol.Update
			if err == nil {
				err = library.CopyAttachments(ctx, from, to, library.RoomUser(listing.ID), time.Time{}, shown.Add(line))
			}
			if err == nil {
				err = json.Unmarshal(line, &update)
			}
			if !yield(update, err) {
				return
			}
		}
	}
	withTheRest := followedBy(updates, func() error {
		return errors.Join(copySoundtrack(ctx, from, to, listing.ID, made), place(ctx, to, listing, isHidden))
	})
	return to.Import(ctx, listing.ID, withTheRest, func() Listing { return listing })
}

func copySoundtrack(ctx context.Context, from, to Store, id uuid.UUID, made edits) error {
	track, err := made.soundtrack(ctx, from, id)
	if err != nil {
		return err
	}
	for _, segment := range track.Segments {
		data, err := from.Attachment(ctx, segment.Name)
		if err == nil {
			err = putSegment(ctx, to, id, segment, data)
		}
		if err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
	}
	return edits{Cuts: cutsAt(track.Cuts), SoundEnd: made.SoundEnd}.storeFirst(ctx, to, id, track.Captions)
}
