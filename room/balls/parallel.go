package balls

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// groups is how many parts the balls are worked out in. It does not depend on the machine, so neither does a roll.
const groups = 16

// inGroups splits the numbers below count into runs, and works on them on every core, since a whole hall is waiting.
func inGroups(ctx context.Context, count int, work func(ctx context.Context, group, from, to int) error) error {
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	var fault atomic.Value
	for group := range groups {
		if from, to := count*group/groups, count*(group+1)/groups; from < to {
			workers.Go(func() error {
				defer func() {
					if cause := recover(); cause != nil {
						fault.Store(fmt.Sprintf("%v\n%s", cause, debug.Stack()))
					}
				}()
				return work(ctx, group, from, to)
			})
		}
	}
	err := workers.Wait()
	if cause := fault.Load(); cause != nil {
		panic(cause) // here it stops one room, and not the server
	}
	return err
}
