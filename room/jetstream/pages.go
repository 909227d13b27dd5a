package jetstream

import (
	"bytes"
	"context"
	"iter"
	"slices"
	"sort"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/protocol"
)

// pageMark says that the updates after a seq are all at or after one of the stream's numbers.
// Pages never move, so a mark stays true.
type pageMark struct{ seq, from uint64 }

// pagesAfter yields a room's pages, less those that it knows to end by a seq. A long recording is read
// in many parts, and without the marks each would read it from its start.
func (s *Store) pagesAfter(ctx context.Context, id uuid.UUID, after uint64) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		marks, found := s.pageMarks.Get(id)
		if !found {
			marks = []pageMark{{seq: 0, from: 1}}
		}
		start := marks[sort.Search(len(marks), func(k int) bool { return marks[k].seq > after })-1]
		for page, err := range s.recordsFrom(ctx, pagesOf(id), start.from) {
			if seq := lastSeqOf(page.data); seq > marks[len(marks)-1].seq {
				marks = append(slices.Clip(marks), pageMark{seq, page.next})
				s.pageMarks.Put(id, marks, 16*cap(marks))
			}
			if !yield(page.data, err) {
				return
			}
		}
	}
}

// Discard implements registry.Store, for whole pages only. A stream cannot change a message, or put one among older ones.
func (s *Store) Discard(ctx context.Context, id uuid.UUID, after, until uint64) error {
	from := uint64(1)
	for page, err := range s.records(ctx, pagesOf(id)) {
		if err == nil && protocol.SeqOf(page.data) > after && lastSeqOf(page.data) <= until {
			err = s.eraseMessages(ctx, page.subject, from, page.next)
		}
		if err != nil || protocol.SeqOf(page.data) > until {
			return err
		}
		from = page.next
	}
	return nil
}

// eraseMessages overwrites a subject's messages from one of the stream's numbers up to, but not with, another.
func (s *Store) eraseMessages(ctx context.Context, subject string, from, before uint64) error {
	for from < before {
		err := s.retry(ctx, func(ctx context.Context) error {
			batch, err := s.readBatch(ctx, subject, from)
			for _, message := range batch {
				if from = message.Sequence; from >= before {
					return nil
				}
				if err := s.stream.SecureDeleteMsg(ctx, from); err != nil {
					return err
				}
				from++
			}
			if err == nil && len(batch) == 0 {
				from = before
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func lastSeqOf(lines []byte) uint64 {
	lines = bytes.TrimSuffix(lines, []byte("\n"))
	return protocol.SeqOf(lines[bytes.LastIndexByte(lines, '\n')+1:])
}
