package registry

// A room reads its listing when it is loaded. This file tells one that is running of a later change.

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/course"
)

// RevokeStaff ends every teacher's, assistant's and projector's token of a room, and closes their screens, on any node.
// It loads no room, and leaves students alone. A room that has gone is no error, and after an error it can be repeated.
func (g *Registry) RevokeStaff(ctx context.Context, id uuid.UUID) error {
	ctx = context.WithoutCancel(ctx) // the store and a running room must not be left at odds
	era, err := g.store.NextStaffEra(ctx, id)
	if err != nil || era == 0 {
		return err
	}
	return g.ifRunning(ctx, id, func(r Room) error { return r.BeginStaffEra(ctx, era) })
}

// FollowMove tells a room that has changed its course whether it can now admit only an LMS's learners.
func (g *Registry) FollowMove(ctx context.Context, moved Listing) error {
	hasLMS, err := g.hasLMS(ctx, moved)
	if err != nil || moved.Code == "" {
		return err
	}
	return g.ifRunning(ctx, moved.ID, func(r Room) error { return r.SetHasLMS(ctx, hasLMS) })
}

func (g *Registry) hasLMS(ctx context.Context, listing Listing) (bool, error) {
	if listing.Course == "" {
		return false, nil
	}
	found, err := g.Courses.Get(ctx, listing.Course)
	if errors.Is(err, course.ErrNotFound) {
		err = nil
	}
	return found.Platform != "", err
}

// ifRunning calls tell if any node runs the room.
func (g *Registry) ifRunning(ctx context.Context, id uuid.UUID, tell func(Room) error) error {
	if g.cluster != nil {
		return g.ifHeld(ctx, id, tell)
	}
	g.mu.Lock()
	entry := g.byID[id]
	g.mu.Unlock()
	if entry != nil {
		// This waits for a load that may have read the listing before. A room that fails to load, or stops, reads it afresh.
		if r, err := entry.room(); err == nil {
			_ = tell(r)
		}
	}
	return nil
}

func (g *Registry) ifHeld(ctx context.Context, id uuid.UUID, tell func(Room) error) error {
	holder, err := g.cluster.Holder(ctx, id)
	if err == nil {
		var r Room
		if r, err = g.follow(ctx, holder); err == nil {
			defer r.Close()
			return tell(r)
		}
	}
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrDeleted) {
		return nil // no node runs it, and one that is loading it or is cut off calls rereadListing
	}
	return err
}

// rereadListing catches a revocation or a move that came when no other node could reach a room.
func (g *Registry) rereadListing(ctx context.Context, r Room) error {
	if len(r.JoinCodes().Code) == ownRoomCodeLength {
		return nil // a student's own room has no staff, and never moves
	}
	listing, err := g.store.ByID(ctx, r.ID())
	if err != nil {
		return err
	}
	if err := r.BeginStaffEra(ctx, listing.StaffEra); err != nil {
		return err
	}
	hasLMS, err := g.hasLMS(ctx, listing)
	if err != nil {
		return err
	}
	return r.SetHasLMS(ctx, hasLMS)
}

// rereadListings closes a room whose listing cannot be read, since its next load reads that afresh.
func (g *Registry) rereadListings() {
	_ = forEachAtOnce(g.Running(), func(_ int, r Room) error { // none of them fails
		if g.rereadListing(g.closing, r) != nil {
			r.Close()
		}
		return nil
	})
}
