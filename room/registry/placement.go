package registry

import (
	"context"
	"errors"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/protocol"
)

// Placement is how a room or recording stands on its course's page.
type Placement struct {
	// Code is the only one that the course's link may give out. A teacher changes a room's code to shut somebody
	// out, and that somebody has the link too, so the link does not follow until the teacher says so.
	Code     string `json:"code,omitempty"`
	IsHidden bool   `json:"hidden,omitempty"`
}

const placementName = "placement"

func placements(store Store, l Listing) document.Folder[Placement] {
	return document.Folder[Placement]{Store: store, Owner: l.ID.String(), Kind: placementName}
}

// PlacementOf reads one small document, unless the listing is in no course.
func (g *Registry) PlacementOf(ctx context.Context, l Listing) (Placement, error) {
	return placementOf(ctx, g.store, l)
}

func placementOf(ctx context.Context, store Store, l Listing) (Placement, error) {
	if l.Course == "" {
		return Placement{}, nil
	}
	found, err := placements(store, l).Get(ctx, placementName)
	if errors.Is(err, document.ErrNotFound) {
		err = nil
	}
	return found, err
}

func place(ctx context.Context, store Store, l Listing, isHidden bool) error {
	if l.Course == "" {
		return nil
	}
	return placements(store, l).Update(ctx, placementName, func(*Placement) (*Placement, error) { return &Placement{l.Code, isHidden}, nil })
}

// SetHidden takes a room or recording off its course's page, or puts it back.
func (g *Registry) SetHidden(ctx context.Context, l Listing, isHidden bool) error {
	err := placements(g.store, l).Update(ctx, placementName, func(old *Placement) (*Placement, error) {
		return &Placement{protocol.ValueOr(old, Placement{}).Code, isHidden}, nil
	})
	if err != nil {
		return err
	}
	return g.Courses.NoteArrival(ctx, l.Ownership)
}

// enterCourseOrGo deletes a new room or recording that cannot enter its course.
func (g *Registry) enterCourseOrGo(ctx context.Context, l Listing) error {
	ctx = context.WithoutCancel(ctx)
	err := place(ctx, g.store, l, false)
	if err == nil {
		err = g.Courses.NoteArrival(ctx, l.Ownership)
	}
	if err != nil {
		err = errors.Join(err, g.Delete(ctx, l))
	}
	return err
}

// CreateHidden is Create for a room that its course's page never offers, not even for a moment.
func (g *Registry) CreateHidden(ctx context.Context, ownership account.Ownership, scene demos.Scene, lesson *demos.Lesson) (Listing, string, error) {
	listing, token, err := g.Create(ctx, account.Ownership{Owner: ownership.Owner}, scene, lesson)
	if err == nil && ownership.Course != "" {
		if err = g.Move(ctx, listing, ownership, true); err != nil {
			err = errors.Join(err, g.Delete(context.WithoutCancel(ctx), listing))
		}
	}
	listing.Ownership = ownership
	return listing, token, err
}

// Move puts a room or recording in a course, or in none. The course's link then gives out the room's present code, unless it is hidden.
func (g *Registry) Move(ctx context.Context, l Listing, to account.Ownership, isHidden bool) error {
	ctx, from := context.WithoutCancel(ctx), l.Ownership
	l.Ownership = to
	if err := place(ctx, g.store, l, isHidden); err != nil {
		return err
	}
	if err := g.store.SetOwnership(ctx, l.ID, to); err != nil {
		return err
	}
	err := g.Courses.NoteArrival(ctx, to)
	if errors.Is(err, course.ErrNotFound) {
		return errors.Join(err, g.store.SetOwnership(ctx, l.ID, from))
	}
	return errors.Join(err, g.FollowMove(ctx, l))
}
