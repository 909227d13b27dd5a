package room

import (
	"context"
	"maps"
	"slices"

	"github.com/chalknet/chalknet/room/share"
)

// CommandTypes lists every type of command.
func CommandTypes() []string { return slices.Sorted(maps.Keys(commandTypes)) }

// OccupyWorkers keeps the room's heavy work waiting until release is called.
func (r *Room) OccupyWorkers() (release func()) {
	jobs, turn := share.New(share.Limit{}), make(chan struct{})
	go func() {
		_ = jobs.Do(context.Background(), func() error {
			turn <- struct{}{}
			<-turn
			return nil
		})
	}()
	<-turn
	_, _ = r.ask(context.Background(), func(reply func(any, error)) {
		r.allowance.(*classAllowance).jobs = jobs
		reply(nil, nil)
	})
	return func() { close(turn) }
}
