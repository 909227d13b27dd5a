package jetstream

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/chalknet/chalknet/room/refusal"
)

const (
	// patience outlasts an election, which takes NATS 4 to 9 s.
	patience   = 12 * time.Second
	tryWithin  = 1500 * time.Millisecond
	retryAfter = 50 * time.Millisecond
)

var errFull = refusal.New(refusal.Unavailable, "store.full")

// The account's limit, and the server's.
var storageFullCodes = []jetstream.ErrorCode{10002, 10023}

func hasCode(err error, codes ...jetstream.ErrorCode) bool {
	refused, ok := errors.AsType[*jetstream.APIError](err)
	return ok && slices.Contains(codes, refused.ErrorCode)
}

// permanentError is an error that trying again would not mend.
type permanentError struct{ error }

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
		if hasCode(err, storageFullCodes...) {
			err = permanentError{errFull}
		}
		if answer, isFinal := errors.AsType[permanentError](err); isFinal || err == nil {
			s.failingSince.Store(nil)
			return answer.error
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if s.failingSince.CompareAndSwap(nil, since); time.Since(*since) > patience || s.isHurried.Load() {
			if s.isOpen.Load() { // or else Open reports it
				s.complaints.Do(func() { s.log.Warn("JetStream does not answer", "error", err) })
			}
			return errUnreachable
		}
		time.Sleep(retryAfter)
	}
}
