package sqlite

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/registry"
)

// written is what a store must give back of one room.
type written struct {
	id       uuid.UUID
	position uint64
	recorded []byte
	// updates and privates are those from the last checkpoint on.
	updates, privates []byte
}

func createRoom(t *testing.T, store *Store) *written {
	t.Helper()
	w := &written{id: uuid.New()}
	check(t, store.Create(t.Context(), registry.Listing{ID: w.id, Code: w.id.String(), ReplayKey: w.id.String()}, entry(1)))
	w.note(entry(1))
	return w
}

func (w *written) note(e room.Entry) {
	if e.Checkpoint {
		w.updates, w.privates = nil, nil
	}
	w.position, w.recorded = e.Position, append(w.recorded, e.Updates...)
	w.updates, w.privates = append(w.updates, e.Updates...), append(w.privates, e.Private...)
}

func (w *written) append(t *testing.T, store *Store, change func(*room.Entry)) {
	t.Helper()
	next := entry(w.position + 1)
	next.Summary.Length = int64(next.Position)
	change(&next)
	check(t, store.Journal(w.id).Append(t.Context(), next))
	w.note(next)
}

func (w *written) mustBeIn(t *testing.T, store *Store) {
	t.Helper()
	entries, err := store.Journal(w.id).Load(t.Context())
	check(t, err)
	found := written{}
	for _, each := range entries {
		found.note(each)
	}
	listing, err := store.ByID(t.Context(), w.id)
	check(t, err)
	found.recorded = nil
	for line, err := range store.Updates(t.Context(), w.id, 0, listing.Seq) {
		check(t, err)
		found.recorded = append(found.recorded, line...)
	}
	if found.position != w.position || !bytes.Equal(found.updates, w.updates) || !bytes.Equal(found.privates, w.privates) ||
		!bytes.Equal(found.recorded, w.recorded) || w.position > 1 && listing.Length != int64(w.position) {
		t.Fatalf("up to entry %d, the store has %d with a length of %d: %s\nwant %s", w.position, found.position, listing.Length, found.privates, w.privates)
	}
}

func countRecent(t *testing.T, store *Store) int64 {
	t.Helper()
	count, err := only(query(t.Context(), store.reader, scanNumber, `SELECT count(*) FROM recent`))
	check(t, err)
	return count
}

func TestEveryEntryIsFoundOnceWhereverItIsKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
		store, _ := storeWithRoom(t, filepath.Join(folder, "db"))
		rooms := []*written{createRoom(t, store), createRoom(t, store), createRoom(t, store)}
		for step := range 400 {
			w := rooms[random.IntN(len(rooms))]
			w.append(t, store, func(e *room.Entry) {
				switch random.IntN(20) {
				case 0:
					e.Checkpoint = true
				case 1:
					e.Summary.Heads = 3
				case 2, 3, 4, 5, 6:
					e.Private = nil
				}
			})
			time.Sleep([]time.Duration{0, 0, 0, 100 * time.Millisecond, time.Second}[random.IntN(5)])
			w.mustBeIn(t, store)
			if step%100 == 99 { // a backup is the database as a crash would leave it
				restored, err := OpenCopy(t.Context(), filepath.Join(folder, "db"), filepath.Join(folder, fmt.Sprint(step)))
				check(t, err)
				for _, w := range rooms {
					w.mustBeIn(t, restored)
					check(t, restored.Journal(w.id).Append(t.Context(), entry(w.position+1)))
				}
				check(t, restored.Close())
			}
		}
		if left := countRecent(t, store); left == 0 || left > 100 {
			t.Errorf("recent has %d rows under a steady load", left)
		}
		time.Sleep(3 * tailLife)
		if left := countRecent(t, store); left > 0 || len(store.tails.all()) > 0 {
			t.Errorf("recent has %d rows once all is quiet", left)
		}
		for _, w := range rooms {
			w.mustBeIn(t, store)
		}
	})
}

func TestAFailedCommitLeavesATailAsItWas(t *testing.T) {
	store, _ := storeWithRoom(t, filepath.Join(t.TempDir(), "db"))
	w, failure := createRoom(t, store), errors.New("the disk failed")
	for range 3 {
		w.append(t, store, func(*room.Entry) {})
	}
	for _, isCheckpoint := range []bool{false, true} {
		lost := entry(w.position + 1)
		lost.Private, lost.Checkpoint = []byte("lost"), isCheckpoint
		if err := store.writer.do(t.Context(), func(ctx context.Context, tx *sql.Tx) error {
			return errors.Join(store.tails.append(ctx, tx, w.id, lost), failure)
		}); !errors.Is(err, failure) {
			t.Fatalf("got %v", err)
		}
		w.mustBeIn(t, store)
		w.append(t, store, func(*room.Entry) {})
		w.mustBeIn(t, store)
	}
}

func TestADeletedRoomsTailGoesThoughAnothersStays(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	store, _ := storeWithRoom(t, path)
	kept, deleted := createRoom(t, store), createRoom(t, store)
	for range 5 {
		kept.append(t, store, func(*room.Entry) {})
		deleted.append(t, store, func(e *room.Entry) {
			e.Updates = protocol.Line(protocol.Update{Seq: e.Position, Bookmarks: []string{secret}})
		})
	}
	check(t, store.Delete(t.Context(), deleted.id))
	awaitNoTrace(t, path)
	kept.mustBeIn(t, store)
	if store.Journal(deleted.id).Append(t.Context(), entry(deleted.position+1)) == nil {
		t.Error("the deleted room was written to")
	}
}

func TestALogThatABackupMadeGrowIsCutBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	store, _ := storeWithRoom(t, path)
	w := createRoom(t, store)
	logAfter := func(megabytes int) int64 {
		for range megabytes {
			w.append(t, store, func(e *room.Entry) { e.Private, e.Checkpoint = slices.Repeat([]byte{'p'}, 1<<20), true })
		}
		log, err := os.Stat(path + "-wal")
		check(t, err)
		return log.Size()
	}
	reading, err := store.reader.BeginTx(t.Context(), nil)
	check(t, err)
	_, err = query(t.Context(), reading, scanNumber, `SELECT count(*) FROM rooms`)
	check(t, err)
	during := logAfter(6)
	check(t, reading.Rollback())
	if after := logAfter(3); during <= largestIdleLog || after > largestIdleLog {
		t.Errorf("the log had %d bytes during a backup, and %d after", during, after)
	}
}

func TestATailThatCannotBeFiledIsKeptAndHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder := t.TempDir()
		store, _ := storeWithRoom(t, filepath.Join(folder, "db"))
		damaged, sound := createRoom(t, store), createRoom(t, store)
		for range 3 {
			damaged.append(t, store, func(*room.Entry) {})
		}
		// This stands for a damaged page in one room's recording.
		check(t, store.writer.exec(t.Context(), fmt.Sprintf(
			`CREATE TRIGGER damage BEFORE INSERT ON updates WHEN new.room = %d BEGIN SELECT raise(ABORT, 'damaged'); END`, store.tails.of(damaged.id).room)))
		time.Sleep(3 * tailLife)
		for range 100 {
			time.Sleep(sweepEvery)
			sound.append(t, store, func(*room.Entry) {})
		}
		if left := countRecent(t, store); left > 30 {
			t.Errorf("recent has %d rows", left)
		}
		restored, err := OpenCopy(t.Context(), filepath.Join(folder, "db"), filepath.Join(folder, "copy"))
		check(t, err)
		damaged.mustBeIn(t, restored)
		check(t, restored.Close())
	})
}
