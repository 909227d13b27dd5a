package registry

import (
	"context"
	"io"
	"iter"
	"time"

	"github.com/google/uuid"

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
	pages   *recording.Pages
}

// Download starts a download of a recording, as far as the listing says that it goes.
func (g *Registry) Download(listing Listing) Download {
	whole, release := g.downloads.byRecording.Hold(listing.ID)
	return Download{whole.Part(share.Limit{}), release, listing, g.downloads.pages}
}

func (d Download) updates(ctx context.Context, after uint64) iter.Seq2[[]byte, error] {
	return d.pages.Read(ctx, d.listing.ID, after, d.listing.Seq, d.Share)
}

// WriteRecording streams the recording, leaving out the updates up to after.
func (d Download) WriteRecording(ctx context.Context, w io.Writer, after uint64) error {
	l := d.listing
	header := recording.Header{Title: l.Title, Started: l.Created, LastSeq: l.Seq, Live: l.Code != "" && !l.Ended, CutShort: l.CutShort}
	return recording.Write(w, header, d.updates(ctx, after))
}

// WriteVotes writes the totals of its questions as CSV.
func (d Download) WriteVotes(ctx context.Context, w io.Writer) error {
	return recording.WriteVotes(w, recording.Lines(d.updates(ctx, 0)))
}
