package room

import (
	"context"
	"errors"

	"github.com/chalknet/chalknet/room/explore"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

// ownLabs is the room's side of the students' own labs, which run on the scheduler's goroutine.
type ownLabs struct {
	scheduler *explore.Scheduler // nil until the first exploration
	told      explore.Orders
	held      map[int]*[]submission // by sender, behind a command that the scheduler has
}

// instructScheduler tells the scheduler of any change in the classroom, and starts it when it is first needed.
func (r *Room) instructScheduler() {
	orders, erased := r.class.OwnLabs()
	if orders == r.own.told || orders.Exploration == nil && r.own.scheduler == nil {
		return
	}
	if r.own.scheduler == nil {
		r.startScheduler()
	}
	r.own.told = orders
	r.own.scheduler.Follow(orders, erased)
}

func (r *Room) startScheduler() {
	store := func(of *explore.Exploration, student int, variant *lab.Variant) {
		_ = r.class.StoreOwnLab(of, student, variant) // nobody waits for an answer
	}
	r.own.scheduler = explore.NewScheduler(explore.Room{ID: r.id, Stopping: r.stopping, Post: r.post, Go: r.goHelper, Store: store})
	r.own.held = map[int]*[]submission{}
	r.goHelper(r.own.scheduler.Run)
	for _, screens := range r.presence.screens {
		for screen := range screens {
			r.own.attach(screen)
		}
	}
}

func (o *ownLabs) attach(screen *visit) {
	if o.scheduler != nil && screen.member.Role == protocol.Student {
		o.scheduler.Attach(screen.member.Number, screen)
	}
}

func (o *ownLabs) detach(screen *visit) {
	if o.scheduler != nil && screen.member.Role == protocol.Student {
		o.scheduler.Detach(screen.member.Number, screen)
	}
}

func (o *ownLabs) storeAtClose() {
	if o.scheduler != nil {
		o.scheduler.StoreAtClose(func(student int) bool { return o.held[student] != nil })
	}
}

// startOwn hands a command to the scheduler. The sender's later ones wait for it.
func (r *Room) startOwn(s submission, in *explore.Exploration) {
	r.instructScheduler()
	student, startedOn, held := s.from.Number, r.class, new([]submission)
	r.own.held[student] = held
	r.own.scheduler.Apply(student, s.command, func(result explore.Result) {
		delete(r.own.held, student)
		if errors.Is(result.Err, protocol.ErrTooFast) {
			s.refuseForNow(protocol.ErrTooFast)
		} else {
			r.concludeLate(s, startedOn, result.Point, func() error {
				if result.Err != nil {
					return result.Err
				}
				return r.class.StoreOwnLab(in, student, result.Variant)
			})
		}
		for _, later := range *held {
			r.handle(later)
		}
	})
}

// pickLab is called by a heavy job, which starts only after the scheduler has.
func (r *Room) pickLab(ctx context.Context, choice protocol.ShowLab) (*lab.Saved, error) {
	return r.own.scheduler.Pick(ctx, choice)
}

// Wall returns the page of students' labs that starts at a rank, counting from 0.
func (r *Room) Wall(ctx context.Context, from int) (protocol.Wall, error) {
	scheduler, err := r.ask(ctx, func(reply func(*explore.Scheduler, error)) { reply(r.own.scheduler, nil) })
	if scheduler == nil {
		return protocol.Wall{Tiles: []protocol.Tile{}}, err
	}
	return scheduler.Wall(ctx, from)
}
