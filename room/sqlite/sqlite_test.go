package sqlite

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"go.uber.org/goleak"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/registry"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func entry(position uint64) room.Entry {
	return room.Entry{Position: position, Updates: room.Line(room.Update{Seq: position}), Private: fmt.Appendf(nil, "p%d", position), Checkpoint: position == 1, Summary: room.Summary{Seq: position}}
}

func storeWithRoom(t *testing.T, path string) (*Store, registry.Listing) {
	t.Helper()
	store, err := Open(t.Context(), path)
	check(t, err)
	t.Cleanup(func() { check(t, store.Close()) })
	identity := registry.Listing{
		ID: uuid.New(), Code: "CDFHJK", JoinKey: "join", Created: time.UnixMilli(1e12),
		Seq: 1, Title: "A class", ReplayKey: "replay",
	}
	check(t, store.Create(t.Context(), identity, entry(1)))
	return store, identity
}

func TestTheFilesArePrivateWhateverTheirName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "odd name?#%20.db")
	storeWithRoom(t, path)
	for _, suffix := range []string{"", "-wal"} {
		if info, err := os.Stat(path + suffix); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("file%s: %v, %v", suffix, info, err)
		}
	}
}

func TestADeletedRoomLeavesNoTraceInTheFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	store, listing := storeWithRoom(t, path)
	const secret = "a remark to be forgotten"
	id := uuid.New()
	updates := func(yield func(room.Update, error) bool) {
		for seq := uint64(1); seq <= 2*rowsPerPage+1; seq++ {
			yield(room.Update{Seq: seq, Bookmarks: []string{secret}}, nil)
		}
	}
	check(t, store.Import(t.Context(), id, updates, func() registry.Listing { return registry.Listing{Title: secret, ReplayKey: "key"} }))
	check(t, store.Delete(t.Context(), id))
	for _, suffix := range []string{"", "-wal"} {
		if content, err := os.ReadFile(path + suffix); err != nil || strings.Contains(string(content), secret) {
			t.Errorf("file%s still holds it: %v", suffix, err)
		}
	}
	if left, err := store.List(t.Context()); err != nil || len(left) != 1 || left[0] != listing {
		t.Errorf("left %+v, %v", left, err)
	}
}

func TestAnUploadThatFailsOrIsCutByACrashStoresNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	store, _ := storeWithRoom(t, path)
	rows := func() (count int) {
		check(t, store.reader.QueryRowContext(t.Context(), `SELECT (SELECT count(*) FROM rooms) + (SELECT count(*) FROM updates)`).Scan(&count))
		return count
	}
	before, failure := rows(), errors.New("a bad line")
	for _, crash := range []bool{false, true} {
		err := store.Import(t.Context(), uuid.New(), func(yield func(room.Update, error) bool) {
			for seq := uint64(1); seq <= rowsPerPage; seq++ {
				yield(room.Update{Seq: seq}, nil)
			}
			if listed, _ := store.List(t.Context()); len(listed) != 1 || rows() <= before {
				t.Error("half an upload is listed, or was not streamed")
			}
			if crash {
				restarted, err := Open(t.Context(), path)
				check(t, errors.Join(err, restarted.Close()))
				if rows() != before {
					t.Error("a restart left half an upload")
				}
			}
			yield(room.Update{}, failure)
		}, nil)
		if !errors.Is(err, failure) || rows() != before {
			t.Errorf("got %v, with %d rows where there were %d", err, rows(), before)
		}
	}
}

func TestEveryCommitIsSynced(t *testing.T) {
	store, _ := storeWithRoom(t, filepath.Join(t.TempDir(), "db"))
	var level int
	check(t, store.writer.db.QueryRowContext(t.Context(), `PRAGMA synchronous`).Scan(&level))
	if level != 2 {
		t.Errorf("synchronous is %d, want 2 (FULL)", level)
	}
}

func TestADatabaseFromANewerVersionIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	storeWithRoom(t, path)
	db, err := sql.Open("sqlite", path)
	check(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)
	check(t, err)
	if _, err := Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), "newer") {
		t.Errorf("got %v", err)
	}
}
