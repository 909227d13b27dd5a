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

func (w *writers) add(s *Subscriber) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.woken.push(s)
	w.startStandby()
}

// whenFree calls resume once every subscriber that has been woken has had its turn.
func (w *writers) whenFree(resume func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.postponed.push(postponement{resume, time.Now()})
	w.startStandby()
}

// startStandby must be called with mu held.
func (w *writers) startStandby() {
	if !w.hasStandby && w.woken.length()+w.postponed.length() > 0 {
		w.hasStandby = true
		go w.work()
	}
}

// work serves one batch and then leaves the rest to the standby, so that a long queue does not starve the room's goroutine.
func (w *writers) work() {
	const batchSize = 64
	runtime.Gosched()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.hasStandby = false
	for served := 0; served < batchSize && w.woken.length()+w.postponed.length() > 0; served++ {
		var job func()
		if w.woken.length() == 0 || served == 0 && w.postponed.length() > 0 && time.Since(w.postponed.first().since) > longestPostponement {
			job = w.postponed.pop().resume
		} else {
			job = w.woken.pop().deliver
		}
		w.startStandby()
		w.mu.Unlock()
		job()
		w.mu.Lock()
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
