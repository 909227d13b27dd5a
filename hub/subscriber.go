package hub

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// maxBacklog bounds the private lines held for a subscriber that has stopped reading.
const maxBacklog = 1 << 20

// ErrClosed reports that the subscriber or its hub has been closed.
var ErrClosed = errors.New("hub: closed")

// Options say where a subscription starts and how fast it runs.
type Options struct {
	// Since is the last line that the subscriber has seen. With 0, or a number
	// that the hub has not reached, it starts from a snapshot.
	Since uint64
	// Staff keeps the fastest pulse however large the audience grows.
	Staff bool
	// Relay says that it passes the lines on to an audience of its own.
	Relay bool
}

// Subscriber is a cursor into the hub's lines. One goroutine may call Next;
// any may call Send and Close.
type Subscriber struct {
	hub           *Hub
	group         *group
	index         int // in the group's subscribers; guarded by the hub's mu
	woken         chan struct{}
	sink          sink
	cursor        uint64
	needsSnapshot bool // the next message must start with a snapshot
	// busySince is when its reader took the message that it is still sending, as the hub's age.
	busySince atomic.Int64

	mu      sync.Mutex // guards the fields below
	private []privateLine
	backlog int
	closed  bool
}

type privateLine struct {
	after uint64
	line  []byte
}

// Subscribe adds a subscriber, which the caller must Close.
func (h *Hub) Subscribe(options Options) *Subscriber {
	h.mu.Lock()
	defer h.mu.Unlock()
	s := &Subscriber{hub: h, group: &h.students, woken: make(chan struct{}, 1), cursor: options.Since}
	s.needsSnapshot = options.Since == 0 || options.Since > h.ring.head()
	if options.Staff {
		s.group = &h.staff
	}
	s.index, s.group.subscribers = len(s.group.subscribers), append(s.group.subscribers, s)
	h.ring.growTo(ringPerSubscriber * (len(h.students.subscribers) + len(h.staff.subscribers)))
	if options.Relay {
		h.ring.growTo(largestRing)
	}
	s.wake()
	return s
}

// Send gives this subscriber alone a line, never ahead of the line numbered after.
// If that one is still to be published, they leave in the same message.
func (s *Subscriber) Send(after uint64, line []byte) {
	s.mu.Lock()
	if !s.closed {
		s.private = append(s.private, privateLine{after, line})
		s.backlog += len(line)
	}
	overflowing := s.backlog > maxBacklog
	s.mu.Unlock()

	s.hub.mu.RLock()
	due := after <= s.hub.ring.head()
	s.hub.mu.RUnlock()
	if overflowing {
		s.Close()
	} else if due {
		s.wake()
	}
}

// Next waits for a message of one or more lines, which the caller must not change.
func (s *Subscriber) Next() ([]byte, error) {
	s.busySince.Store(0)
	for {
		<-s.woken
		if message, err := s.take(); err != nil || len(message) > 0 {
			return message, err
		}
	}
}

// take returns whatever is waiting, which may be nothing.
func (s *Subscriber) take() ([]byte, error) {
	shared, hubClosed := s.takeShared()
	message, closed := s.takePrivate(shared)
	if closed || hubClosed {
		s.wake() // so that a later call ends too
	}
	if closed || hubClosed && len(message) == 0 {
		return nil, ErrClosed
	}
	if len(message) > 0 {
		s.busySince.Store(int64(time.Since(s.hub.started)) + 1)
	}
	return message, nil
}

// StuckFor returns how long the message that is being sent has taken so far, or 0.
func (s *Subscriber) StuckFor() time.Duration {
	if since := s.busySince.Load(); since != 0 {
		return time.Since(s.hub.started) - time.Duration(since)
	}
	return 0
}

// Close ends the subscription and interrupts Next.
func (s *Subscriber) Close() {
	s.mu.Lock()
	s.closed, s.private, s.backlog = true, nil, 0
	s.mu.Unlock()

	s.hub.mu.Lock()
	s.group.remove(s)
	s.hub.mu.Unlock()
	s.wake()
}

func (s *Subscriber) wake() {
	if s.sink.isSet.Load() {
		if s.sink.wakes.Add(1) == 1 {
			s.group.writers.add(s)
		}
		return
	}
	select {
	case s.woken <- struct{}{}:
	default:
	}
}

func (s *Subscriber) takeShared() (lines []byte, hubClosed bool) {
	s.hub.mu.RLock()
	lines, held := s.hub.ring.after(s.cursor)
	head, hubClosed := s.hub.ring.head(), s.hub.closed
	s.hub.mu.RUnlock()

	if s.needsSnapshot || !held {
		// Whatever is published after this snapshot brings its own pulse.
		s.cursor, lines = s.hub.snapshot()
		s.needsSnapshot = false
		return lines, hubClosed
	}
	s.cursor = max(s.cursor, head)
	return lines, hubClosed
}

func (s *Subscriber) takePrivate(shared []byte) (message []byte, closed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	message = slices.Clip(shared) // so that appending copies it
	s.private = slices.DeleteFunc(s.private, func(p privateLine) bool {
		if p.after > s.cursor {
			return false
		}
		message = append(message, p.line...)
		s.backlog -= len(p.line)
		return true
	})
	return message, s.closed
}
