package room

import (
	"context"
	"maps"
	"slices"
)

// CommandTypes lists every type of command.
func CommandTypes() []string { return slices.Sorted(maps.Keys(commandTypes)) }

// OccupyWorkers keeps the room's heavy work waiting until release is called.
func (r *Room) OccupyWorkers() (release func()) {
	// A simulated clock runs on only if the channel that the work waits on was made in its own test.
	workers := make(chan struct{}, 1)
	workers <- struct{}{}
	_, _ = r.ask(context.Background(), func(reply func(any, error)) {
		r.allowance = &Allowance{workers: workers}
		reply(nil, nil)
	})
	return func() { <-workers }
}
