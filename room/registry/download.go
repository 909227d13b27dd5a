package registry

import (
	"context"
	"errors"
	"io"
	"iter"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/lru"
	"github.com/chalknet/chalknet/room/recording"
	"github.com/chalknet/chalknet/room/share"
)

// downloads counts the work of each download against its recording, and lets them share it.
type downloads struct {
	pages *recording.Pages
	// soundtracks is keyed by the stamp of their edits, so that a class that polls one has it read once.
	soundtracks *lru.Cache[int64, recording.Soundtrack]
	// soundFiles is keyed by a segment's name, which covers its content. It spares the store when a class listens to one replay.
	soundFiles  *lru.Cache[string, []byte]
	byRecording *share.Owners[uuid.UUID]
}

func newDownloads(store Store) downloads {
	return downloads{
		pages:       recording.NewPages(cutStore{store}),
		soundtracks: lru.New[int64, recording.Soundtrack](cachedSoundtrackBytes),
		soundFiles:  lru.New[string, []byte](cachedSoundBytes),
		byRecording: &share.Owners[uuid.UUID]{
			Within: share.New(share.Limit{Turns: 2}),
			Each:   share.Limit{Cores: 0.5, Burst: 2 * time.Second},
		},
	}
}

// Download is one request for a recording.
type Download struct {
	// Share is its own part of the recording's, so that a cheap download does not wait for costly ones.
	Share *share.Share
	// Close must be called when it is over.
	Close func()

	listing Listing
	store   Store
	downloads
	library *library.Library
}

// Download starts a download of a recording, as far as the listing says that it goes.
func (g *Registry) Download(listing Listing) Download {
	whole, release := g.downloads.byRecording.Hold(listing.ID)
	return Download{whole.Part(share.Limit{}), release, listing, g.store, g.downloads, g.Library}
}

// updates yields the recording's lines after a seq, less what has been erased or cut.
func (d Download) updates(ctx context.Context, after uint64) iter.Seq2[[]byte, error] {
	made, err := d.edits(ctx)
	if err != nil {
		return failing(err)
	}
	return d.updatesWith(ctx, made, after)
}

func (d Download) updatesWith(ctx context.Context, made edits, after uint64) iter.Seq2[[]byte, error] {
	return d.pages.Read(ctx, d.listing.ID, after, made.lastSeq(d.listing), d.Share)
}

func (d Download) edits(ctx context.Context) (edits, error) {
	return readEdits(ctx, d.store, d.listing.ID)
}

// WriteRecording streams the recording for a player on this server, which fetches pictures and sound by their address.
// It leaves out the updates up to after.
func (d Download) WriteRecording(ctx context.Context, w io.Writer, after uint64) error {
	made, err := d.edits(ctx)
	if err != nil {
		return err
	}
	return recording.Write(w, d.header(made), d.updatesWith(ctx, made, after))
}

// WriteFile streams the whole recording with its sound and the pictures that it shows, so that it needs no server.
func (d Download) WriteFile(ctx context.Context, w io.Writer) error {
	made, err := d.edits(ctx)
	if err != nil {
		return err
	}
	track, err := d.soundtrackWith(ctx, made)
	if err == nil {
		track.Segments, err = d.withoutMissing(ctx, track.Segments)
	}
	if err != nil {
		return err
	}
	header, lines := d.header(made), d.updatesWith(ctx, made, 0)
	if header.Cuts = track.Cuts; d.listing.IsVersion2 {
		lines = recording.WithPictures(lines, func(name string) ([]byte, error) { return d.picture(ctx, name) })
	}
	if len(track.Segments)+len(track.Captions) > 0 {
		header.Version = recording.VersionWithSound
		lines = recording.WithSound(lines, track, func(name string) ([]byte, error) { return d.soundFile(ctx, name) })
	}
	return recording.Write(w, header, lines)
}

// picture returns nil for one that is missing.
func (d Download) picture(ctx context.Context, name string) (data []byte, err error) {
	err = d.Share.Do(ctx, func() (err error) {
		data, err = d.library.ScaledPicture(ctx, name, 0)
		return err
	})
	if errors.Is(err, library.ErrNoPicture) {
		return nil, nil
	}
	return data, err
}

func (d Download) header(made edits) recording.Header {
	l := d.listing
	header := recording.Header{Title: l.Title, Started: l.Created, LastSeq: made.lastSeq(l), Live: l.Code != "" && !l.Ended, CutShort: l.CutShort}
	if l.IsVersion2 {
		header.Version = recording.VersionWithSlides
	}
	return header
}
