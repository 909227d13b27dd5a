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
	wakes atomic.Int64 // above 0 while a courier has it, and for ever once it has ended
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

// All hubs share these, or a hundred rooms' couriers would crowd out the rooms themselves.
var staffCouriers, hallCouriers couriers

// couriers serve subscribers one after another, which costs less than waking a
// goroutine for each. A spare is always ready to take over from one that is stuck in a write.
type couriers struct {
	mu       sync.Mutex
	queue    []*Subscriber
	next     int
	hasSpare bool
}

func (c *couriers) add(s *Subscriber) {
	c.mu.Lock()
	defer c.mu.Unlock()
	// The queue of an overloaded hub never empties, and must not grow for that.
	if c.next > len(c.queue)/2 {
		c.queue, c.next = slices.Delete(c.queue, 0, c.next), 0
	}
	c.queue = append(c.queue, s)
	c.readySpare()
}

// readySpare needs mu.
func (c *couriers) readySpare() {
	if !c.hasSpare && c.next < len(c.queue) {
		c.hasSpare = true
		go c.work()
	}
}

// work hands over to the spare after a short shift, so that a long sweep leaves the room its turns.
func (c *couriers) work() {
	const shift = 64
	runtime.Gosched()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.hasSpare = false
	for served := 0; served < shift && c.next < len(c.queue); served++ {
		s := c.queue[c.next]
		c.queue[c.next] = nil // or a closed room would stay in memory
		c.next++
		c.readySpare()
		c.mu.Unlock()
		s.deliver()
		c.mu.Lock()
	}
}
