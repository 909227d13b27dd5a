package share

import (
	"context"
	"time"
)

// timeSlice is how long a long job keeps its turn.
const timeSlice = 10 * time.Millisecond

// DoLong runs a job over many turns. Whenever the job asks its context for an error, which it
// must do often and from one goroutine, it may be made to wait there while others have a turn.
func (s *Share) DoLong(ctx context.Context, job func(ctx context.Context) error) error {
	turns := &yieldingContext{Context: ctx, share: s}
	defer turns.endTurn()
	if err := turns.Err(); err != nil {
		return err
	}
	return job(turns)
}

type yieldingContext struct {
	context.Context
	share *Share
	start time.Time
	end   func(spent time.Duration) // nil between turns
}

func (y *yieldingContext) Err() (err error) {
	if y.end == nil || time.Since(y.start) >= timeSlice {
		y.endTurn()
		if y.end, err = y.share.take(y.Context, nil); err != nil {
			return err
		}
		y.start = time.Now()
	}
	return y.Context.Err()
}

func (y *yieldingContext) endTurn() {
	if y.end != nil {
		y.end(time.Since(y.start))
		y.end = nil
	}
}
