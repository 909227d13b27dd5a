package registry

import (
	"context"
	"errors"
	"io"
	"iter"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/recording"
	"github.com/chalknet/chalknet/room/share"
)

// downloads counts the work of each download against its recording, and lets them share it.
type downloads struct {
	pages       *recording.Pages
	byRecording *share.Owners[uuid.UUID]
}

func newDownloads(store Store) downloads {
	return downloads{recording.NewPages(store), &share.Owners[uuid.UUID]{
		Within: share.New(share.Limit{Turns: 2}),
		Each:   share.Limit{Cores: 0.5, Burst: 2 * time.Second},
	}}
}

// Download is one request for a recording.
type Download struct {
	// Share is its own part of the recording's, so that a cheap download does not wait for costly ones.
	Share *share.Share
	// Close must be called when it is over.
	Close func()

	listing Listing
	store   Store
	pages   *recording.Pages
	library *library.Library
}

// Download starts a download of a recording, as far as the listing says that it goes.
func (g *Registry) Download(listing Listing) Download {
	whole, release := g.downloads.byRecording.Hold(listing.ID)
	return Download{whole.Part(share.Limit{}), release, listing, g.store, g.downloads.pages, g.Library}
}

func (d Download) updates(ctx context.Context, after uint64) iter.Seq2[[]byte, error] {
	return d.pages.Read(ctx, d.listing.ID, after, d.listing.Seq, d.Share)
}

// WriteRecording streams the recording for a player on this server, which fetches pictures by their address.
// It leaves out the updates up to after.
func (d Download) WriteRecording(ctx context.Context, w io.Writer, after uint64) error {
	return recording.Write(w, d.header(), d.updates(ctx, after))
}

// WriteFile streams the whole recording with the pictures that it shows, so that it needs no server.
func (d Download) WriteFile(ctx context.Context, w io.Writer) error {
	if !d.listing.IsVersion2 {
		return d.WriteRecording(ctx, w, 0)
	}
	return recording.Write(w, d.header(), recording.WithPictures(d.updates(ctx, 0), func(name string) (data []byte, err error) {
		err = d.Share.Do(ctx, func() (err error) {
			data, err = d.library.ScaledPicture(ctx, name, 0)
			return err
		})
		if errors.Is(err, library.ErrNoPicture) {
			return nil, nil
		}
		return data, err
	}))
}

func (d Download) header() recording.Header {
	l := d.listing
	header := recording.Header{Title: l.Title, Started: l.Created, LastSeq: l.Seq, Live: l.Code != "" && !l.Ended, CutShort: l.CutShort}
	if l.IsVersion2 {
		header.Version = recording.Version
	}
	return header
}
