// Package share keeps one user from stalling the others. Work is done in turns, and
// each turn counts against an owner's share and against every share that this is part of.
package share

import (
	"context"
	"slices"
	"sort"
	"sync"
	"time"

	"github.com/chalknet/chalknet/room/refusal"
)

// ErrTooMany refuses a turn to an owner whose queue is full.
var ErrTooMany = refusal.New(refusal.TooFast, "server.tooManyRequests")

// Limit is the most that an owner may use.
type Limit struct {
	// Turns may be under way at once. Zero means one.
	Turns int
	// Cores is the part of the time that turns may take in the long run, after a Burst
	// at full speed. Zero means all of it.
	Cores float64
	Burst time.Duration
	// Queue is how many may wait for a turn. Zero means any number.
	Queue int
}

func (l Limit) timeToEarn(work time.Duration) time.Duration {
	return time.Duration(float64(work) / l.Cores)
}

// Share belongs to one owner, and is safe for concurrent use. When its parts compete for
// a turn, the one that has used the least time goes first (start-time fair queueing).
type Share struct {
	parent *Share // nil at the top
	limit  Limit
	used   time.Duration // on the parent's clock, and guarded by the parent's mu

	mu        sync.Mutex // guards the fields below
	taken     int
	queue     []*waiter     // in order of used
	clock     time.Duration // the value of used at the latest turn, so that a part earns no credit while it is idle
	paidUntil time.Time
}

type waiter struct {
	used    time.Duration
	granted chan struct{}
}

// New returns a share that is part of no other.
func New(limit Limit) *Share { return &Share{limit: limit} }

// Part returns a new share within this one.
func (s *Share) Part(limit Limit) *Share { return &Share{parent: s, limit: limit} }

// Do runs work in a turn. It fails, without running it, if ctx ends first or the queue is full.
func (s *Share) Do(ctx context.Context, work func() error) error {
	end, err := s.take(ctx, nil)
	if err != nil {
		return err
	}
	start := time.Now()
	defer func() { end(time.Since(start)) }()
	return work()
}

// take waits for a turn here and then in each share above, on behalf of a part or of nobody.
func (s *Share) take(ctx context.Context, part *Share) (end func(spent time.Duration), _ error) {
	if s == nil {
		return func(time.Duration) {}, nil
	}
	if err := s.enter(ctx, part); err != nil {
		return nil, err
	}
	endAbove, err := s.parent.take(ctx, s)
	if err != nil {
		s.releaseTurn()
		return nil, err
	}
	return func(spent time.Duration) {
		endAbove(spent)
		if rest := s.charge(part, spent); rest > 0 {
			time.AfterFunc(rest, s.releaseTurn)
		} else {
			s.releaseTurn()
		}
	}, nil
}

func (s *Share) enter(ctx context.Context, part *Share) error {
	w, err := s.enqueue(part)
	if err != nil {
		return err
	}
	select {
	case <-w.granted:
		return nil
	case <-ctx.Done():
		if !s.withdraw(w) {
			s.releaseTurn() // the turn was granted at the same moment
		}
		return ctx.Err()
	}
}

func (s *Share) enqueue(part *Share) (*waiter, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.limit.Queue > 0 && len(s.queue) >= s.limit.Queue {
		return nil, ErrTooMany
	}
	w := &waiter{used: s.clock, granted: make(chan struct{})}
	if part != nil {
		part.used = max(part.used, s.clock)
		w.used = part.used
	}
	s.queue = slices.Insert(s.queue, sort.Search(len(s.queue), func(k int) bool { return s.queue[k].used > w.used }), w)
	s.grant()
	return w, nil
}

// withdraw reports whether the waiter was still in the queue.
func (s *Share) withdraw(w *waiter) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	place := slices.Index(s.queue, w)
	if place >= 0 {
		s.queue = slices.Delete(s.queue, place, place+1)
	}
	return place >= 0
}

// charge returns how long the turn must stay unused for the share to keep within its limit.
func (s *Share) charge(part *Share, spent time.Duration) (rest time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if part != nil {
		part.used += spent
	}
	if s.limit.Cores == 0 {
		return 0
	}
	if earliest := time.Now().Add(-spent - s.limit.timeToEarn(s.limit.Burst)); s.paidUntil.Before(earliest) {
		s.paidUntil = earliest
	}
	s.paidUntil = s.paidUntil.Add(s.limit.timeToEarn(spent))
	return time.Until(s.paidUntil)
}

// timeToFullBurst returns how long it will be until the share has a whole burst again.
func (s *Share) timeToFullBurst() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.paidUntil.IsZero() {
		return 0
	}
	return time.Until(s.paidUntil.Add(s.limit.timeToEarn(s.limit.Burst)))
}

func (s *Share) releaseTurn() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.taken--
	s.grant()
}

// grant gives a free turn to the first in the queue. It needs mu.
func (s *Share) grant() {
	if len(s.queue) > 0 && s.taken < max(s.limit.Turns, 1) {
		first := s.queue[0]
		s.queue, s.clock = s.queue[1:], max(s.clock, first.used)
		s.taken++
		close(first.granted)
	}
}
