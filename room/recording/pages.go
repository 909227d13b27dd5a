package recording

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/lru"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/share"
)

const (
	// A download that is waiting for its reader holds one page, and nothing else.
	pageBytes = 64 << 10
	// pagesPerRead spreads the cost of a query to the store over several pages.
	pagesPerRead = 16
	// cachedBytes counts pages as stored. Their points and scrubbed copies come on top.
	cachedBytes = 32 << 20
)

// Store is where recordings are kept.
type Store interface {
	// Updates yields the lines of the updates after one seq and up to another.
	Updates(ctx context.Context, id uuid.UUID, after, until uint64) iter.Seq2[[]byte, error]
	// Erasures returns those of all of a room's entries, folded in the journal's order.
	Erasures(ctx context.Context, id uuid.UUID) (people.Erasures, error)
	// Edition tells apart the recordings that have had one id, as when one is deleted and then imported again.
	// It fails from the moment that a deletion begins.
	Edition(ctx context.Context, id uuid.UUID) (int64, error)
}

// Pages reads recordings a page at a time, and keeps the latest pages, so that a class that
// opens one replay together has it read and scrubbed once. It is safe for concurrent use.
type Pages struct {
	store Store
	cache *lru.Cache[pageKey, *page]
}

type pageKey struct {
	id      uuid.UUID
	edition int64
	after   uint64
}

// NewPages returns the pages of a store's recordings.
func NewPages(store Store) *Pages { return &Pages{store, lru.New[pageKey, *page](cachedBytes)} }

// Read yields the updates after one seq and up to another, less what has been erased, as runs of
// whole lines that must not be changed. Each run takes one of the reader's turns.
func (p *Pages) Read(ctx context.Context, id uuid.UUID, after, until uint64, reader *share.Share) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		if after >= until {
			return
		}
		var (
			erasures people.Erasures
			edition  int64
			run      scrubbed
		)
		err := reader.Do(ctx, func() (err error) {
			// In this order, since a room that is being deleted may lose its erasures first.
			if erasures, err = p.store.Erasures(ctx, id); err == nil {
				edition, err = p.store.Edition(ctx, id)
			}
			return err
		})
		for err == nil && after < until {
			err = reader.Do(ctx, func() error {
				next, err := p.page(ctx, pageKey{id, edition, after}, until)
				if err != nil {
					return err
				}
				run, err = next.without(erasures, run.hidingWalk)
				if after = next.last; after > until {
					run.lines = linesUpTo(run.lines, until)
				}
				return err
			})
			if err == nil && !yield(run.lines, nil) {
				return
			}
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

func (p *Pages) page(ctx context.Context, key pageKey, until uint64) (*page, error) {
	if cached, found := p.cache.Get(key); found && (cached.isFull || cached.last >= until) {
		return cached, nil
	}
	read, err := p.readAhead(ctx, key, until)
	if err != nil {
		return nil, err
	}
	// A deletion goes in steps, so what was read during one may have a gap.
	if edition, err := p.store.Edition(ctx, key.id); err != nil || edition != key.edition {
		return nil, cmp.Or(err, errors.New("the recording has been replaced"))
	}
	for _, each := range read {
		p.cache.Put(key, each, cap(each.lines))
		key.after = each.last
	}
	return read[0], nil
}

// readAhead returns at least one page. A long line starts a page, so that it is held once wherever downloads began.
func (p *Pages) readAhead(ctx context.Context, key pageKey, until uint64) (read []*page, _ error) {
	next := &page{}
	for line, err := range p.store.Updates(ctx, key.id, key.after, until) {
		if err != nil {
			return nil, err
		}
		if len(next.lines) > 0 && len(next.lines)+len(line) > pageBytes {
			next.isFull = true
			if read, next = append(read, next), new(page); len(read) == pagesPerRead {
				return read, nil
			}
		}
		next.lines, next.last = append(next.lines, line...), protocol.SeqOf(line)
	}
	if len(next.lines) == 0 {
		return nil, errors.New("the recording ends before its last update")
	}
	return append(read, next), nil
}
