package registry

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// noStore fails any use of storage, which forks must not need, but for the registry's own clearing up.
type noStore struct{ Store }

func (noStore) ReleaseExpired(context.Context, time.Time) error { return nil }

func (noStore) Documents(context.Context, string, string) ([]document.Document, error) {
	return nil, nil
}

func startingAt(scene demos.Scene) func() (classroom.Fork, error) {
	return func() (classroom.Fork, error) { return classroom.Fork{Scene: scene}, nil }
}

// Forks never touch the store, so these registries have none.
func forkOf(t *testing.T, g *Registry) (code string, err error) {
	t.Helper()
	scene, err := demos.BuiltIn("xor")
	if err != nil {
		t.Fatal(err)
	}
	code, _, err = g.Fork(t.Context(), uuid.Nil, startingAt(scene))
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
		g := New(noStore{}, slog.New(slog.DiscardHandler))
		defer g.Close()
		code, _ := forkOf(t, g)
		time.Sleep(protocol.ForkIdleLimit - time.Minute)
		fork, err := g.Find(code)
		if err != nil {
			t.Fatal(err)
		}
		fork.Submit(protocol.Member{Number: 1, Role: protocol.Guest}, []byte(`{"type":"step","id":"1"}`), func(protocol.Answer) {})
		for _, each := range []struct {
			wait time.Duration
			want refusal.Code
		}{{protocol.ForkIdleLimit - time.Second, ""}, {2 * time.Second, refusal.Expired}} {
			time.Sleep(each.wait)
			if _, err := g.Find(code); codeOf(err) != each.want {
				t.Errorf("got %v, want %q", err, each.want)
			}
		}
	})
}

func TestForksAreLimitedAndTheIdlestGivesWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := New(noStore{}, slog.New(slog.DiscardHandler))
		defer g.Close()
		first, _ := forkOf(t, g)
		time.Sleep(time.Second)
		for range maxForks - 1 {
			if _, err := forkOf(t, g); err != nil {
				t.Fatal(err)
			}
		}
		if _, err := forkOf(t, g); codeOf(err) != refusal.Full {
			t.Errorf("one too many got %v", err)
		}
		scene, _ := demos.BuiltIn("xor")
		if _, _, err := g.Fork(t.Context(), uuid.New(), startingAt(scene)); err != nil {
			t.Errorf("a fork of another recording got %v", err)
		}
		time.Sleep(forkIdleWhenFull)
		_, err := forkOf(t, g)
		if _, gone := g.Find(first); err != nil || codeOf(gone) != refusal.Expired || len(g.forks) != maxForks {
			t.Errorf("got %v, and the first %v", err, gone)
		}
	})
}

func TestForksThatOutgrowTheirMemoryCostTheRecordingThatHoldsTheMost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := New(noStore{}, slog.New(slog.DiscardHandler))
		defer g.Close()
		scene, _ := demos.BuiltIn("xor")
		greedy, other := uuid.New(), uuid.New()
		forks := []struct {
			source  uuid.UUID
			percent int
			want    refusal.Code
			code    string
		}{{source: other, percent: 40}, {source: greedy, percent: 30, want: refusal.Expired}, {source: greedy, percent: 20}, {source: greedy, percent: 20}}
		for k, each := range forks {
			forks[k].code, _, _ = g.Fork(t.Context(), each.source, startingAt(scene))
		}
		time.Sleep(time.Minute)
		for _, each := range forks {
			part := g.forks[each.code].part
			if part.bytes.Load() == 0 {
				t.Error("a fork has not weighed itself")
			}
			part.Weigh(maxForkBytes / 100 * each.percent)
		}
		synctest.Wait()
		for _, each := range forks {
			if _, err := g.Find(each.code); codeOf(err) != each.want {
				t.Errorf("the fork with %d%% got %v, want %q", each.percent, err, each.want)
			}
		}
	})
}

func TestOneRecordingsForksTakeNoTimeFromAnothers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := New(noStore{}, slog.New(slog.DiscardHandler))
		defer g.Close()
		scene, _ := demos.BuiltIn("xor")
		code, _, _ := g.Fork(t.Context(), uuid.New(), startingAt(scene))
		fork, _ := g.Find(code)
		const turn = 20 * time.Millisecond
		var crowd sync.WaitGroup
		defer crowd.Wait()
		for range maxForks - 1 {
			crowd.Go(func() {
				_, _, _ = g.Fork(t.Context(), uuid.Nil, func() (classroom.Fork, error) {
					time.Sleep(turn) // on a simulated clock, real work takes no time
					return classroom.Fork{}, errors.ErrUnsupported
				})
			})
		}
		time.Sleep(time.Second)
		start := time.Now()
		answer, err := fork.Do(t.Context(), protocol.Member{Number: 1, Role: protocol.Guest}, []byte(`{"type":"step","id":"1"}`))
		if waited := time.Since(start); err != nil || answer.Error != nil || waited == 0 || waited > 10*turn {
			t.Errorf("Step took %v: %v, %v", waited, err, answer.Error)
		}
	})
}

func TestABurstOfCommandsInAForkLetsOtherRecordingsIn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := New(noStore{}, slog.New(slog.DiscardHandler))
		defer g.Close()
		code, _ := forkOf(t, g)
		fork, _ := g.Find(code)
		const commandTime = 50 * time.Millisecond
		for range 100 {
			// A command with no id is answered on the room's goroutine, where this stands for its work.
			fork.Submit(protocol.Member{Number: 1, Role: protocol.Guest}, []byte(`{}`), func(protocol.Answer) { time.Sleep(commandTime) })
		}
		time.Sleep(time.Second)
		scene, _ := demos.BuiltIn("xor")
		start := time.Now()
		if _, _, err := g.Fork(t.Context(), uuid.New(), startingAt(scene)); err != nil || time.Since(start) > 2*commandTime {
			t.Errorf("another recording waited for %v: %v", time.Since(start), err)
		}
	})
}
