package hub

import "sync"

// Signal wakes everyone who waits on it. Its zero value is ready for concurrent use.
type Signal struct {
	mu   sync.Mutex
	next chan struct{}
}

// Fired returns a channel that the next Fire closes.
func (s *Signal) Fired() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.next == nil {
		s.next = make(chan struct{})
	}
	return s.next
}

// Fire never blocks.
func (s *Signal) Fire() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.next != nil {
		close(s.next)
		s.next = nil
	}
}
