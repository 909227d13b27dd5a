package room

import (
	"context"
	"maps"
	"slices"
	"time"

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

// BackdateCommands stands for a wait that would take too many frames to simulate.
func (r *Room) BackdateCommands(by time.Duration) {
	r.lastCommand.Store(new(r.lastCommand.Load().Add(-by)))
	w, _ := r.ask(context.Background(), func(reply func(*workshop, error)) { reply(r.own.workshop, nil) })
	_, _ = w.ask(context.Background(), func() (any, error) {
		for _, own := range w.labs {
			own.lastCommand = own.lastCommand.Add(-by)
		}
		return nil, nil
	})
}
