package room

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// Submit hands over a command's JSON. Commands from one goroutine apply in order.
// reply must not block; it is called at most once, and always unless the room closes.
func (r *Room) Submit(from protocol.Member, data []byte, reply func(protocol.Answer)) {
	if from.Role != protocol.Student {
		job := r.prepare(from, data)
		r.post(func() { job(reply) })
		return
	}
	if len(r.studentInbox) > cap(r.studentInbox)/2 {
		r.post(func() {}) // which has the room empty it
	}
	// A student's command is short, and several cost less to decode in one go.
	select {
	case r.studentInbox <- func() { r.prepare(from, data)(reply) }:
	case <-r.stopping.Done():
	}
}

// Do submits a command and waits for its answer.
func (r *Room) Do(ctx context.Context, from protocol.Member, data []byte) (protocol.Answer, error) {
	job := r.prepare(from, data)
	answer, err := r.ask(ctx, func(reply func(protocol.Answer, error)) { job(func(answer protocol.Answer) { reply(answer, nil) }) })
	return answer, Unconfirmed(err)
}

// Unconfirmed words the reason that a command which was handed over got no answer.
func Unconfirmed(err error) error {
	if reason, ok := errors.AsType[*refusal.Error](err); ok {
		return refusal.New(refusal.Unconfirmed, "room.unconfirmed", "cause", reason)
	}
	return err
}

// submission is one command on its way through the room.
type submission struct {
	from    protocol.Member
	id      string
	command protocol.Command
	err     error // if it could not be decoded
	reply   func(protocol.Answer)
}

// refuseForNow leaves no receipt, so the same command may succeed later.
func (s submission) refuseForNow(refused *refusal.Error) {
	s.reply(protocol.Answer{Ack: s.id, Error: refused})
}

// prepare decodes a command on any goroutine, and returns the rest of the job.
func (r *Room) prepare(from protocol.Member, data []byte) func(reply func(protocol.Answer)) {
	head, err := protocol.ReadEnvelope(data)
	if err != nil {
		return func(reply func(protocol.Answer)) { reply(protocol.Answer{Error: refusal.From(err)}) }
	}
	command, err := protocol.Decode(from.Role, head, data)
	return func(reply func(protocol.Answer)) { r.handle(submission{from, head.ID, command, err, reply}) }
}

func (r *Room) handle(s submission) {
	sender, queue := r.class.People().Person(s.from.Number), r.queueOf(s.from)
	switch first := sender.Receipt(s.id); {
	case first != nil:
		r.answerWhenSaved(first, s)
	case r.checkStaff(sender) != nil: // its socket had not closed yet
		s.refuseForNow(r.checkStaff(sender))
	case r.checkWritable() != nil:
		s.refuseForNow(r.notSaving)
	case queue != nil && len(*queue) < maxHeld[s.from.Role]:
		*queue = append(*queue, s)
	case queue != nil || !sender.Spend(time.Now(), 1):
		s.refuseForNow(protocol.ErrTooFast)
	default:
		r.apply(s)
	}
}

func (r *Room) apply(s submission) {
	if err := cmp.Or(s.err, r.homework.checkSpace(s.command, r.end)); err != nil {
		r.conclude(s, 0, err)
		return
	}
	// A command that panics is answered before the room stops, or its sender would bring it back.
	hasReturned := false
	defer func() {
		if !hasReturned {
			s.refuseForNow(errFault)
		}
	}()
	status, _ := r.Status()
	result, err := r.class.Apply(classroom.Request{From: s.from, Command: s.command, Now: time.Now(), HasLMS: status.HasLMS, PickLab: r.pickLab})
	hasReturned = true
	switch {
	case result.Job != nil:
		r.startHeavy(s, result.Job)
	case result.OwnLab != nil:
		r.startOwn(s, result.OwnLab)
	default:
		r.conclude(s, result.Point, err)
	}
}

// conclude gives a command its receipt, and answers once that is on disk.
func (r *Room) conclude(s submission, point int, err error) {
	receipt := &people.Receipt{Sender: s.from.Number, Ack: s.id, Error: refusal.From(err), SavedAt: r.nextPosition()}
	if err == nil {
		receipt.Point = point
		r.lastCommand.Store(new(time.Now()))
	}
	r.class.People().AddReceipt(receipt)
	r.next.isUrgent = r.next.isUrgent || s.from.Role != protocol.Student
	r.answerWhenSaved(receipt, s)
}

func (r *Room) answerWhenSaved(receipt *people.Receipt, s submission) {
	r.whenSaved(receipt.SavedAt, func(notSaved *refusal.Error) {
		if refused := cmp.Or(notSaved, receipt.Error); refused != nil {
			s.reply(protocol.Answer{Ack: s.id, Error: refused})
		} else {
			s.reply(receipt.Answer)
		}
	})
}
