package registry

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/recording"
	"github.com/chalknet/chalknet/room/share"
)

// Copied counts what Copy did.
type Copied struct{ Recordings, Skipped, Lessons, Assignments int }

// Copy adds one store's recordings, lessons and assignments to another, with their titles, replay keys and pictures.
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
	lessons, err := from.Lessons(ctx)
	if err != nil {
		return done, err
	}
	listed, err := to.Lessons(ctx)
	if err != nil {
		return done, err
	}
	for _, listing := range slices.Backward(lessons) {
		if slices.ContainsFunc(listed, func(other library.Listing) bool { return other.ID == listing.ID }) {
			done.Skipped++
			continue
		}
		if err := library.CopyLesson(ctx, from, to, listing); err != nil {
			return done, fmt.Errorf("%q: %w", listing.Title, err)
		}
		done.Lessons++
	}
	err = copyAssignments(ctx, from, to, &done)
	return done, err
}

func copyRecording(ctx context.Context, from, to Store, listing Listing) error {
	lines := recording.Lines(recording.NewPages(from).Read(ctx, listing.ID, 0, listing.Seq, share.New(share.Limit{})))
	listing.JoinCodes = room.JoinCodes{}
	return to.Import(ctx, listing.ID, func(yield func(protocol.Update, error) bool) {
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
	}, func() Listing { return listing })
}
