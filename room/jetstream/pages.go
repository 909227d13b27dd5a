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

func lastSeqOf(lines []byte) uint64 {
	lines = bytes.TrimSuffix(lines, []byte("\n"))
	return protocol.SeqOf(lines[bytes.LastIndexByte(lines, '\n')+1:])
}
