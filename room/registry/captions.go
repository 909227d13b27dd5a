package registry

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/recording"
)

// SetCaptions replaces a recording's captions, whose times are the room's. With none, it removes them.
func (g *Registry) SetCaptions(ctx context.Context, id uuid.UUID, captions []recording.Caption) error {
	if err := recording.CheckCaptions(captions); err != nil {
		return err
	}
	_, err := g.edit(context.WithoutCancel(ctx), id, func(e *editor) error { return e.setCaptions(ctx, captions) })
	return err
}

// setCaptions leaves out those that lie wholly in a cut. One that runs across a cut was written for the replay as it now plays.
func (e *editor) setCaptions(ctx context.Context, captions []recording.Caption) (err error) {
	kept := slices.DeleteFunc(slices.Clone(captions), func(caption recording.Caption) bool {
		return slices.ContainsFunc(e.Cuts, func(c cut) bool { return c.From <= caption.From && caption.To <= c.To })
	})
	slices.SortStableFunc(kept, func(a, b recording.Caption) int { return cmp.Compare(a.From, b.From) })
	if e.Captions = ""; len(kept) > 0 {
		e.Captions, err = e.attach(ctx, protocol.Line(kept))
	}
	return err
}

// cutCaptions takes out each caption that is on show at any moment of a stretch, since nothing says which of its words fall there.
func (e *editor) cutCaptions(ctx context.Context, span recording.Span) error {
	captions, err := e.captions(ctx, e.store)
	if err != nil {
		return err
	}
	return e.setCaptions(ctx, slices.DeleteFunc(captions, func(caption recording.Caption) bool { return caption.Overlaps(span) }))
}

func (e edits) captions(ctx context.Context, store Store) ([]recording.Caption, error) {
	captions := []recording.Caption{}
	if e.Captions == "" {
		return captions, nil
	}
	data, err := store.Attachment(ctx, e.Captions)
	if err == nil {
		err = json.Unmarshal(data, &captions)
	}
	return captions, err
}
