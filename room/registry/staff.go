package registry

import (
	"context"
	"errors"

	"github.com/google/uuid"
)

// RevokeStaff ends every teacher's, assistant's and projector's token of a room, and closes their screens, on any node.
// It loads no room, and leaves students alone. A room that has gone is no error, and after an error it can be repeated.
func (g *Registry) RevokeStaff(ctx context.Context, id uuid.UUID) error {
	ctx = context.WithoutCancel(ctx) // the store and a running room must not be left at odds
	era, err := g.store.NextStaffEra(ctx, id)
	if err != nil || era == 0 {
		return err
	}
	if g.cluster != nil {
		return g.tellHolderOfEra(ctx, id, era)
	}
	g.mu.Lock()
	entry := g.byID[id]
	g.mu.Unlock()
	if entry != nil {
		// This waits for a load that may have read the era before. A room that fails to load, or stops, reads it afresh.
		if r, err := entry.room(); err == nil {
			_ = r.BeginStaffEra(ctx, era)
		}
	}
	return nil
}

func (g *Registry) tellHolderOfEra(ctx context.Context, id uuid.UUID, era int) error {
	holder, err := g.cluster.Holder(ctx, id)
	if err == nil {
		var r Room
		if r, err = g.follow(ctx, holder); err == nil {
			defer r.Close()
			return r.BeginStaffEra(ctx, era)
		}
	}
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrDeleted) {
		return nil // no node runs it, and one that is loading it calls rereadStaffEra
	}
	return err
}

// rereadStaffEra catches a revocation that came while a room was loading, when no other node could reach it.
func (g *Registry) rereadStaffEra(ctx context.Context, r Room) error {
	listing, err := g.store.ByID(ctx, r.ID())
	if err != nil {
		return err
	}
	return r.BeginStaffEra(ctx, listing.StaffEra)
}
