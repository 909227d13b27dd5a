package sqlite

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/chalknet/chalknet/room"
)

const (
	// A tail is filed when it is this large, or from one to two times this old. The chance keeps
	// rooms that began together from all being filed in one commit.
	largestTail = 64 << 10
	tailLife    = 4 * time.Second
)

// tail is the end of one room's journal: the entries that are on disk in the table recent,
// and have yet to be filed with the room's own rows. It may be empty, and it never changes.
type tail struct {
	room     int64  // by number
	filed    uint64 // the position of the last entry before it
	firstRow int64  // in recent, or 0 if it is empty
	due      time.Time

	position uint64       // of its last entry
	summary  room.Summary // of them all
	// These have one part for each entry. A longer tail shares their memory, and adds to it only beyond this one's end.
	updates, privates [][]byte
	bytes             int
}

func emptyTail(number int64, filed uint64) *tail {
	return &tail{room: number, filed: filed, position: filed, due: time.Now().Add(tailLife + rand.N(tailLife))}
}

func (t *tail) isEmpty() bool { return t.firstRow == 0 }

func (t *tail) isDue() bool { return t.bytes > largestTail || time.Now().After(t.due) }

// with returns the tail that ends in one more entry.
func (t *tail) with(entry room.Entry, row int64) *tail {
	longer := *t
	longer.firstRow, longer.position, longer.bytes = cmp.Or(t.firstRow, row), entry.Position, t.bytes+sizeOf(entry)
	longer.summary = room.Summary{Seq: entry.Summary.Seq, Length: max(t.summary.Length, entry.Summary.Length)}
	longer.updates, longer.privates = append(longer.updates, entry.Updates), append(longer.privates, entry.Private)
	return &longer
}

// joined returns its entries as one.
func (t *tail) joined() room.Entry {
	return room.Entry{Position: t.position, Summary: t.summary, Updates: slices.Concat(t.updates...), Private: slices.Concat(t.privates...)}
}

// fitsInTail reports whether a row of recent can hold all of an entry, and is worth writing it twice for.
func fitsInTail(entry room.Entry) bool {
	return !entry.Checkpoint && entry.Erased.IsZero() && len(entry.Lessons)+len(entry.Pictures)+len(entry.Documents) == 0 &&
		entry.Summary == room.Summary{Seq: entry.Summary.Seq, Length: entry.Summary.Length} && sizeOf(entry) <= largestTail
}

func sizeOf(entry room.Entry) int { return len(entry.Updates) + len(entry.Private) }
