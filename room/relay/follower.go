package relay

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"maps"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

const recountEvery = time.Second

var errOwnerStopped = refusal.New(refusal.Unavailable, "server.ownerStopped")

// Follower stands for a room that runs on another node. It is safe for concurrent use.
type Follower struct {
	room.StatusBoard
	id      uuid.UUID
	wire    *wire
	mirror  *room.Mirror
	lastID  atomic.Uint64
	shown   chan struct{} // closed by the first snapshot
	stopped chan struct{}

	mu      sync.Mutex // guards the fields below
	waiting map[uint64]func(message)
	outlets map[uint64]room.Outlet
}

// Follow returns once the room's picture has arrived. The caller must Close the follower.
func Follow(ctx context.Context, conn io.ReadWriteCloser, log *slog.Logger) (_ *Follower, err error) {
	f := &Follower{
		wire: newWire(conn), mirror: room.NewMirror(), shown: make(chan struct{}), stopped: make(chan struct{}),
		waiting: map[uint64]func(message){}, outlets: map[uint64]room.Outlet{},
	}
	go f.listen(log)
	if f.id, err = identify(ctx, f, none{}); err == nil {
		select {
		case <-f.shown:
			return f, nil
		case <-f.stopped:
			err = errOwnerStopped
		}
	}
	f.Close()
	return nil, err
}

func (f *Follower) listen(log *slog.Logger) {
	defer f.mirror.Close() // last, so that a screen that reconnects finds this one stopped
	defer close(f.stopped)
	defer f.wire.close()
	defer func() {
		if cause := recover(); cause != nil {
			log.Error("a link panicked", "cause", cause, "stack", string(debug.Stack()))
		}
	}()
	var (
		ownLine []byte
		told    map[uint64]bool
	)
	noteShown, recounted := sync.OnceFunc(func() { close(f.shown) }), time.Now()
	for m, err := f.wire.receive(); err == nil; m, err = f.wire.receive() {
		switch m.Kind {
		case kindUpdates:
			if f.mirror.Show(m.Body) != nil {
				return
			}
			noteShown()
		case kindNotice:
			f.Update(func(n *room.Status) { *n = *m.Status })
		case kindOwnLine:
			if m.Body != nil {
				ownLine = m.Body
			}
			if outlet := f.outlet(m.ID); outlet != nil {
				outlet.Send(m.After, ownLine)
			}
		case kindDrop:
			if outlet := f.outlet(m.ID); outlet != nil {
				outlet.Close()
			}
		case kindReply:
			if deliver := f.stopWaiting(m.ID); deliver != nil {
				deliver(m)
			}
		}
		if time.Since(recounted) > recountEvery {
			before := told
			if told, recounted = f.behind(), time.Now(); !maps.Equal(told, before) {
				f.wire.send(message{Kind: kindLagging, Lagging: told})
			}
		}
	}
}

func (f *Follower) outlet(id uint64) room.Outlet {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.outlets[id]
}

func (f *Follower) behind() map[uint64]bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	behind := map[uint64]bool{}
	for id, outlet := range f.outlets {
		if outlet.IsLagging() {
			behind[id] = true
		}
	}
	return behind
}

// request sends a message, whose reply goes to deliver. That must not block.
func (f *Follower) request(m message, deliver func(message)) {
	f.mu.Lock()
	f.waiting[m.ID] = deliver
	f.mu.Unlock()
	f.wire.send(m)
}

func (f *Follower) stopWaiting(id uint64) func(message) {
	f.mu.Lock()
	defer f.mu.Unlock()
	defer delete(f.waiting, id)
	return f.waiting[id]
}

func (f *Follower) await[R any](ctx context.Context, m message) (result R, err error) {
	replies := make(chan message, 1)
	f.request(m, func(reply message) { replies <- reply })
	select {
	case m = <-replies:
	case <-ctx.Done():
		f.stopWaiting(m.ID)
		return result, ctx.Err()
	case <-f.stopped:
		if len(replies) == 0 {
			return result, errOwnerStopped
		}
		m = <-replies
	}
	if m.Error != nil {
		return result, m.Error
	}
	err = json.Unmarshal(m.Body, &result)
	return result, err
}

// Do is Room.Do.
func (f *Follower) Do(ctx context.Context, from protocol.Member, data []byte) (protocol.Answer, error) {
	answer, err := f.await[protocol.Answer](ctx, message{Kind: kindCommand, ID: f.lastID.Add(1), Member: from, Body: data})
	return answer, room.Unconfirmed(err)
}

// Submit is Room.Submit.
func (f *Follower) Submit(from protocol.Member, data []byte, reply func(protocol.Answer)) {
	f.request(message{Kind: kindCommand, ID: f.lastID.Add(1), Member: from, Body: data}, func(m message) {
		if answer := (protocol.Answer{}); json.Unmarshal(m.Body, &answer) == nil {
			reply(answer)
		}
	})
}

// Connect is Room.Connect.
func (f *Follower) Connect(member protocol.Member, since room.Since) (*room.Screen, error) {
	return f.mirror.Connect(member, since, f.attend)
}

func (f *Follower) attend(member protocol.Member, outlet room.Outlet) (leave func(), err error) {
	id := f.lastID.Add(1)
	f.mu.Lock()
	f.outlets[id] = outlet // now, since its first lines come before the reply
	f.mu.Unlock()
	leave = sync.OnceFunc(func() {
		f.mu.Lock()
		delete(f.outlets, id)
		f.mu.Unlock()
		f.wire.send(message{Kind: kindLeave, ID: id})
	})
	if _, err := f.await[none](context.Background(), message{Kind: kindAttend, ID: id, Member: member}); err != nil {
		leave()
		return nil, err
	}
	return leave, nil
}

// ID is Room.ID.
func (f *Follower) ID() uuid.UUID { return f.id }

// IsBusy reports whether anyone is connected through this node.
func (f *Follower) IsBusy() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.outlets) > 0
}

// Stopped is closed once the link has ended.
func (f *Follower) Stopped() <-chan struct{} { return f.stopped }

// HasStopped reports whether the link has ended.
func (f *Follower) HasStopped() bool {
	select {
	case <-f.stopped:
		return true
	default:
		return false
	}
}

// Close ends the link and its screens. The room goes on.
func (f *Follower) Close() {
	f.wire.close()
	<-f.stopped
}
