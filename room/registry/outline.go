package registry

import (
	"context"
	"crypto/sha256"
	"fmt"

	"golang.org/x/sync/singleflight"

	"github.com/chalknet/chalknet/room/lru"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/recording"
)

const cachedOutlineBytes = 16 << 20

// outlines lets a class that opens its recaps together have the recording read once.
type outlines struct {
	cache   *lru.Cache[string, *recording.Outline]
	reading singleflight.Group
}

func newOutlines() *outlines {
	return &outlines{cache: lru.New[string, *recording.Outline](cachedOutlineBytes)}
}

// Outline returns that of a recording, as far as the listing says that it goes, and without what has been erased or cut.
func (g *Registry) Outline(ctx context.Context, listing Listing) (*recording.Outline, error) {
	erasures, err := g.store.Erasures(ctx, listing.ID)
	if err != nil {
		return nil, err
	}
	edition, err := cutStore{g.store}.Edition(ctx, listing.ID)
	if err != nil {
		return nil, err
	}
	key := fmt.Sprintf("%s %d %v %x", listing.ID, listing.Seq, edition, sha256.Sum256(protocol.Line(erasures)))
	outline, err, _ := g.outlines.reading.Do(key, func() (any, error) {
		if cached, found := g.outlines.cache.Get(key); found {
			return cached, nil
		}
		from := g.Download(listing)
		defer from.Close()
		// Others may be waiting for it, so it goes on if the first to ask gives up.
		read, err := recording.ReadOutline(recording.Lines(from.updates(context.WithoutCancel(ctx), 0)))
		if err == nil {
			g.outlines.cache.Put(key, read, read.Bytes())
		}
		return read, err
	})
	return outline.(*recording.Outline), err
}
