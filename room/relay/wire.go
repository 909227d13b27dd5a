// Package relay lets one node serve a room that runs on another. Each follower has one
// link to the room's owner: updates come down it once, and commands go up.
//
// A link that loses anything breaks, and its screens reconnect as after any cut.
package relay

import (
	"bufio"
	"encoding/gob"
	"io"
	"sync"
	"time"

	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	heartbeatInterval = 500 * time.Millisecond
	// A link that falls this far behind is broken.
	maxQueuedBytes = 128 << 20
)

// The kinds of message, beside the calls in calls.go. An empty kind only shows that the sender lives.
const (
	kindCommand = "command" // up; a reply follows
	kindAttend  = "attend"  // up; a reply follows, and the visit keeps its ID
	kindLeave   = "leave"   // up
	kindLagging = "behind"  // up: the visits that are behind
	kindReply   = "reply"
	kindUpdates = "updates"
	kindDrop    = "drop" // one visit's screen
	kindNotice  = "notice"
	kindOwnLine = "own" // for one visit; with no body, the last one again
)

type message struct {
	Kind    string
	ID      uint64
	Member  protocol.Member
	After   uint64
	Body    []byte
	Error   *refusal.Error
	Status  *room.Status
	Lagging map[uint64]bool
}

// gob needs to know the types that a message's values can hold. The last two arise once it has been through JSON.
func init() {
	gob.Register(&i18n.Message{})
	gob.Register(map[string]any{})
	gob.Register([]any{})
}

// wire carries messages in order, and never makes a sender wait.
type wire struct {
	conn    io.ReadWriteCloser
	decoder *gob.Decoder
	woken   chan struct{}
	done    chan struct{}

	mu      sync.Mutex // guards the fields below
	queue   []message
	queued  int
	closing bool
}

func newWire(conn io.ReadWriteCloser) *wire {
	w := &wire{conn: conn, decoder: gob.NewDecoder(conn), woken: make(chan struct{}, 1), done: make(chan struct{})}
	go w.write()
	return w
}

func (w *wire) receive() (m message, err error) {
	err = w.decoder.Decode(&m)
	return m, err
}

func (w *wire) send(m message) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.closing {
		w.queue, w.queued = append(w.queue, m), w.queued+len(m.Body)
		w.closing = w.queued > maxQueuedBytes
	}
	w.wake()
}

// close sends what is queued first. It makes receive fail.
func (w *wire) close() {
	w.mu.Lock()
	w.closing = true
	w.mu.Unlock()
	w.wake()
	<-w.done
}

func (w *wire) wake() {
	select {
	case w.woken <- struct{}{}:
	default:
	}
}

func (w *wire) write() {
	defer close(w.done)
	defer w.conn.Close()
	out := bufio.NewWriterSize(w.conn, 64<<10)
	encoder, beats := gob.NewEncoder(out), time.Tick(heartbeatInterval)
	for {
		select {
		case <-w.woken:
		case <-beats:
			w.send(message{})
		}
		w.mu.Lock()
		queue, closing := w.queue, w.closing
		w.queue, w.queued = nil, 0
		w.mu.Unlock()
		for _, m := range queue {
			_ = encoder.Encode(m) // Flush reports it
		}
		if out.Flush() != nil || closing {
			return
		}
	}
}
