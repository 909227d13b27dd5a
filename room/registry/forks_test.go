package registry

import (
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/refusal"
)

// Forks never touch the store, so these registries have none.
func forkOf(t *testing.T, g *Registry) (code string, err error) {
	t.Helper()
	scene, err := demos.BuiltIn("xor")
	if err != nil {
		t.Fatal(err)
	}
	code, _, err = g.Fork(t.Context(), uuid.Nil, room.Fork{Scene: scene})
	return code, err
}

func codeOf(err error) refusal.Code {
	if err == nil {
		return ""
	}
	return refusal.From(err).Code
}

func TestAForkExpiresOnlyWhenIdleAndSaysSo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := New(nil, slog.New(slog.DiscardHandler))
		defer g.Close()
		code, _ := forkOf(t, g)
		time.Sleep(ForkIdleLimit - time.Minute)
		fork, err := g.Find(code)
		if err != nil {
			t.Fatal(err)
		}
		fork.Submit(room.Member{Number: 1, Role: room.Guest}, []byte(`{"type":"step","id":"1"}`), func(room.Answer) {})
		for _, each := range []struct {
			wait time.Duration
			want refusal.Code
		}{{ForkIdleLimit - time.Second, ""}, {2 * time.Second, refusal.Expired}} {
			time.Sleep(each.wait)
			if _, err := g.Find(code); codeOf(err) != each.want {
				t.Errorf("got %v, want %q", err, each.want)
			}
		}
	})
}

func TestForksAreLimitedAndTheIdlestGivesWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := New(nil, slog.New(slog.DiscardHandler))
		defer g.Close()
		first, _ := forkOf(t, g)
		time.Sleep(time.Second)
		for range mostForks - 1 {
			if _, err := forkOf(t, g); err != nil {
				t.Fatal(err)
			}
		}
		if _, err := forkOf(t, g); codeOf(err) != refusal.Full {
			t.Errorf("one too many got %v", err)
		}
		scene, _ := demos.BuiltIn("xor")
		if _, _, err := g.Fork(t.Context(), uuid.New(), room.Fork{Scene: scene}); err != nil {
			t.Errorf("a fork of another recording got %v", err)
		}
		time.Sleep(forkIdleWhenFull)
		_, err := forkOf(t, g)
		if _, gone := g.Find(first); err != nil || codeOf(gone) != refusal.Expired || len(g.forks) != mostForks {
			t.Errorf("got %v, and the first %v", err, gone)
		}
	})
}
