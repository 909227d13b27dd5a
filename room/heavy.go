package room

import (
	"context"

	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/protocol"
)

// maxHeld bounds the commands that wait behind one that is being worked out elsewhere.
var maxHeld = map[protocol.Role]int{protocol.Teacher: 1024, protocol.Guest: protocol.CommandBurst, protocol.Learner: protocol.CommandBurst, protocol.Student: protocol.CommandBurst}

// heavyWork is a teacher's command that is being worked out elsewhere. Students go
// on editing meanwhile. Teachers' later commands wait, so that they apply in order.
type heavyWork struct {
	done chan func() // nil when there is none
	held []submission
	// edits are those of the lesson, which wait too, since they may change the scene.
	edits []func()
}

// queueOf returns the queue that a sender's command must wait in, if any.
func (r *Room) queueOf(sender protocol.Member) *[]submission {
	if sender.Role.Has(protocol.ToDrive) && r.heavy.done != nil {
		return &r.heavy.held
	}
	return r.own.held[sender.Number]
}

func (r *Room) startHeavy(s submission, job classroom.Job) {
	r.instructScheduler() // the job may ask it for a lab
	done, startedOn := make(chan func(), 1), r.class
	r.heavy.done = done
	r.goHelper(func() {
		var finish func() error
		err := r.allowance.forJob(r.stopping, func(ctx context.Context) error {
			finish = job(ctx)
			return nil
		})
		if r.stopping.Err() != nil {
			return // unanswered, so the sender will ask again
		}
		if err != nil {
			finish = func() error { return err }
		}
		done <- func() { r.concludeLate(s, startedOn, 0, finish) }
	})
}

// concludeLate ends a command that was worked out elsewhere, unless the classroom that it
// started on has been thrown away since.
func (r *Room) concludeLate(s submission, startedOn *classroom.Classroom, point int, finish func() error) {
	if startedOn != r.class || r.checkWritable() != nil {
		s.refuseForNow(NotSaved(nil))
		return
	}
	r.conclude(s, point, finish())
}

func (r *Room) finishHeavy(finish func()) {
	held, edits := r.heavy.held, r.heavy.edits
	r.heavy = heavyWork{}
	finish()
	for _, follow := range edits {
		follow()
	}
	for _, s := range held {
		r.allowance.betweenCommands(r)
		r.handle(s)
	}
}
