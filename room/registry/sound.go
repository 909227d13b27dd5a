package registry

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/recording"
	"github.com/chalknet/chalknet/room/refusal"
)

type storedSegment struct {
	recording.Segment
	Bytes int `json:"bytes"`
}

func segmentsOf(store Store, id uuid.UUID) document.Folder[storedSegment] {
	return document.Folder[storedSegment]{Store: store, Owner: id.String(), Kind: "sound"}
}

// AddSound stores a segment. It is safe to repeat.
func (g *Registry) AddSound(ctx context.Context, listing Listing, segment recording.Segment, data []byte) (isKept bool, _ error) {
	if segment.Span().To > max(time.Since(listing.Created).Milliseconds(), listing.Length)+60_000 {
		return false, refusal.New(refusal.OutOfRange, "sound.inFuture")
	}
	err := g.store.PutAttachment(ctx, library.RoomUser(listing.ID), time.Time{}, segment.Name, data)
	if err == nil {
		err = segmentsOf(g.store, listing.ID).Create(ctx, segment.Name, storedSegment{segment, len(data)})
	}
	if errors.Is(err, document.ErrChanged) {
		err = nil
	}
	return err == nil, err
}

// Soundtrack lists a recording's sound.
func (d Download) Soundtrack(ctx context.Context) (recording.Soundtrack, error) {
	all, err := segmentsOf(d.store, d.listing.ID).All(ctx)
	var track recording.Soundtrack
	track.Segments, track.Cuts, track.Captions = []recording.Segment{}, []recording.Span{}, []recording.Caption{}
	for each := range maps.Values(all) {
		track.Segments = append(track.Segments, each.Segment)
	}
	slices.SortFunc(track.Segments, func(a, b recording.Segment) int { return cmp.Compare(a.Start, b.Start) })
	return track, err
}

// Segment returns one of the soundtrack's, with its file.
func (d Download) Segment(ctx context.Context, name string) (_ recording.Segment, data []byte, _ error) {
	stored, err := segmentsOf(d.store, d.listing.ID).Get(ctx, name)
	if err == nil {
		data, err = d.store.Attachment(ctx, name)
	}
	return stored.Segment, data, explainMissing(err, refusal.New(refusal.NotFound, "sound.missing"))
}
