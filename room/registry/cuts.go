package registry

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/recording"
	"github.com/chalknet/chalknet/room/refusal"
)

// cut is a stretch that has been taken out of a recording.
type cut struct {
	recording.Span
	// The updates after one seq and up to another give way to the attachment Snapshot. It is empty
	// if the stretch has no updates, or if the recording arrived with the cut already made.
	After    uint64 `json:"after,omitempty"`
	Until    uint64 `json:"until,omitempty"`
	Snapshot string `json:"snapshot,omitempty"`
	// IsEnd says that it ran to the end of a class that was over. The replay then stops at the cut unless the class is reopened,
	// or a phone that woke the next day would bring out the snapshot, with what was on show at the end.
	IsEnd bool `json:"isEnd,omitempty"`
}

// cutsAt returns the cuts of a recording whose updates have been cut elsewhere.
func cutsAt(spans []recording.Span) (cuts []cut) {
	for _, span := range spans {
		cuts = append(cuts, cut{Span: span})
	}
	return cuts
}

func (e edits) spans() []recording.Span {
	spans := make([]recording.Span, len(e.Cuts))
	for k, each := range e.Cuts {
		spans[k] = each.Span
	}
	return spans
}

func (c cut) endsReplayOf(l Listing) bool { return c.IsEnd && l.Ended && l.EndedSeq < c.Until }

// lastSeq returns where a listing's recording now ends. It never ends on a cut's snapshot, which is only there to go on from.
func (e edits) lastSeq(l Listing) uint64 {
	for _, each := range e.Cuts {
		if each.After < l.Seq && l.Seq <= each.Until || each.endsReplayOf(l) {
			return min(each.After, l.Seq)
		}
	}
	return l.Seq
}

// Cut takes a stretch out of a recording for good, with its sound and captions. It is safe to repeat.
func (g *Registry) Cut(ctx context.Context, listing Listing, span recording.Span) error {
	if span.To = min(span.To, protocol.LongestTime); !span.InRange() {
		return recording.ErrBadCut
	}
	ctx = context.WithoutCancel(ctx) // a teacher who closes the page must not leave it half deleted
	var plan *cutPlan
	made, err := g.edit(ctx, listing.ID, func(e *editor) (err error) {
		// Each segment that a live class uploads forces another try, and a long recording takes longer to read than the wait for the next.
		if plan == nil || plan.cutsStamp != e.CutsStamp {
			if plan, err = g.planCut(ctx, e, listing, span); err != nil {
				return err
			}
		}
		e.Cuts, e.CutsStamp = plan.cuts, rand.Int64()
		return cmp.Or(e.cutCaptions(ctx, plan.asked), e.findSoundEnd(ctx))
	})
	if err != nil {
		return err
	}
	for _, each := range made.Cuts { // the journal may have let go of more of the earlier ones by now
		if each.Snapshot != "" {
			err = cmp.Or(err, g.store.Discard(ctx, listing.ID, each.After, each.Until))
		}
	}
	return g.unfinished(cmp.Or(g.deleteExcluded(ctx, listing.ID, made), g.releasePictures(ctx, listing, made, plan.pictures), err))
}

// cutPlan is what a new cut makes of a recording's cuts. It holds until another cut is made.
type cutPlan struct {
	cutsStamp int64          // of the edits that it was worked out from
	asked     recording.Span // as far as the recording goes
	cuts      []cut          // all of them, with the new one, which takes in those that it meets
	pictures  recording.Shown
}

// planCut reads the recording as far as a cut's end, and stores the snapshot that is to take the cut's place.
func (g *Registry) planCut(ctx context.Context, e *editor, listing Listing, span recording.Span) (*cutPlan, error) {
	present, err := g.present(ctx, listing, e.edits)
	if err != nil {
		return nil, err
	}
	if span.From >= present {
		return nil, refusal.New(refusal.OutOfRange, "cut.pastEnd")
	}
	// The listing is read after the time, so that it reaches every update up to then that has been stored.
	if listing, err = g.ByID(ctx, listing.ID); err != nil {
		return nil, err
	}
	span.To = min(span.To, present)
	merged, others := e.mergeCuts(listing, span, present)
	if len(others) >= recording.MaxCuts {
		return nil, refusal.New(refusal.Full, "cut.tooMany", "most", recording.MaxCuts)
	}
	gap, err := recording.FindGap(e.updates(ctx, e.store, e.id, 0, listing.Seq), merged)
	if err != nil {
		return nil, err
	}
	added, err := e.cutFor(ctx, listing, merged, gap)
	cuts := slices.SortedFunc(slices.Values(append(others, added)), func(a, b cut) int { return cmp.Compare(a.From, b.From) })
	return &cutPlan{e.CutsStamp, span, cuts, gap.Pictures}, err
}

// cutFor returns the cut that leaves a gap, once its snapshot is stored.
func (e *editor) cutFor(ctx context.Context, listing Listing, span recording.Span, gap recording.Gap) (made cut, err error) {
	if gap.After == 0 && !gap.IsFollowed {
		return made, refusal.New(refusal.OutOfRange, "cut.everything")
	}
	made = cut{Span: span, After: gap.After, Until: gap.Until, IsEnd: listing.Ended && !gap.IsFollowed}
	if gap.Snapshot == nil {
		return made, nil
	}
	if listing.Code == "" && !gap.IsFollowed { // nothing can ever follow, so what was on show need not be kept
		gap.Snapshot = protocol.Line(protocol.Update{Seq: gap.Until, Time: span.To})
	}
	made.Snapshot, err = e.attach(ctx, gap.Snapshot)
	return made, err
}

// mergeCuts widens a span by the cuts that it meets, and returns the others.
func (e edits) mergeCuts(listing Listing, span recording.Span, present int64) (_ recording.Span, others []cut) {
	for _, each := range e.Cuts {
		if each.endsReplayOf(listing) && span.To >= each.From {
			span.To = present // whatever has come since is hidden, and must stay so
		}
		if each.To < span.From || span.To < each.From {
			others = append(others, each)
		} else {
			span = recording.Span{From: min(span.From, each.From), To: max(span.To, each.To)}
		}
	}
	return span, others
}

// releasePictures deletes those of an upload's pictures that only a cut showed. A room keeps its own, for its scenes.
func (g *Registry) releasePictures(ctx context.Context, listing Listing, made edits, inCut recording.Shown) error {
	if listing.Code != "" || len(inCut) == 0 {
		return nil
	}
	stillShown := recording.Shown{}
	for line, err := range made.updates(ctx, g.store, listing.ID, 0, made.lastSeq(listing)) {
		if err != nil {
			return err
		}
		stillShown.Add(line)
	}
	return release(ctx, g.store, listing.ID, slices.DeleteFunc(slices.Collect(maps.Keys(inCut)), func(name string) bool { return stillShown[name] }))
}

// cutStore is a store whose recordings have had their cuts made. Erasures are scrubbed from what it yields, snapshots and all.
type cutStore struct{ Store }

// Edition implements recording.Store.
func (s cutStore) Edition(ctx context.Context, id uuid.UUID) (int64, error) {
	// In this order, since a room that is being deleted may lose its edits first.
	made, err := readEdits(ctx, s.Store, id)
	if err != nil {
		return 0, err
	}
	edition, err := s.Store.Edition(ctx, id)
	return edition ^ made.CutsStamp, err
}

// Updates implements recording.Store.
func (s cutStore) Updates(ctx context.Context, id uuid.UUID, after, until uint64) iter.Seq2[[]byte, error] {
	made, err := readEdits(ctx, s.Store, id)
	if err != nil {
		return failing(err)
	}
	return made.updates(ctx, s.Store, id, after, until)
}

func failing(err error) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) { yield(nil, err) }
}

// updates yields a store's lines with a snapshot in place of each cut. It never asks the store for a line that is cut.
func (e edits) updates(ctx context.Context, store Store, id uuid.UUID, after, until uint64) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		yieldUpTo := func(last uint64) (wantsMore bool) {
			for line, err := range store.Updates(ctx, id, after, last) {
				if !yield(line, err) || err != nil {
					return false
				}
			}
			return true
		}
		for _, each := range e.Cuts {
			if each.Snapshot == "" || each.Until <= after {
				continue
			}
			if !yieldUpTo(min(each.After, until)) || each.Until > until {
				return
			}
			snapshot, err := store.Attachment(ctx, each.Snapshot)
			if after = each.Until; !yield(snapshot, err) || err != nil {
				return
			}
		}
		yieldUpTo(until)
	}
}
