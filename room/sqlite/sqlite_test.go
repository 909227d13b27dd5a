package sqlite

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"go.uber.org/goleak"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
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
	return room.Entry{Position: position, Updates: protocol.Line(protocol.Update{Seq: position}), Private: fmt.Appendf(nil, "p%d", position), Checkpoint: position == 1, Summary: room.Summary{Seq: position}}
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
	for _, suffix := range []string{"", "-wal", "-reserve"} {
		if info, err := os.Stat(path + suffix); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("file%s: %v, %v", suffix, info, err)
		}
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
		err := store.Import(t.Context(), uuid.New(), func(yield func(protocol.Update, error) bool) {
			for seq := uint64(1); seq <= rowsPerPage; seq++ {
				yield(protocol.Update{Seq: seq}, nil)
			}
			if listed, _ := store.List(t.Context()); len(listed) != 1 || rows() <= before {
				t.Error("half an upload is listed, or was not streamed")
			}
			if crash {
				restarted, err := Open(t.Context(), path)
				check(t, err)
				eventually(t, "a restart has removed half an upload", func() bool { return rows() == before })
				check(t, restarted.Close())
			}
			yield(protocol.Update{}, failure)
		}, nil)
		if !errors.Is(err, failure) {
			t.Errorf("got %v", err)
		}
		eventually(t, "its rows are gone", func() bool { return rows() == before })
	}
}

func TestEveryCommitIsSynced(t *testing.T) {
	store, _ := storeWithRoom(t, filepath.Join(t.TempDir(), "db"))
	const full = 2
	for pragma, want := range map[string]int64{"synchronous": full, "fullfsync": 1, "checkpoint_fullfsync": 1} {
		if got, err := only(query(t.Context(), store.writer.db, scanNumber, "PRAGMA "+pragma)); err != nil || got != want {
			t.Errorf("%s is %d, want %d: %v", pragma, got, want, err)
		}
	}
}

func TestALogWithoutItsDatabaseIsRefusedAndLeftAsItIs(t *testing.T) {
	whole := filepath.Join(t.TempDir(), "db")
	storeWithRoom(t, whole)
	log, err := os.ReadFile(whole + "-wal")
	check(t, err)
	for _, database := range [][]byte{nil, {}, {'S'}} {
		path := filepath.Join(t.TempDir(), "db")
		check(t, os.WriteFile(path+"-wal", log, 0o600))
		if database != nil {
			check(t, os.WriteFile(path, database, 0o600))
		}
		before, _ := filepath.Glob(path + "*")
		if _, err := Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), "its log db-wal") {
			t.Fatalf("with a database of %q: %v", database, err)
		}
		if Backup(t.Context(), path, filepath.Join(t.TempDir(), "backup")) == nil {
			t.Errorf("a database of %q was backed up", database)
		}
		after, _ := filepath.Glob(path + "*")
		if kept, _ := os.ReadFile(path + "-wal"); !bytes.Equal(kept, log) || !slices.Equal(after, before) {
			t.Errorf("the log went from %d bytes to %d, and the files from %v to %v", len(log), len(kept), before, after)
		}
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
