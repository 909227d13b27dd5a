package registry_test

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/relay"
	"github.com/chalknet/chalknet/room/sqlite"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// minedStore is real storage whose next append can be made to panic, or next change of codes to fail.
type minedStore struct {
	*sqlite.Store
	armed atomic.Bool
}

type minedJournal struct {
	room.Journal
	armed *atomic.Bool
}

func (s *minedStore) Journal(id uuid.UUID) room.Journal {
	return minedJournal{s.Store.Journal(id), &s.armed}
}

func (j minedJournal) Append(ctx context.Context, entry room.Entry) error {
	if j.armed.Swap(false) {
		panic("a fault")
	}
	return j.Journal.Append(ctx, entry)
}

func (j minedJournal) SetJoinCodes(ctx context.Context, codes room.JoinCodes) error {
	if j.armed.Swap(false) {
		return errors.New("a fault")
	}
	return j.Journal.SetJoinCodes(ctx, codes)
}

// twoRooms runs a test in simulated time, with two rooms that have each taken a step.
func twoRooms(t *testing.T, test func(g *registry.Registry, store *minedStore, codes []string)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		store := &minedStore{Store: must(sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "rooms.db")))}
		defer store.Close()
		g := registry.New(store, slog.New(slog.DiscardHandler))
		defer g.Close()
		var codes []string
		for range 2 {
			listing, _, err := g.Create(t.Context(), account.Ownership{}, must(demos.BuiltIn("xor")), nil)
			must(0, err)
			codes = append(codes, listing.Code)
			steps(must(g.Find(listing.Code)))
		}
		test(g, store, codes)
	})
}

var teacher = protocol.Member{Number: 1, Role: protocol.Teacher}

func epochOf(r registry.Room) int { return r.(*room.Room).State().Epoch }

func steps(r registry.Room) bool {
	answer, err := r.Do(context.Background(), teacher, protocol.Line(map[string]any{"type": "step", "id": uuid.New()}))
	return err == nil && answer.Error == nil
}

func TestAPanicStopsOneRoomWhichThenOpensAsItWasSaved(t *testing.T) {
	twoRooms(t, func(g *registry.Registry, store *minedStore, codes []string) {
		struck, other := must(g.Find(codes[0])), must(g.Find(codes[1]))
		store.armed.Store(true)
		if steps(struck) || !steps(other) {
			t.Error("the panic did not stay in its room")
		}
		synctest.Wait()
		if again := must(g.Find(codes[0])); again == struck || epochOf(again) != 1 || !steps(again) {
			t.Errorf("it came back at epoch %d", epochOf(again))
		}
	})
}

func TestAnIdleRoomLeavesMemoryAndComesBack(t *testing.T) {
	twoRooms(t, func(g *registry.Registry, _ *minedStore, codes []string) {
		watched := must(g.Find(codes[1]))
		defer must(watched.Connect(teacher, room.Since{})).Disconnect()
		time.Sleep(registry.IdleLimit + time.Minute)
		if loaded := g.Running(); len(loaded) != 1 || loaded[0] != watched {
			t.Errorf("%d rooms are in memory", len(loaded))
		}
		if idle := must(g.Find(codes[0])); epochOf(idle) != 1 || !steps(idle) {
			t.Errorf("it came back at epoch %d", epochOf(idle))
		}
	})
}

func TestAFollowerKnowsATakenCodeAndTheOwnerLogsAFault(t *testing.T) {
	twoRooms(t, func(g *registry.Registry, store *minedStore, codes []string) {
		var log strings.Builder
		near, far := net.Pipe()
		go relay.Serve(must(g.Find(codes[0])).(*room.Room), far, slog.New(slog.NewTextHandler(&log, nil)))
		follower := must(relay.Follow(context.Background(), near, slog.New(slog.DiscardHandler)))
		defer follower.Close()
		if err := follower.SetJoinCodes(context.Background(), room.JoinCodes{Code: codes[1]}); !errors.Is(err, registry.ErrCodeTaken) || log.Len() > 0 {
			t.Errorf("a taken code gave %v, and logged %q", err, log.String())
		}
		store.armed.Store(true)
		if err := registry.ChangeCode(context.Background(), follower); err == nil || strings.Contains(err.Error(), "a fault") || !strings.Contains(log.String(), "a fault") {
			t.Errorf("a fault gave %v, and logged %q", err, log.String())
		}
	})
}
