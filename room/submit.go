package room

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"golang.org/x/time/rate"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	maxIDBytes = 128
	// Limits count for each student and never by address, which a hall shares.
	commandsPerSecond = 40
	commandBurst      = 128
)

var (
	errEnded   = refusal.Newf(refusal.Ended, "This class has ended.")
	errTooFast = refusal.Newf(refusal.TooFast, "That is too many changes at once. Wait a moment and try again.")
)

// Submit hands over a command's JSON. Commands from one goroutine apply in order.
// reply must not block; it is called at most once, and always unless the room closes.
func (r *Room) Submit(from Member, data []byte, reply func(Answer)) {
	job := r.prepare(from, data)
	r.post(func() { job(reply) })
}

// Do submits a command and waits for its answer.
func (r *Room) Do(ctx context.Context, from Member, data []byte) (Answer, error) {
	job := r.prepare(from, data)
	answer, err := r.ask(ctx, func(reply func(Answer, error)) { job(func(answer Answer) { reply(answer, nil) }) })
	return answer, Unconfirmed(err)
}

// Unconfirmed words the reason that a command which was handed over got no answer.
func Unconfirmed(err error) error {
	if reason, ok := errors.AsType[*refusal.Error](err); ok {
		return refusal.Newf(refusal.Unconfirmed, "%s That may have been saved, so send it again with the same id.", reason.Message)
	}
	return err
}

// prepare decodes a command outside the room's goroutine, and returns the rest of the job.
func (r *Room) prepare(from Member, data []byte) func(reply func(Answer)) {
	var head envelope
	// Unlike strictjson, this finds the id even after a field of the wrong type, and takes
	// none from a command that was cut off, whose refusal must not be kept as its answer.
	_ = json.Unmarshal(data, &head)
	if head.ID == "" || len(head.ID) > maxIDBytes {
		refused := refusal.Newf(refusal.Malformed, "A command needs an id: text of 1 to %d bytes, which the sender chooses.", maxIDBytes)
		if err := strictjson.DecodeKnown(data, &head); err != nil {
			refused = malformed(err)
		}
		return func(reply func(Answer)) { reply(Answer{Error: refused}) }
	}
	request, err := parse(from.Role, head, data)
	return func(reply func(Answer)) { r.handle(from, head.ID, request, err, reply) }
}

func (r *Room) handle(from Member, id string, request command, err error, reply func(Answer)) {
	sender := r.roster.all[from.Number-1]
	if first := sender.receiptFor(id); first != nil {
		first.whenSaved(reply)
		return
	}
	// These refusals leave no receipt, so the same command may succeed later.
	if refused := refusal.From(r.checkWritable()); refused != nil {
		reply(Answer{Ack: id, Error: refused})
		return
	}
	if queue := r.queueOf(sender); queue != nil {
		if len(*queue) < mostHeld[from.Role] {
			*queue = append(*queue, func() { r.handle(from, id, request, err, reply) })
		} else {
			reply(Answer{Ack: id, Error: errTooFast})
		}
		return
	}
	if !sender.may(1) {
		reply(Answer{Ack: id, Error: errTooFast})
		return
	}

	_, reopens := request.(reopen)
	if reopens {
		r.recountSoon()
	}
	c := &call{state: r.state, room: r, from: from, answer: Answer{Ack: id}}
	switch {
	case r.erased.holdsAuthor(from.Number):
		err = r.errRemoved(from)
	case err != nil:
	case r.class.now.Ended && !reopens:
		err = errEnded
	default:
		err = applyOrRefuse(request, c, reply)
	}
	switch {
	case c.job != nil:
		r.startHeavy(c, reply)
	case c.forOwnLab != nil:
		r.startOwn(c, reply)
	default:
		r.conclude(c, err, reply)
	}
}

// applyOrRefuse answers a command that panics before the room stops, or its sender would bring it back.
func applyOrRefuse(request command, c *call, reply func(Answer)) error {
	returned := false
	defer func() {
		if !returned {
			reply(Answer{Ack: c.answer.Ack, Error: errFault})
		}
	}()
	err := request.apply(c)
	returned = true
	return err
}

// conclude gives a command its receipt, and answers once that is on disk.
func (r *Room) conclude(c *call, err error, reply func(Answer)) {
	if c.answer.Error = refusal.From(err); err == nil {
		r.lastCommand.Store(new(time.Now()))
	}
	fresh := &receipt{Sender: c.from.Number, Answer: c.answer, unsaved: r.next}
	r.roster.all[c.from.Number-1].remember(fresh)
	r.next.receipts = append(r.next.receipts, fresh)
	r.next.urgent = r.next.urgent || c.from.Role != Student
	if then := c.onceSaved; then != nil {
		r.next.waiting = append(r.next.waiting, func(saved bool) {
			if saved {
				then()
			}
		})
	}
	fresh.whenSaved(reply)
	r.watchLab()
	r.watchFeatured()
}

// may reports whether the person can afford so many commands just now.
func (p *person) may(commands int) bool {
	if p.Role == Teacher {
		return true
	}
	if p.limiter == nil {
		p.limiter = rate.NewLimiter(commandsPerSecond, commandBurst)
	}
	return p.limiter.AllowN(time.Now(), commands)
}
