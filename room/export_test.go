package room

import (
	"context"
	"time"

	"github.com/chalknet/chalknet/room/share"
)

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
}
