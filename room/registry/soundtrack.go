package registry

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/recording"
)

const (
	cachedSoundtrackBytes = 8 << 20
	cachedSoundBytes      = 16 << 20 // about two hours
)

func (e edits) soundtrack(ctx context.Context, store Store, id uuid.UUID) (recording.Soundtrack, error) {
	segments, err := e.segments(ctx, store, id)
	captions, unread := e.captions(ctx, store)
	return recording.Soundtrack{Segments: segments, Cuts: e.spans(), Captions: captions}, cmp.Or(err, unread)
}

// Soundtrack lists the sound, cuts and captions that start no later than the listing goes.
func (d Download) Soundtrack(ctx context.Context) (recording.Soundtrack, error) {
	made, err := d.edits(ctx)
	if err != nil {
		return recording.Soundtrack{}, err
	}
	return d.soundtrackWith(ctx, made)
}

func (d Download) soundtrackWith(ctx context.Context, made edits) (track recording.Soundtrack, _ error) {
	end, err := d.end(ctx, made)
	if err != nil {
		return track, err
	}
	track, err = d.wholeSoundtrack(ctx, made)
	track.Segments = slices.DeleteFunc(slices.Clone(track.Segments), func(each recording.Segment) bool { return each.Start > end })
	track.Cuts = slices.DeleteFunc(slices.Clone(track.Cuts), func(each recording.Span) bool { return each.From > end })
	track.Captions = slices.DeleteFunc(slices.Clone(track.Captions), func(each recording.Caption) bool { return each.From > end })
	return track, err
}

// wholeSoundtrack returns one that is shared.
func (d Download) wholeSoundtrack(ctx context.Context, made edits) (track recording.Soundtrack, _ error) {
	if made.Stamp == 0 {
		return recording.Soundtrack{Segments: []recording.Segment{}, Cuts: []recording.Span{}, Captions: []recording.Caption{}}, nil
	}
	err := d.Share.Do(ctx, func() (err error) {
		var isCached bool
		if track, isCached = d.soundtracks.Get(made.Stamp); isCached {
			return nil
		}
		if track, err = made.soundtrack(ctx, d.store, d.listing.ID); err == nil {
			d.soundtracks.Put(made.Stamp, track, len(protocol.Line(track)))
		}
		return err
	})
	return track, err
}

// end returns the time at which the students' link to a reopened class stops. Any other link has no such time.
func (d Download) end(ctx context.Context, made edits) (int64, error) {
	if !d.listing.stopsAtEnd {
		return math.MaxInt64, nil
	}
	for _, each := range made.Cuts {
		if each.After < d.listing.Seq && d.listing.Seq <= each.Until {
			return each.From, nil
		}
	}
	return timeOfLast(recording.Lines(d.updatesWith(ctx, made, d.listing.Seq-1)))
}

// Segment returns one that this listing may hear, with its file.
func (d Download) Segment(ctx context.Context, name string) (_ recording.Segment, data []byte, _ error) {
	made, err := d.edits(ctx)
	if err != nil {
		return recording.Segment{}, nil, err
	}
	end, err := d.end(ctx, made)
	if err != nil {
		return recording.Segment{}, nil, err
	}
	stored, err := segmentsOf(d.store, d.listing.ID).Get(ctx, name)
	if err == nil && (stored.Start > end || made.excludes(stored.Segment)) {
		err = ErrNotFound
	}
	if err == nil {
		data, err = d.soundFile(ctx, name)
	}
	return stored.Segment, data, explainMissing(err, errNoSegment)
}

// soundFile returns one that is shared.
func (d Download) soundFile(ctx context.Context, name string) (data []byte, _ error) {
	err := d.Share.Do(ctx, func() (err error) {
		var isCached bool
		if data, isCached = d.soundFiles.Get(name); isCached {
			return nil
		}
		if data, err = d.store.Attachment(ctx, name); err == nil {
			d.soundFiles.Put(name, data, cap(data))
		}
		return err
	})
	return data, err
}

// withoutMissing leaves out the segments whose files the store has lost, as when a cluster's streams are restored from different moments.
func (d Download) withoutMissing(ctx context.Context, segments []recording.Segment) ([]recording.Segment, error) {
	var uncached, missing []string
	for _, each := range segments {
		if _, isCached := d.soundFiles.Get(each.Name); !isCached {
			uncached = append(uncached, each.Name)
		}
	}
	if len(uncached) == 0 {
		return segments, nil
	}
	err := d.Share.Do(ctx, func() (err error) {
		missing, err = d.store.MissingAttachments(ctx, uncached)
		return err
	})
	return slices.DeleteFunc(segments, func(each recording.Segment) bool { return slices.Contains(missing, each.Name) }), err
}
