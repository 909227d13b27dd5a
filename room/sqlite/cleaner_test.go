package sqlite

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/registry"
)

const secret = "a remark to be forgotten"

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline, polls := time.Now().Add(time.Minute), time.Tick(10*time.Millisecond); !holds(); <-polls {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

// importSecret stores a recording of so many lines, each of which repeats the secret.
func importSecret(t *testing.T, store *Store, lines uint64, repeats int) uuid.UUID {
	t.Helper()
	id := uuid.New()
	check(t, store.Import(t.Context(), id, func(yield func(protocol.Update, error) bool) {
		for seq := uint64(1); seq <= lines; seq++ {
			yield(protocol.Update{Seq: seq, Bookmarks: []string{strings.Repeat(secret, repeats)}}, nil)
		}
	}, func() registry.Listing { return registry.Listing{Title: secret} }))
	return id
}

func awaitNoTrace(t *testing.T, path string) {
	t.Helper()
	eventually(t, "the files are small and hold no secret", func() bool {
		var content []byte
		for _, suffix := range []string{"", "-wal"} {
			part, err := os.ReadFile(path + suffix)
			check(t, err)
			content = append(content, part...)
		}
		return len(content) < 200<<10 && !bytes.Contains(content, []byte(secret))
	})
}

func TestADeletedRoomLeavesNoTraceAndTheFileShrinks(t *testing.T) {
	for name, madeByARelease := range map[string]bool{"a new database": false, "one that was made unable to shrink": true} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "db")
			if madeByARelease {
				db, err := sql.Open("sqlite", path)
				check(t, err)
				check(t, migrate(t.Context(), db))
				check(t, db.Close())
			}
			store, listing := storeWithRoom(t, path)
			check(t, store.Delete(t.Context(), importSecret(t, store, 2*rowsPerPage+1, 10)))
			awaitNoTrace(t, path)
			if left, err := store.List(t.Context()); err != nil || len(left) != 1 || left[0] != listing {
				t.Errorf("left %+v, %v", left, err)
			}
		})
	}
}

func TestOneStepOfADeletionIsSmallHoweverLargeTheRows(t *testing.T) {
	store, _ := storeWithRoom(t, filepath.Join(t.TempDir(), "db"))
	importSecret(t, store, 5, bytesPerStep/len(secret))
	check(t, store.writer.do(t.Context(), func(ctx context.Context, tx *sql.Tx) error {
		_, err := roomTables[0].deleteSome(2)(ctx, tx)
		return err
	}))
	if left, err := only(query(t.Context(), store.reader, scanNumber, `SELECT count(*) FROM updates WHERE room = 2`)); err != nil || left != 4 {
		t.Errorf("%d of 5 rows are left: %v", left, err)
	}
}

func TestADeletionStandsAsideForABackupAndGoesOnAfterARestart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	store, err := Open(t.Context(), path)
	check(t, err)
	id := importSecret(t, store, 40, 100_000/len(secret))
	backup, err := sql.Open("sqlite", addressOf(path)+"&mode=ro")
	check(t, err)
	defer backup.Close()
	reading, err := backup.BeginTx(t.Context(), nil)
	check(t, err)
	_, err = query(t.Context(), reading, scanNumber, `SELECT count(*) FROM rooms`)
	check(t, err)

	// The backup ends only after these, so they must not wait for it.
	check(t, store.Delete(t.Context(), id))
	check(t, store.Create(t.Context(), registry.Listing{ID: uuid.New(), Code: "MNPRTV"}, entry(1)))
	listed, err := store.List(t.Context())
	check(t, err)
	if log, err := os.Stat(path + "-wal"); err != nil || log.Size() > reserveBytes || len(listed) != 1 {
		t.Errorf("the log is %+v, and %d rooms are listed: %v", log, len(listed), err)
	}
	check(t, store.Close())
	check(t, reading.Rollback())
	storeWithRoom(t, path)
	awaitNoTrace(t, path)
}

func TestADamagedRecordingHoldsUpNoOtherDeletion(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	store, _ := storeWithRoom(t, path)
	damaged, sound := importSecret(t, store, 8*rowsPerPage, 20), importSecret(t, store, 10, 10)
	check(t, store.writer.emptyLog(t.Context()))
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	check(t, err)
	_, err = file.WriteAt(make([]byte, 10*pageBytes), 100*pageBytes) // so early that SQLite no longer has them in memory
	check(t, errors.Join(err, file.Close()))

	check(t, errors.Join(store.Delete(t.Context(), damaged), store.Delete(t.Context(), sound)))
	eventually(t, "only the damaged one is left to clear", func() bool {
		left, err := query(t.Context(), store.reader, scanNumber, `SELECT number FROM rooms WHERE unfinished`)
		return err == nil && slices.Equal(left, []int64{2})
	})
}

func TestAReleasedAttachmentLeavesNoTraceInTheFiles(t *testing.T) {
	path, marker := filepath.Join(t.TempDir(), "db"), []byte("a private picture")
	store, listing := storeWithRoom(t, path)
	holdsIt := func() bool {
		database, _ := os.ReadFile(path)
		log, _ := os.ReadFile(path + "-wal")
		return bytes.Contains(database, marker) || bytes.Contains(log, marker)
	}
	check(t, store.PutAttachment(t.Context(), library.RoomUser(listing.ID), time.Time{}, "name", bytes.Repeat(marker, 40_000)))
	if !holdsIt() {
		t.Fatal("it was never stored")
	}
	check(t, store.Delete(t.Context(), listing.ID))
	eventually(t, "it has been overwritten", func() bool { return !holdsIt() })
}
