package room

import "context"

// mostHeld bounds the commands that wait behind one that is being worked out elsewhere.
var mostHeld = map[Role]int{Teacher: 1024, Guest: commandBurst, Student: commandBurst}

// heavyWork is a teacher's command that is being worked out elsewhere. Students go
// on editing meanwhile. Teachers' later commands wait, so that they apply in order.
type heavyWork struct {
	done chan func() // nil when there is none
	held []func()
}

// queueOf returns the queue that a sender's command must wait in, if any.
func (r *Room) queueOf(sender *person) *[]func() {
	if powers[sender.Role] >= toDrive && r.heavy.done != nil {
		return &r.heavy.held
	}
	return r.own.held[sender.Number]
}

func (r *Room) startHeavy(c *call, reply func(Answer)) {
	done := make(chan func(), 1)
	r.heavy.done = done
	r.help(func() {
		var finish func()
		err := r.allowance.forJob(r.stopping, func(ctx context.Context) (err error) {
			finish, err = c.job(ctx)
			return err
		})
		if r.stopping.Err() != nil {
			return // unanswered, so the sender will ask again
		}
		done <- func() { r.concludeLate(c, finish, err, reply) }
	})
}

// concludeLate ends a command that was worked out elsewhere, unless the state that it
// started from has been thrown away since.
func (r *Room) concludeLate(c *call, finish func(), err error, reply func(Answer)) {
	if c.state != r.state || r.checkWritable() != nil {
		reply(Answer{Ack: c.answer.Ack, Error: NotSaved(nil)})
		return
	}
	if err == nil {
		finish()
	}
	r.conclude(c, err, reply)
}

func (r *Room) finishHeavy(finish func()) {
	held := r.heavy.held
	r.heavy = heavyWork{}
	finish()
	for _, handle := range held {
		r.allowance.betweenCommands(r)
		handle()
	}
}
