package sqlite

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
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
	return room.Entry{Position: position, Update: fmt.Appendf(nil, "u%d", position), Private: fmt.Appendf(nil, "p%d", position), Checkpoint: position == 1}
}

func storeWithRoom(t *testing.T, path string) (*Store, room.Identity) {
	t.Helper()
	store, err := Open(t.Context(), path)
	check(t, err)
	t.Cleanup(func() { check(t, store.Close()) })
	identity := room.Identity{ID: uuid.New(), Code: "CDFHJK", JoinKey: "join", ReplayKey: "replay", Created: time.UnixMilli(1e12)}
	check(t, store.Create(t.Context(), identity, entry(1)))
	return store, identity
}

func TestARoomIsFoundByItsCodeAndKeyInAPrivateFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "odd name?#%20.db")
	store, want := storeWithRoom(t, path)
	byCode, err := store.ByCode(t.Context(), want.Code)
	check(t, err)
	byKey, err := store.ByReplayKey(t.Context(), want.ReplayKey)
	check(t, err)
	if byCode != want || byKey != want {
		t.Errorf("got %+v and %+v, want %+v", byCode, byKey, want)
	}
	if _, err := store.ByCode(t.Context(), "' OR 1=1 --"); !errors.Is(err, registry.ErrNotFound) {
		t.Errorf("an unknown code gave %v", err)
	}
	if err := store.Create(t.Context(), room.Identity{ID: uuid.New(), Code: want.Code}, entry(1)); !errors.Is(err, registry.ErrCodeTaken) {
		t.Errorf("a second room with the code gave %v", err)
	}
	for _, suffix := range []string{"", "-wal"} {
		if info, err := os.Stat(path + suffix); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("file%s: %v, %v", suffix, info, err)
		}
	}
}

func TestOnlyOneOfManyAppendsAtAPositionWins(t *testing.T) {
	store, identity := storeWithRoom(t, filepath.Join(t.TempDir(), "db"))
	wins := make(chan struct{}, 20)
	var racing sync.WaitGroup
	for range cap(wins) {
		racing.Go(func() {
			if store.Journal(identity.ID).Append(t.Context(), entry(2)) == nil {
				wins <- struct{}{}
			}
		})
	}
	racing.Wait()
	if len(wins) != 1 || store.Journal(identity.ID).Append(t.Context(), entry(4)) == nil {
		t.Errorf("%d appends won, or a gap was accepted", len(wins))
	}
}

func TestLoadStartsAtTheLastCheckpointAndUpdatesAtTheBeginning(t *testing.T) {
	store, identity := storeWithRoom(t, filepath.Join(t.TempDir(), "db"))
	const last = updatesPerPage + 3
	all := []room.Entry{entry(1)}
	for position := uint64(2); position <= last; position++ {
		next := entry(position)
		if next.Checkpoint = position == last-2; position == last-1 {
			next.Update = nil
		}
		check(t, store.Journal(identity.ID).Append(t.Context(), next))
		all = append(all, next)
	}
	loaded, err := store.Journal(identity.ID).Load(t.Context())
	if err != nil || !reflect.DeepEqual(loaded, all[last-3:]) {
		t.Errorf("loaded %v, %v", loaded, err)
	}
	var got, want []byte
	for line, err := range store.Updates(t.Context(), identity.ID) {
		check(t, err)
		got = append(got, line...)
	}
	for _, each := range all {
		want = append(want, each.Update...)
	}
	if string(got) != string(want) {
		t.Errorf("got %d bytes of updates, want %d", len(got), len(want))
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
