package jetstream

import (
	"context"
	"errors"
	"time"
)

const (
	// patience outlasts an election, which takes NATS 4 to 9 s.
	patience   = 12 * time.Second
	tryWithin  = 1500 * time.Millisecond
	retryAfter = 50 * time.Millisecond
)

// final is an error that trying again would not mend.
type final struct{ error }

// retry calls try until it succeeds or patience runs out. Once it has, calls get one try until any succeeds.
func (s *Store) retry(ctx context.Context, try func(context.Context) error) error {
	since := new(time.Now())
	if earlier := s.failingSince.Load(); earlier != nil {
		since = earlier
	}
	for {
		brief, cancel := context.WithTimeout(ctx, tryWithin)
		err := try(brief)
		cancel()
		if answer, isFinal := errors.AsType[final](err); isFinal || err == nil {
			s.failingSince.Store(nil)
			return answer.error
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if s.failingSince.CompareAndSwap(nil, since); time.Since(*since) > patience {
			s.complaints.Do(func() { s.log.Warn("JetStream does not answer", "error", err) })
			return errUnreachable
		}
		time.Sleep(retryAfter)
	}
}
