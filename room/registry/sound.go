package registry

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/recording"
	"github.com/chalknet/chalknet/room/refusal"
)

// clockSlack is how far past the room's time a segment may end, in milliseconds, since a console only estimates that time.
const clockSlack = 60_000

var errNoSegment = refusal.New(refusal.NotFound, "sound.missing")

// storedSegment is the document that goes with a segment's attachment. Both have the segment's name.
type storedSegment struct {
	recording.Segment
	Bytes int `json:"bytes"`
}

func segmentsOf(store Store, id uuid.UUID) document.Folder[storedSegment] {
	return document.Folder[storedSegment]{Store: store, Owner: id.String(), Kind: "sound"}
}

// excludes reports whether any of a segment has been cut or dropped.
func (e edits) excludes(segment recording.Segment) bool {
	return segment.Start < e.SilentUntil || slices.ContainsFunc(e.Cuts, func(c cut) bool { return c.Overlaps(segment.Span()) })
}

// AddSound stores a segment, unless it reaches into a stretch that has been cut or dropped, or starts after the class has ended.
// It is safe to repeat.
func (g *Registry) AddSound(ctx context.Context, listing Listing, segment recording.Segment, data []byte) (isKept bool, _ error) {
	ctx = context.WithoutCancel(ctx)
	made, err := readEdits(ctx, g.store, listing.ID)
	if err != nil || made.excludes(segment) {
		return false, err
	}
	if err := g.checkRoomFor(ctx, listing, made, storedSegment{segment, len(data)}); err != nil {
		return false, err
	}
	// A console that is cut off goes on recording until it hears that another has ended the class.
	if listing.Ended && listing.Code != "" {
		if last, err := made.lastTime(ctx, g.store, listing); err != nil || segment.Start > last {
			return false, err
		}
	}
	if err := putSegment(ctx, g.store, listing.ID, segment, data); err != nil {
		return false, err
	}
	// A cut that was made meanwhile may have missed the segment, so the edits are read again.
	made, err = g.edit(ctx, listing.ID, func(e *editor) error {
		if isKept = !e.excludes(segment); isKept {
			e.SoundEnd = max(e.SoundEnd, segment.Span().To)
		}
		return nil
	})
	if err == nil && !isKept {
		err = g.deleteExcluded(ctx, listing.ID, made)
	}
	return isKept, err
}

// checkRoomFor holds a new segment to the room's time, and the recording to its limits.
func (g *Registry) checkRoomFor(ctx context.Context, listing Listing, made edits, added storedSegment) error {
	made.SoundEnd -= clockSlack // or each segment would make room for the next
	present, err := g.present(ctx, listing, made)
	if err != nil {
		return err
	}
	if added.Span().To > present+clockSlack {
		return refusal.New(refusal.OutOfRange, "sound.inFuture")
	}
	all, err := segmentsOf(g.store, listing.ID).All(ctx)
	all[added.Name] = added
	total := 0
	for _, each := range all {
		total += each.Bytes
	}
	if err == nil && (len(all) > recording.MaxSegments || total > recording.MaxSoundBytes) {
		return recording.ErrTooMuchSound
	}
	return err
}

func putSegment(ctx context.Context, store Store, id uuid.UUID, segment recording.Segment, data []byte) error {
	if err := store.PutAttachment(ctx, library.RoomUser(id), time.Time{}, segment.Name, data); err != nil {
		return err
	}
	if err := segmentsOf(store, id).Create(ctx, segment.Name, storedSegment{segment, len(data)}); !errors.Is(err, document.ErrChanged) {
		return err
	}
	return nil
}

// DropSound deletes all the sound so far, with any that is still on its way. A live class may record more.
func (g *Registry) DropSound(ctx context.Context, listing Listing) error {
	ctx = context.WithoutCancel(ctx)
	made, err := g.edit(ctx, listing.ID, func(e *editor) error {
		present, err := g.present(ctx, listing, e.edits)
		e.SilentUntil, e.SoundEnd = max(e.SilentUntil, present), 0
		return err
	})
	if err != nil {
		return err
	}
	return g.unfinished(g.deleteExcluded(ctx, listing.ID, made))
}

// unfinished reports that an edit has taken effect, though the store still holds some of what it hides.
func (g *Registry) unfinished(err error) error {
	if err == nil {
		return nil
	}
	g.log.Error("part of what was cut from a recording is still in the store", "error", err)
	return refusal.New(refusal.Unconfirmed, "cut.unfinished")
}

func (e *editor) findSoundEnd(ctx context.Context) error {
	segments, err := e.segments(ctx, e.store, e.id)
	if e.SoundEnd = 0; len(segments) > 0 {
		e.SoundEnd = segments[len(segments)-1].Span().To
	}
	return err
}

// deleteExcluded takes the sound first and its documents last, so that a second try finds whatever the first has left.
func (g *Registry) deleteExcluded(ctx context.Context, id uuid.UUID, made edits) error {
	folder := segmentsOf(g.store, id)
	excluded, err := folder.All(ctx)
	maps.DeleteFunc(excluded, func(_ string, each storedSegment) bool { return !made.excludes(each.Segment) })
	if err := cmp.Or(err, release(ctx, g.store, id, slices.Collect(maps.Keys(excluded)))); err != nil {
		return err
	}
	var deletions errgroup.Group
	deletions.SetLimit(16) // those that wait together share a sync to disk
	for name := range excluded {
		deletions.Go(func() error { return folder.Delete(ctx, name) })
	}
	return deletions.Wait()
}

// segments returns those that a replay plays, by their start and their end alike. One that lies
// within another is left out: it is the edge of a cut that has yet to be made, or that never was.
func (e edits) segments(ctx context.Context, store Store, id uuid.UUID) ([]recording.Segment, error) {
	all, err := segmentsOf(store, id).All(ctx)
	inOrder := slices.SortedFunc(maps.Values(all), func(a, b storedSegment) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.Length, a.Length), cmp.Compare(a.Name, b.Name))
	})
	segments, end := []recording.Segment{}, int64(0)
	for _, each := range inOrder {
		if each.Span().To > end && !e.excludes(each.Segment) {
			segments, end = append(segments, each.Segment), each.Span().To
		}
	}
	return segments, err
}
