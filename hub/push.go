package hub

import "sync/atomic"

// sink is where a subscriber that has no goroutine of its own has its messages put.
type sink struct {
	isSet atomic.Bool
	write func([]byte) error
	ended func(fault any)
	wakes atomic.Int64 // above 0 while a writer has it, and for ever once it has ended
}

// Push is an alternative to Next that keeps no goroutine waiting. write gets one message at
// a time, and may block. When it fails or the subscription ends, ended is called once, with
// the value of any panic.
func (s *Subscriber) Push(write func([]byte) error, ended func(fault any)) {
	s.sink.write, s.sink.ended = write, ended
	s.sink.isSet.Store(true)
	s.wake()
}

func (s *Subscriber) deliver() {
	to, isOver := &s.sink, true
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
