package hub

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// sink is where a subscriber that has no goroutine of its own has its messages put.
type sink struct {
	write func([]byte) error
	ended func(fault any)
	wakes atomic.Int64 // above 0 while a writer has it, and for ever once it has ended
}

// Push is an alternative to Next that keeps no goroutine waiting. write gets one message at
// a time, and may block. When it fails or the subscription ends, ended is called once, with
// the value of any panic.
func (s *Subscriber) Push(write func([]byte) error, ended func(fault any)) {
	s.sink.Store(&sink{write: write, ended: ended})
	s.wake()
}

func (s *Subscriber) deliver() {
	to, isOver := s.sink.Load(), true
	defer func() {
		if isOver {
			to.ended(recover())
		}
	}()
	for wakes := to.wakes.Load(); wakes > 0; wakes = to.wakes.Add(-wakes) {
		message, err := s.take()
		if err == nil && len(message) > 0 {
			err = to.write(message)
			s.busySince.Store(0)
		}
		if err != nil {
			return
		}
	}
	isOver = false
}

// All hubs share these pools. With a pool for each room, a hundred rooms' writers would take the processor from the rooms.
var staffWriters, studentWriters writers

// writers is a pool of goroutines that write to subscribers one after another, which costs less than waking a
// goroutine for each. A standby goroutine is always ready to take over from one that is stuck in a write.
type writers struct {
	mu         sync.Mutex
	queue      []*Subscriber
	next       int
	hasStandby bool
}

func (c *writers) add(s *Subscriber) {
	c.mu.Lock()
	defer c.mu.Unlock()
	// The queue of an overloaded hub never empties, and must not grow for that.
	if c.next > len(c.queue)/2 {
		c.queue, c.next = slices.Delete(c.queue, 0, c.next), 0
	}
	c.queue = append(c.queue, s)
	c.startStandby()
}

// startStandby must be called with mu held.
func (c *writers) startStandby() {
	if !c.hasStandby && c.next < len(c.queue) {
		c.hasStandby = true
		go c.work()
	}
}

// work serves one batch and then leaves the rest to the standby, so that a long queue does not starve the room's goroutine.
func (c *writers) work() {
	const batchSize = 64
	runtime.Gosched()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.hasStandby = false
	for served := 0; served < batchSize && c.next < len(c.queue); served++ {
		s := c.queue[c.next]
		c.queue[c.next] = nil // or a closed room would stay in memory
		c.next++
		c.startStandby()
		c.mu.Unlock()
		s.deliver()
		c.mu.Lock()
	}
}
