package relay

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// link is the owner's end.
type link struct {
	*wire
	room    *room.Room
	log     *slog.Logger
	lagging atomic.Pointer[map[uint64]bool]

	telling     sync.Mutex // guards the fields below
	lastOwnLine []byte
	lastNotice  <-chan struct{}
}

// Serve answers one follower, until the connection breaks or the room stops.
func Serve(r *room.Room, conn io.ReadWriteCloser, log *slog.Logger) {
	l := &link{wire: newWire(conn), room: r, log: log}
	l.lagging.Store(&map[uint64]bool{})
	ctx, cancel := context.WithCancel(context.Background())
	updates := r.Updates()
	var tasks sync.WaitGroup
	defer tasks.Wait()
	defer updates.Close()
	defer cancel()
	defer r.RecoverPanic()

	tasks.Go(func() {
		defer l.close()
		for lines, err := updates.Next(); err == nil; lines, err = updates.Next() {
			l.send(message{Kind: kindUpdates, Body: lines})
		}
	})
	tasks.Go(func() {
		for ctx.Err() == nil {
			select {
			case <-l.sendNotice():
			case <-ctx.Done():
			}
		}
	})
	visits := map[uint64]context.CancelFunc{}
	for m, err := l.receive(); err == nil; m, err = l.receive() {
		switch id := m.ID; m.Kind {
		case "":
		case kindCommand: // here and not apart, so that commands keep their order
			r.Submit(m.Member, m.Body, func(answer protocol.Answer) { l.reply(id, answer, nil) })
		case kindAttend:
			present, end := context.WithCancel(ctx)
			visits[id] = end
			tasks.Go(func() { l.attend(present, m) })
		case kindLeave:
			visits[id]()
			delete(visits, id)
		case kindLagging:
			l.lagging.Store(&m.Lagging)
		default:
			tasks.Go(func() { l.call(ctx, m) })
		}
	}
}

func (l *link) attend(present context.Context, m message) {
	leave, err := l.room.Attend(m.Member, outlet{l, m.ID})
	if err == nil {
		context.AfterFunc(present, leave)
	}
	l.reply(m.ID, none{}, err)
}

var errOwnerFailed = refusal.New(refusal.Unavailable, "server.ownerFailed")

func (l *link) call(ctx context.Context, m message) {
	defer l.room.RecoverPanic()
	var (
		result any
		err    error = errOwnerFailed
	)
	if handle, known := handlers[m.Kind]; known {
		result, err = handle(ctx, l.room, m.Body)
	}
	// The follower is told only that it failed.
	if _, refused := errors.AsType[*refusal.Error](err); err != nil && !refused && ctx.Err() == nil {
		l.log.Error("a call from another node failed", "room", l.room.ID(), "call", m.Kind, "error", err)
	}
	l.sendNotice() // so that the caller sees its own change
	l.reply(m.ID, result, err)
}

func (l *link) reply(id uint64, result any, err error) {
	if err != nil {
		result = nil
	}
	l.send(message{Kind: kindReply, ID: id, Body: protocol.Line(result), Error: refusal.From(err)})
}

// sendNotice sends the notice if it has changed, and returns a channel that closes at its next change.
func (l *link) sendNotice() <-chan struct{} {
	l.telling.Lock()
	defer l.telling.Unlock()
	if notice, changed := l.room.Status(); changed != l.lastNotice {
		l.lastNotice = changed
		l.send(message{Kind: kindNotice, Status: &notice})
	}
	return l.lastNotice
}

// outlet stands for one of the follower's screens.
type outlet struct {
	*link
	id uint64
}

// Send sends a line once, when a whole hall is given the same lab to start from.
func (o outlet) Send(after uint64, line []byte) {
	o.telling.Lock()
	defer o.telling.Unlock()
	m := message{Kind: kindOwnLine, ID: o.id, After: after}
	if !bytes.Equal(line, o.lastOwnLine) {
		m.Body, o.lastOwnLine = line, line
	}
	o.send(m)
}

func (o outlet) IsLagging() bool { return (*o.lagging.Load())[o.id] }
func (o outlet) Close()          { o.send(message{Kind: kindDrop, ID: o.id}) }
