package hub

import (
	"slices"
	"time"
)

// A pulse is one wake-up of a group of subscribers. A line that follows a quiet spell is sent at once, and
// later lines wait for the next pulse. The time between pulses grows with the audience, to save writes.
const (
	fastestPulse  = 30 * time.Millisecond
	slowestPulse  = 100 * time.Millisecond
	smallAudience = 50
	largeAudience = 300
	// Writing to more than this takes a good part of a pulse, or all of it.
	hugeAudience = 2500
	// This is longer than one socket write takes, so that writing never uses a whole core.
	pulsePerSubscriber = 16 * time.Microsecond
)

// LongestPulse is where a short delay comes to matter more than an idle processor.
const LongestPulse = 220 * time.Millisecond

// group is a set of subscribers that wake on the same pulse.
type group struct {
	subscribers []*Subscriber // roughly in the order of their memory, which makes waking them all cheaper
	writers     *writers
	due         time.Time   // the next pulse may not come before it
	nextPulse   *time.Timer // nil while nothing waits
	isPostponed bool        // lines wait for the writers to be free
	isStaff     bool
}

// postpone leaves the students' next pulse to be scheduled when the writers are free.
func (h *Hub) postpone() {
	if g := &h.students; !g.isPostponed && len(g.subscribers) > 0 {
		g.isPostponed = true
		g.writers.whenFree(h.resume)
	}
}

func (h *Hub) resume() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.students.isPostponed {
		h.schedule(&h.students, true)
	}
}

// schedule limits the rate of pulses, and not each gap. So a publisher that keeps to
// the pulse is never made to wait a second time, even if its lines come unevenly.
// Unless mayWakeHere, even a pulse that is due runs in another goroutine, so that the caller's cost does not grow with the audience.
func (h *Hub) schedule(g *group, mayWakeHere bool) {
	g.isPostponed = false
	if len(g.subscribers) == 0 || h.closed || g.nextPulse != nil {
		return
	}
	wait := time.Until(g.due)
	if wait <= 0 && mayWakeHere {
		g.beginPulse()
		g.wakeAll()
		return
	}
	g.nextPulse = time.AfterFunc(wait, func() {
		h.mu.Lock()
		g.beginPulse()
		h.mu.Unlock()

		h.mu.RLock()
		defer h.mu.RUnlock()
		g.wakeAll()
	})
}

func (g *group) beginPulse() {
	pulse := Pulse(len(g.subscribers))
	if g.isStaff {
		pulse = fastestPulse
	}
	g.nextPulse, g.due = nil, time.Now().Add(max(time.Until(g.due), -pulse/2)+ShortestGap(pulse))
}

func (g *group) remove(s *Subscriber) {
	if last := len(g.subscribers) - 1; s.index <= last && g.subscribers[s.index] == s {
		g.subscribers[s.index], g.subscribers[last].index = g.subscribers[last], s.index
		g.subscribers = slices.Delete(g.subscribers, last, last+1)
	}
}

func (g *group) wakeAll() {
	for _, subscriber := range g.subscribers {
		subscriber.wake()
	}
}

// Pace returns how often to publish for a busy audience, some of whom may be on other hubs. That is usually once
// a pulse. When this hub's own audience is huge, it is far more often, so that the sockets
// that are written to last get fresher updates.
func (h *Hub) Pace(audience int) time.Duration {
	h.mu.RLock()
	defer h.mu.RUnlock()
	if len(h.students.subscribers) > hugeAudience {
		return fastestPulse
	}
	return min(Pulse(audience), slowestPulse)
}

// Pulse returns the time between messages to a busy audience of that size.
func Pulse(audience int) time.Duration {
	extra := time.Duration(min(max(audience, smallAudience), largeAudience) - smallAudience)
	return max(fastestPulse+(slowestPulse-fastestPulse)*extra/(largeAudience-smallAudience), min(time.Duration(audience)*pulsePerSubscriber, LongestPulse))
}

// ShortestGap returns how far apart, on average, lines must be published to leave at once.
func ShortestGap(pulse time.Duration) time.Duration { return pulse * 9 / 10 }
