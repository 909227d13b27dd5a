package room

import (
	"context"
	"time"

	"github.com/chalknet/chalknet/room/protocol"
)

// Attendance tells a class that is being held from a room that was left open, or a rehearsal.
type Attendance struct {
	// ConsoleSince is when a console last connected, and zero if none is connected now.
	ConsoleSince time.Time
	// Real and Simulated count the students who are connected.
	Real, Simulated int
	IsLocked        bool
}

func (r *Room) attendance(ctx context.Context) (Attendance, error) {
	r.shown.mu.Lock()
	found := Attendance{IsLocked: r.shown.view.Class.Locked}
	r.shown.mu.Unlock()
	return r.ask(ctx, func(reply func(Attendance, error)) {
		for number := range r.presence.screens {
			switch person := r.class.People().Person(number); {
			case person.Role.Has(protocol.ToTeach):
				found.ConsoleSince = r.presence.consoleArrived
			case person.IsSimulated:
				found.Simulated++
			case person.Role == protocol.Student:
				found.Real++
			}
		}
		reply(found, nil)
	})
}
