package room_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"go.uber.org/goleak"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/sqlite"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// tester is what testing.T and rapid.T share.
type tester interface {
	Helper()
	Context() context.Context
	Fatalf(format string, args ...any)
	Cleanup(func())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openStore(t tester, folder string) *sqlite.Store {
	store := must(sqlite.Open(t.Context(), filepath.Join(folder, "rooms.db")))
	t.Cleanup(func() { store.Close() })
	return store
}

// fickleJournal is a real journal whose appends a test can hold up or spoil.
type fickleJournal struct {
	room.Journal
	intercept atomic.Pointer[func(store func() error) error]
}

var errDisk = errors.New("disk failure")

func (j *fickleJournal) Append(ctx context.Context, entry room.Entry) error {
	store := func() error { return j.Journal.Append(ctx, entry) }
	if intercept := j.intercept.Swap(nil); intercept != nil {
		return (*intercept)(store)
	}
	return store()
}

func (j *fickleJournal) onNextAppend(intercept func(store func() error) error) {
	j.intercept.Store(&intercept)
}

// class is a room on SQLite, with its teacher.
type class struct {
	*room.Room
	t            tester
	identity     room.Identity
	journal      *fickleJournal
	teacher      protocol.Member
	teacherToken string
	sent         int
}

func newClass(t *testing.T, scene string) *class {
	t.Helper()
	return newClassIn(t, openStore(t, t.TempDir()), scene)
}

func newClassIn(t tester, store *sqlite.Store, scene string) *class {
	id := uuid.New()
	identity := room.Identity{ID: id, Code: id.String(), Created: time.Now()}
	first, token := room.Begin(must(protocol.ResolveScene(json.RawMessage(scene))), nil)
	must(0, store.Create(context.Background(), registry.Listing{Identity: identity, ReplayKey: id.String()}, first))
	c := &class{t: t, identity: identity, journal: &fickleJournal{Journal: store.Journal(id)}, teacherToken: token}
	c.open()
	c.teacher = c.member(token)
	return c
}

// deadline is how long a test may keep a room open, on a clock that is usually simulated.
const deadline = time.Minute

var errDeadline = errors.New("the test was still waiting at its deadline")

// open starts the room, and closes it at the deadline. That ends every wait on the room,
// and synctest then reports any other wait as a deadlock.
func (c *class) open() {
	opened := must(room.Open(context.Background(), c.identity, c.journal, slog.New(slog.DiscardHandler)))
	timer := time.AfterFunc(deadline, func() { opened.CloseFor(errDeadline) })
	c.t.Cleanup(func() {
		timer.Stop()
		opened.Close()
	})
	c.Room = opened
}

func (c *class) restart() {
	c.Close()
	c.open()
}

func (c *class) member(token string) protocol.Member {
	return must(c.Authenticate(context.Background(), token))
}

func (c *class) student() protocol.Member {
	return c.member(must(c.Join(context.Background(), room.Joining{})).Token)
}

// command gives fields such as `"type":"step"` a fresh id.
func (c *class) command(format string, args ...any) []byte {
	c.sent++
	return fmt.Appendf(nil, `{"id":"%d",%s}`, c.sent, fmt.Sprintf(format, args...))
}

func (c *class) send(from protocol.Member, command []byte) protocol.Answer {
	c.t.Helper()
	answer, err := c.Do(context.Background(), from, command)
	if err != nil {
		c.t.Fatalf("%.200s got no answer: %v", command, err)
	}
	return answer
}

func (c *class) accept(from protocol.Member, format string, args ...any) protocol.Answer {
	c.t.Helper()
	answer := c.send(from, c.command(format, args...))
	if answer.Error != nil {
		c.t.Fatalf("%s was refused: %v", format, answer.Error)
	}
	return answer
}

func (c *class) refuse(code refusal.Code, from protocol.Member, format string, args ...any) {
	c.t.Helper()
	before := protocol.Line(c.State())
	if answer := c.send(from, c.command(format, args...)); answer.Error == nil || answer.Error.Code != code || answer.Error.Message == "" {
		c.t.Fatalf("%s got %s, want %s", format, protocol.Line(answer), code)
	}
	if after := protocol.Line(c.State()); !bytes.Equal(after, before) {
		c.t.Fatalf("%s was refused, yet changed\n%s to\n%s", format, before, after)
	}
}

const addBlue = `"type":"addPoint","x1":0.1,"x2":0.2,"y":1`

// viewer is a screen that applies what it is sent.
type viewer struct {
	*room.Screen
	protocol.View
	t          tester
	bytes      int
	leave      func()
	unnumbered []string
	own        lab.View // a student's own lab
}

func (c *class) watch(member protocol.Member) *viewer {
	v := &viewer{t: c.t, Screen: must(c.Connect(member, room.Since{}))}
	v.leave = sync.OnceFunc(v.Disconnect)
	c.t.Cleanup(v.leave)
	return v
}

func (v *viewer) until(reached func() bool) *viewer {
	v.t.Helper()
	for v.Seq == 0 || !reached() {
		message, err := v.Next()
		if err != nil {
			v.t.Fatalf("the room closed, or the deadline came, while a screen waited at update %d", v.Seq)
		}
		v.bytes += len(message)
		for line := range bytes.Lines(message) {
			var update protocol.Update
			must(0, json.Unmarshal(line, &update))
			if update.Seq == 0 {
				v.unnumbered = append(v.unnumbered, string(line))
				var private struct{ Own *lab.Change }
				if must(0, json.Unmarshal(line, &private)); private.Own != nil {
					must(0, v.own.ApplyChecked(*private.Own))
				}
				continue
			}
			if update.Seq != v.Seq+1 && !update.Snapshot {
				v.t.Fatalf("update %d followed %d", update.Seq, v.Seq)
			}
			must(0, v.ApplyChecked(update)) // so every test also shows that a recording would be accepted
		}
	}
	return v
}

func (v *viewer) untilSeq(seq uint64) *viewer { return v.until(func() bool { return v.Seq >= seq }) }
