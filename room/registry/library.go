package registry

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"iter"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos/picture"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/recording"
	"github.com/chalknet/chalknet/room/refusal"
)

// ErrNoListing is for a room or recording that is not there, or is somebody else's.
var ErrNoListing = refusal.New(refusal.NotFound, "store.noListing")

// List returns the rooms and recordings in a scope, the last stored first.
func (g *Registry) List(ctx context.Context, scope account.Scope) ([]Listing, error) {
	all, err := g.store.List(ctx)
	return slices.DeleteFunc(all, func(l Listing) bool { return !scope.Has(l.Owner) }), err
}

// ByID returns one listing.
func (g *Registry) ByID(ctx context.Context, id uuid.UUID) (Listing, error) {
	listing, err := g.store.ByID(ctx, id)
	return listing, explainMissing(err, ErrNoListing)
}

// explainMissing replaces a store's ErrNotFound by a refusal that says what is missing.
func explainMissing(err error, missing *refusal.Error) error {
	if errors.Is(err, ErrNotFound) {
		return missing
	}
	return err
}

// Upload checks and stores a recording file, or refuses it whole.
func (g *Registry) Upload(ctx context.Context, ownership account.Ownership, file io.Reader) (Listing, error) {
	reader, err := recording.NewReader(file)
	if err != nil {
		return Listing{}, err
	}
	listing := Listing{Ownership: ownership, Title: reader.Header.Title, ReplayKey: rand.Text()}
	listing.ID, listing.Created = uuid.New(), cmp.Or(reader.Header.Started, time.Now())
	reader.KeepPicture = func(read picture.Picture) error { // if the upload fails, its deletion releases them
		return g.store.PutAttachment(ctx, library.RoomUser(listing.ID), time.Time{}, read.Name, read.Data)
	}
	arriving := edits{Cuts: cutsAt(reader.Header.Cuts)}
	reader.KeepSound = func(segment recording.Segment, data []byte) error {
		if arriving.excludes(segment) {
			return nil
		}
		arriving.SoundEnd = max(arriving.SoundEnd, segment.Span().To)
		return putSegment(ctx, g.store, listing.ID, segment, data)
	}
	updates := followedBy(reader.Updates(), func() error { return arriving.storeFirst(ctx, g.store, listing.ID, reader.Captions) })
	err = g.store.Import(ctx, listing.ID, updates, func() Listing {
		listing.Summary, listing.CutShort = reader.Summary, reader.Header.CutShort
		return listing
	})
	if err != nil {
		return listing, err
	}
	return listing, g.enterCourseOrGo(ctx, listing)
}

// followedBy does something after the last of an import's updates, while its failure can still undo the import.
func followedBy(updates iter.Seq2[protocol.Update, error], finish func() error) iter.Seq2[protocol.Update, error] {
	return func(yield func(protocol.Update, error) bool) {
		for update, err := range updates {
			if !yield(update, err) || err != nil {
				return
			}
		}
		if err := finish(); err != nil {
			yield(protocol.Update{}, err)
		}
	}
}

// Rename gives a room or recording another title.
func (g *Registry) Rename(ctx context.Context, id uuid.UUID, title string) error {
	title, err := protocol.RequiredTitle(title)
	if err != nil {
		return err
	}
	return g.store.Rename(ctx, id, title)
}

// Delete removes a room or recording for good, and drops anyone who is in it.
func (g *Registry) Delete(ctx context.Context, listing Listing) error {
	defer g.closerElsewhere(ctx, listing.ID)()
	// The store goes first, so that a screen that reconnects cannot load the room again.
	err := g.store.Delete(ctx, listing.ID)
	if err == nil && listing.Code != "" {
		g.deleted.Store(listing.Code, true)
	}
	g.mu.Lock()
	entry := g.byID[listing.ID]
	delete(g.byID, listing.ID)
	g.mu.Unlock()
	if entry != nil {
		entry.close()
	}
	return err
}
