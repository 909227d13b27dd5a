package jetstream

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/registry"
)

// No upload may take this long, so one that has is not another node's work in hand.
const abandonedAfter = time.Hour

// Updates implements registry.Store.
func (s *Store) Updates(ctx context.Context, id uuid.UUID, after, until uint64) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		// A page may repeat lines that another has.
		emit := func(lines []byte) (wantsMore bool) {
			for line := range bytes.Lines(lines) {
				if seq := protocol.SeqOf(line); seq > after {
					if after = seq; seq > until || !yield(line, nil) {
						return false
					}
				}
			}
			return after < until
		}
		if after >= until {
			return
		}
		// The log goes first: all that is older than it has been paged by then.
		recent, err := s.recentLog(ctx, id)
		if err != nil {
			yield(nil, err)
			return
		}
		latest := recent.updates()
		if first := protocol.SeqOf(latest); first == 0 || first > after+1 {
			for page, err := range s.pagesAfter(ctx, id, after) {
				if err != nil {
					yield(nil, err)
				}
				if err != nil || !emit(page) {
					return
				}
			}
		}
		if protocol.SeqOf(latest) > after+1 || emit(latest) {
			yield(nil, registry.ErrNotFound) // it was deleted meanwhile
		}
	}
}

// Erasures implements registry.Store.
func (s *Store) Erasures(ctx context.Context, id uuid.UUID) (people.Erasures, error) {
	found, err := s.recentLog(ctx, id)
	return found.erased, err
}

// Edition implements registry.Store with the time at which the room record was made.
func (s *Store) Edition(ctx context.Context, id uuid.UUID) (int64, error) {
	c, _, err := s.get[roomRecord](ctx, roomRecordSubject(id))
	if err == nil {
		_, err = s.listingOf(ctx, c)
	}
	return c.Stored.UnixNano(), err
}

// Import implements registry.Store.
func (s *Store) Import(ctx context.Context, id uuid.UUID, updates iter.Seq2[protocol.Update, error], describe func() registry.Listing) error {
	return s.add(ctx, roomRecord{ID: id}, func() (none registry.Listing, _ error) {
		var page []byte
		for update, err := range updates {
			if err != nil {
				return none, err
			}
			line := protocol.Line(update)
			if len(page) > 0 && len(page)+len(line) > partBytes {
				if err := s.write(ctx, pagesOf(id), page, nil, nil); err != nil {
					return none, err
				}
				page = page[:0]
			}
			page = append(page, line...)
		}
		return describe(), s.write(ctx, pagesOf(id), page, nil, nil)
	})
}

// Delete implements registry.Store. Once begun it goes on, even if ctx ends.
func (s *Store) Delete(ctx context.Context, id uuid.UUID) error {
	ctx = context.WithoutCancel(ctx)
	c, err := s.edit(ctx, id, func(c *roomRecord) { c.Unfinished, c.Stored = true, time.Time{} })
	if err != nil && !errors.Is(err, errFull) {
		return err
	}
	// The log goes first, which fences the room's owner.
	subjects := append([]string{logOf(id), documentsOf(id.String()) + ".>"}, pointersOf(c.ReplayKey)...)
	for _, code := range c.Codes {
		subjects = append(subjects, subjectOfText(codeKind, code))
	}
	if err := s.purgeAll(ctx, subjects); err != nil {
		return err
	}
	if err := s.purgeInSteps(ctx, pagesOf(id)); err != nil {
		return err
	}
	if err := s.Release(ctx, library.RoomUser(id)); err != nil {
		return err
	}
	return s.put(ctx, roomRecordSubject(id), nil, nil)
}

// removeUnfinished clears up after a crash during an upload or a deletion.
func (s *Store) removeUnfinished(ctx context.Context) error {
	cards, err := s.all[roomRecord](ctx, roomRecordKind)
	for _, c := range cards {
		if err == nil && c.Unfinished && time.Since(c.Stored) > abandonedAfter {
			err = s.Delete(ctx, c.ID)
		}
	}
	return err
}
