// Package hub fans numbered lines of bytes out to many subscribers.
//
// A socket write costs the same whatever it carries, so the hub saves writes:
// each line is stored once, and a subscriber takes all that is new in one message.
// No subscriber can delay another, or the publisher.
package hub

import (
	"bytes"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// A lone line leaves at once. Lines that follow it wait for a pulse, which
// stretches from the fastest to the slowest as the audience grows.
const (
	fastestPulse  = 30 * time.Millisecond
	slowestPulse  = 100 * time.Millisecond
	smallAudience = 50
	largeAudience = 300
	// This is more than a write takes, so pulses leave a core time for all else.
	pulsePerListener = 16 * time.Microsecond
)

// listeners counts the halls of every hub, since they share the processor.
var listeners atomic.Int64

// Snapshot returns one line that stands for everything up to seq. The hub calls
// it from any goroutine, for those it cannot bring up to date otherwise.
// It must be at least as new as the last line published.
type Snapshot func() (seq uint64, line []byte)

// Hub is safe for concurrent use. Every line given to it must end in a newline,
// and must not be changed afterwards.
type Hub struct {
	snapshot Snapshot
	started  time.Time

	mu          sync.RWMutex // guards the fields below
	ring        ring
	staff, hall lane
	closed      bool
	counted     int // of the listeners
}

// lane is a set of subscribers that wake on the same pulse.
type lane struct {
	subscribers []*Subscriber // roughly in the order of their memory, which makes a sweep cheaper
	couriers    *couriers
	due         time.Time   // the next pulse may not come before it
	nextPulse   *time.Timer // nil while nothing waits
}

// New returns a hub whose first line will be numbered seq + 1.
func New(seq uint64, snapshot Snapshot) *Hub {
	h := &Hub{snapshot: snapshot, started: time.Now(), ring: ring{before: seq}}
	h.staff.couriers, h.hall.couriers = &staffCouriers, &hallCouriers
	return h
}

// Publish sends lines to every subscriber, the first of them numbered seq. After a gap
// in the numbers, they all get a snapshot.
func (h *Hub) Publish(seq uint64, lines []byte) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for line := range bytes.Lines(lines) {
		h.ring.add(seq, line)
		seq++
	}
	h.schedule(&h.staff, fastestPulse)
	h.schedule(&h.hall, pulseFor(len(h.hall.subscribers)))
}

// Close ends every subscription, once it has taken what is waiting for it.
func (h *Hub) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
	h.recount()
	for _, l := range []*lane{&h.staff, &h.hall} {
		if l.nextPulse != nil {
			l.nextPulse.Stop()
		}
		l.wakeAll()
	}
}

// recount needs mu.
func (h *Hub) recount() {
	count := len(h.hall.subscribers)
	if h.closed {
		count = 0
	}
	listeners.Add(int64(count - h.counted))
	h.counted = count
}

// schedule limits the rate of pulses, and not each gap. So a publisher that keeps to
// the pulse is never made to wait a second time, even if its lines come unevenly.
func (h *Hub) schedule(l *lane, pulse time.Duration) {
	if len(l.subscribers) == 0 || h.closed || l.nextPulse != nil {
		return
	}
	// Even a pulse that is due now runs apart, so that the publisher's cost
	// does not grow with the audience.
	l.nextPulse = time.AfterFunc(time.Until(l.due), func() {
		h.mu.Lock()
		l.nextPulse, l.due = nil, time.Now().Add(max(time.Until(l.due), -pulse/2)+ShortestGap(pulse))
		h.mu.Unlock()

		h.mu.RLock()
		defer h.mu.RUnlock()
		l.wakeAll()
	})
}

func (l *lane) remove(s *Subscriber) {
	if last := len(l.subscribers) - 1; s.place <= last && l.subscribers[s.place] == s {
		l.subscribers[s.place], l.subscribers[last].place = l.subscribers[last], s.place
		l.subscribers = slices.Delete(l.subscribers, last, last+1)
	}
}

func (l *lane) wakeAll() {
	for _, subscriber := range l.subscribers {
		subscriber.wake()
	}
}

// Pace returns how often to publish for a busy audience, some of whom may be on other hubs. That is once a pulse,
// until a sweep of this hub takes most of one. Then it is far more often, so that each is sent the newest in their turn.
func (h *Hub) Pace(audience int) time.Duration {
	h.mu.RLock()
	defer h.mu.RUnlock()
	if time.Duration(h.counted)*pulsePerListener > slowestPulse {
		return fastestPulse
	}
	return pulseFor(audience)
}

// pulseFor returns the time between messages to a busy audience of that size.
func pulseFor(audience int) time.Duration {
	extra := time.Duration(min(max(audience, smallAudience), largeAudience) - smallAudience)
	return max(fastestPulse+(slowestPulse-fastestPulse)*extra/(largeAudience-smallAudience), time.Duration(listeners.Load())*pulsePerListener)
}

// ShortestGap returns how far apart, on average, lines must be published to leave at once.
func ShortestGap(pulse time.Duration) time.Duration { return pulse * 9 / 10 }
