package recording

import (
	"bytes"
	"context"
	"encoding/json"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/share"
)

// shelf is a store of one recording, whose erasures the test sets.
type shelf struct {
	lines   [][]byte
	erased  people.Erasures
	reads   int
	edition int64
}

func (s *shelf) Updates(_ context.Context, _ uuid.UUID, after, until uint64) iter.Seq2[[]byte, error] {
	s.reads++
	return func(yield func([]byte, error) bool) {
		for _, line := range s.lines[after:until] {
			if !yield(line, nil) {
				return
			}
		}
	}
}

func (s *shelf) Erasures(context.Context, uuid.UUID) (people.Erasures, error) { return s.erased, nil }

func (s *shelf) Edition(context.Context, uuid.UUID) (int64, error) { return s.edition, nil }

// add appends updates that each put a point, walk through one or turn a page, about ten to a page.
func (s *shelf) add(random *rand.Rand, count int) {
	for range count {
		update := protocol.Update{Seq: uint64(len(s.lines) + 1), Bookmarks: []string{strings.Repeat("x", pageBytes/10)}}
		point := lab.Point{ID: len(s.lines) + 1, Author: random.IntN(5)}
		switch random.IntN(6) {
		case 0:
			update.Focus, update.Trace = &lab.Focus{Walking: true}, &lab.Trace{Row: lab.Row{Point: point}}
		case 1, 2:
			update.Put = lab.Points{point}
		default:
			update.Focus = &lab.Focus{Walking: true, Page: 1}
		}
		s.lines = append(s.lines, protocol.Line(update))
	}
}

func readRuns(t *testing.T, pages *Pages, after, until int) (runs [][]byte) {
	t.Helper()
	for run, err := range pages.Read(t.Context(), uuid.Nil, uint64(after), uint64(until), share.New(share.Limit{})) {
		if err != nil {
			t.Fatal(err)
		}
		runs = append(runs, run)
	}
	return runs
}

func TestADownloadFollowsErasuresAsTheyComeAndGo(t *testing.T) {
	random, store := rand.New(rand.NewPCG(1, 2)), &shelf{}
	pages := NewPages(store)
	for round := range 25 {
		store.add(random, 3)
		store.erased = people.Erasures{ByRegion: []int{random.IntN(len(store.lines))}, Authors: []int{1 + random.IntN(4)}[:random.IntN(2)]}
		after := random.IntN(2) * random.IntN(len(store.lines))
		until := len(store.lines) - random.IntN(2)*random.IntN(len(store.lines)-after)
		got := slices.Collect(bytes.Lines(bytes.Join(readRuns(t, pages, after, until), nil)))
		if len(got) != until-after {
			t.Fatalf("round %d: %d lines for the updates after %d up to %d", round, len(got), after, until)
		}
		walksErased := false
		for k, line := range got {
			var stored, sent protocol.Update
			if json.Unmarshal(store.lines[after+k], &stored) != nil || json.Unmarshal(line, &sent) != nil {
				t.Fatalf("round %d: %.100s", round, line)
			}
			if stored.Trace != nil {
				walksErased = store.erased.Holds(stored.Trace.Row.Point)
			}
			isHidden := stored.Put != nil && store.erased.Holds(stored.Put[0]) || stored.Focus != nil && walksErased
			showsNothing := sent.Put == nil && sent.Trace == nil && (sent.Focus == nil || !sent.Focus.Walking)
			if sent.Seq != stored.Seq || isHidden && !showsNothing || !isHidden && !bytes.Equal(line, store.lines[after+k]) {
				t.Fatalf("round %d: with %+v erased, %.150s came as %.150s", round, store.erased, store.lines[after+k], line)
			}
		}
	}
}

func TestARecordingIsReadOnceAndAnErasureScrubsOnlyItsOwnPageAgain(t *testing.T) {
	store := &shelf{erased: people.Erasures{Authors: []int{1}}}
	store.add(rand.New(rand.NewPCG(1, 2)), 100)
	store.lines = append(store.lines, protocol.Line(protocol.Update{Seq: 101, Put: lab.Points{{ID: 101}}}))
	pages := NewPages(store)
	first := readRuns(t, pages, 0, 101)
	store.erased.ByRegion = []int{101}
	second := readRuns(t, pages, 0, 101)
	for k := range second {
		if isSameMemory := &first[k][0] == &second[k][0]; isSameMemory == (k == len(second)-1) {
			t.Errorf("page %d of %d was kept: %v", k+1, len(second), isSameMemory)
		}
	}
	if store.reads != 1 || len(second) < 10 {
		t.Errorf("%d reads for %d pages", store.reads, len(second))
	}
}

func TestADownloadFailsIfItsRecordingGoesMeanwhile(t *testing.T) {
	const count = 20 * pagesPerRead
	store := &shelf{}
	store.add(rand.New(rand.NewPCG(1, 2)), count)
	var last error
	for _, last = range NewPages(store).Read(t.Context(), uuid.Nil, 0, count, share.New(share.Limit{})) {
		store.edition = 1
	}
	if last == nil {
		t.Error("parts of two recordings passed for a whole one")
	}
}
