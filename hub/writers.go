package hub

import (
	"runtime"
	"slices"
	"sync"
	"time"
)

// longestPostponement keeps writers that are never free from holding a hub back for ever.
const longestPostponement = time.Second

// All hubs share these pools. With a pool for each room, a hundred rooms' writers would take the processor from the rooms.
var staffWriters, studentWriters writers

// writers is a pool of goroutines that write to subscribers one after another, which costs less than waking a
// goroutine for each. A standby goroutine is always ready to take over from one that is stuck in a write.
type writers struct {
	mu         sync.Mutex
	woken      queue[*Subscriber]
	postponed  queue[postponement]
	hasStandby bool
}

type postponement struct {
	resume func()
	since  time.Time
}

func (c *writers) add(s *Subscriber) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.woken.push(s)
	c.startStandby()
}

// whenFree calls resume once every subscriber that has been woken has had its turn.
func (c *writers) whenFree(resume func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.postponed.push(postponement{resume, time.Now()})
	c.startStandby()
}

// startStandby must be called with mu held.
func (c *writers) startStandby() {
	if !c.hasStandby && c.woken.length()+c.postponed.length() > 0 {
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
	for served := 0; served < batchSize && c.woken.length()+c.postponed.length() > 0; served++ {
		var job func()
		if c.woken.length() == 0 || served == 0 && c.postponed.length() > 0 && time.Since(c.postponed.first().since) > longestPostponement {
			job = c.postponed.pop().resume
		} else {
			job = c.woken.pop().deliver
		}
		c.startStandby()
		c.mu.Unlock()
		job()
		c.mu.Lock()
	}
}

// queue gives back its items in the order that they came.
type queue[T any] struct {
	items []T
	next  int
}

func (q *queue[T]) length() int { return len(q.items) - q.next }

func (q *queue[T]) first() T { return q.items[q.next] }

func (q *queue[T]) push(item T) {
	// The queue of an overloaded server never empties, and must not grow for that.
	if q.next > len(q.items)/2 {
		q.items, q.next = slices.Delete(q.items, 0, q.next), 0
	}
	q.items = append(q.items, item)
}

func (q *queue[T]) pop() (item T) {
	item, q.items[q.next] = q.items[q.next], item // or a closed room would stay in memory
	q.next++
	return item
}
