package registry

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/recording"
	"github.com/chalknet/chalknet/room/refusal"
)

// List returns every room and recording, the last stored first.
func (g *Registry) List(ctx context.Context) ([]Listing, error) { return g.store.List(ctx) }

// ByID returns one listing.
func (g *Registry) ByID(ctx context.Context, id uuid.UUID) (Listing, error) {
	listing, err := g.store.ByID(ctx, id)
	return listing, explainMissing(err, "That room or recording is not here. It may have been deleted.")
}

// ByReplayKey returns the listing that a replay link leads to.
func (g *Registry) ByReplayKey(ctx context.Context, key string) (Listing, error) {
	listing, err := g.store.ByReplayKey(ctx, key)
	return listing, explainMissing(err, "There is no recording at this link. It may be incomplete, or the teacher may have withdrawn it.")
}

func explainMissing(err error, message string) error {
	if errors.Is(err, ErrNotFound) {
		return refusal.New(refusal.NotFound, "%s", message)
	}
	return err
}

// WriteRecording streams a listing's recording, leaving out the updates up to after.
func (g *Registry) WriteRecording(ctx context.Context, w io.Writer, listing Listing, after uint64) error {
	header := recording.Header{
		Title: listing.Name(), Started: listing.Created, LastSeq: listing.Seq,
		Live: listing.Code != "" && !listing.Ended, CutShort: listing.CutShort,
	}
	erased, err := g.store.Erasures(ctx, listing.ID)
	if err != nil {
		return err
	}
	return recording.Write(w, header, recording.Scrub(g.store.Updates(ctx, listing.ID, after, listing.Seq), erased))
}

// WriteVotes writes the totals of a listing's questions as CSV.
func (g *Registry) WriteVotes(ctx context.Context, w io.Writer, listing Listing) error {
	return recording.WriteVotes(w, g.store.Updates(ctx, listing.ID, 0, listing.Seq))
}

// Upload checks and stores a recording file, or refuses it whole.
func (g *Registry) Upload(ctx context.Context, file io.Reader) (Listing, error) {
	reader, err := recording.NewReader(file)
	if err != nil {
		return Listing{}, err
	}
	listing := Listing{Title: reader.Header.Title, ReplayKey: rand.Text()}
	listing.ID, listing.Created = uuid.New(), cmp.Or(reader.Header.Started, time.Now())
	err = g.store.Import(ctx, listing.ID, reader.Updates(), func() Listing {
		listing.Summary, listing.CutShort = reader.Summary, reader.Header.CutShort
		return listing
	})
	return listing, err
}

// Rename gives a room or recording another title.
func (g *Registry) Rename(ctx context.Context, id uuid.UUID, title string) error {
	if title = strings.TrimSpace(title); title == "" {
		return refusal.New(refusal.OutOfRange, "A title cannot be empty.")
	}
	if err := demos.CheckTitle(title); err != nil {
		return refusal.New(refusal.OutOfRange, "That %v.", err)
	}
	return g.store.Rename(ctx, id, title)
}

// RenewLink makes a new replay link, and the old one stops working.
func (g *Registry) RenewLink(ctx context.Context, id uuid.UUID) error {
	return g.store.SetReplayKey(ctx, id, rand.Text())
}

// WithdrawLink leaves a recording with no replay link.
func (g *Registry) WithdrawLink(ctx context.Context, id uuid.UUID) error {
	return g.store.SetReplayKey(ctx, id, "")
}

// Delete removes a room or recording for good, and drops anyone who is in it.
func (g *Registry) Delete(ctx context.Context, listing Listing) error {
	// The store goes first, so that a screen that reconnects cannot load the room again.
	err := g.store.Delete(ctx, listing.ID)
	g.mu.Lock()
	entry := g.byID[listing.ID]
	delete(g.byID, listing.ID)
	g.mu.Unlock()
	if entry != nil {
		entry.close()
	}
	if g.cluster != nil {
		g.closeElsewhere(ctx, listing.ID)
	}
	return err
}
