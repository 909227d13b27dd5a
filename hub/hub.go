// Package hub fans numbered lines of bytes out to many subscribers.
//
// A socket write costs the same whatever it carries, so the hub saves writes:
// each line is stored once, and a subscriber takes all that is new in one message.
// No subscriber can delay another, or the publisher.
package hub

import (
	"bytes"
	"sync"
	"time"
)

// Snapshot returns one line that stands for everything up to seq. The hub calls
// it from any goroutine, for those it cannot bring up to date otherwise.
// It must be at least as new as the last line published.
type Snapshot func() (seq uint64, line []byte)

// Hub is safe for concurrent use. Every line given to it must end in a newline,
// and must not be changed afterwards.
type Hub struct {
	snapshot Snapshot
	started  time.Time

	mu              sync.RWMutex // guards the fields below
	ring            ring
	staff, students group
	closed          bool
}

// New returns a hub whose first line will be numbered seq + 1.
func New(seq uint64, snapshot Snapshot) *Hub {
	h := &Hub{snapshot: snapshot, started: time.Now(), ring: ring{before: seq, size: ringPerSubscriber}}
	h.staff, h.students = group{writers: &staffWriters, isStaff: true}, group{writers: &studentWriters}
	return h
}

// Publish sends lines to every subscriber, the first of them numbered seq. After a gap
// in the numbers, they all get a snapshot.
func (h *Hub) Publish(seq uint64, lines []byte) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.add(seq, lines)
	if audience := len(h.students.subscribers); audience <= hugeAudience {
		h.schedule(&h.students, audience <= smallAudience)
	} else {
		h.postpone() // a pulse that began before the last had ended would upset the order, and some would wait for two
	}
}

// PublishWhenFree is Publish for lines that nobody is waiting for. On a server that is behind
// with its writing, they give way to those of other hubs that somebody is.
func (h *Hub) PublishWhenFree(seq uint64, lines []byte) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.add(seq, lines)
	h.postpone()
}

func (h *Hub) add(seq uint64, lines []byte) {
	h.ring.growTo(len(lines))
	for line := range bytes.Lines(lines) {
		h.ring.add(seq, line)
		seq++
	}
	h.schedule(&h.staff, true)
}

// Close ends every subscription, once it has taken what is waiting for it.
func (h *Hub) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
	for _, g := range []*group{&h.staff, &h.students} {
		if g.nextPulse != nil {
			g.nextPulse.Stop()
		}
		g.wakeAll()
	}
}
