package room

import (
	"context"
	"runtime"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Allowance is the processor time that a set of rooms share.
type Allowance struct {
	workers chan struct{} // for heavy work
	time    *rate.Limiter // in microseconds; nil is no limit
	queries sync.Mutex
}

// forClasses has several workers even on a small machine, so that one room's long
// seek does not hold up another's short one.
var forClasses = &Allowance{workers: make(chan struct{}, max(runtime.GOMAXPROCS(0)-1, 4))}

// NewAllowance returns an allowance of a share of one core, which its rooms use in turn.
func NewAllowance(share float64) *Allowance {
	const burst = 200 * time.Millisecond
	return &Allowance{workers: make(chan struct{}, 1), time: rate.NewLimiter(rate.Limit(share*1e6), int(burst.Microseconds()))}
}

// meter runs a query in a limited room's turn, and at its expense.
func (a *Allowance) meter(ctx context.Context, query func()) {
	if a.time != nil {
		a.queries.Lock()
		defer a.queries.Unlock()
		defer a.pay(ctx, time.Now())
	}
	query()
}

// pay waits until the allowance covers the time since start.
func (a *Allowance) pay(ctx context.Context, start time.Time) {
	if a.time == nil {
		return
	}
	for owed := int(time.Since(start).Microseconds()); owed > 0 && ctx.Err() == nil; owed -= a.time.Burst() {
		_ = a.time.WaitN(ctx, min(owed, a.time.Burst())) // it fails only when ctx ends
	}
}
