package room

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

const retryAfter = 500 * time.Millisecond

// NotSaved words a failure to store something, with the storage's own reason if it gives one.
func NotSaved(err error) *refusal.Error {
	var cause error = i18n.New("room.diskMayBeFull")
	if given, ok := errors.AsType[*refusal.Error](err); ok {
		cause = given
	}
	return refusal.New(refusal.NotSaved, "room.notSaved", "cause", cause)
}

// batch is what one append holds, and who waits for it.
type batch struct {
	waiting  []func(notSaved *refusal.Error)
	isUrgent bool

	entry   Entry
	updates []*protocol.Update
	// These are the updates as screens get them, and as the journal does.
	lines, recorded [][]byte
	mail            []classroom.Mail
	private         privateView
	hasFailed       bool // the journal is being read again, to learn what it holds
}

// outcome is the news of an append. One with an error is followed by another,
// which holds the room as the journal has it.
type outcome struct {
	err    error
	stored *stored
}

// nextPosition is that of the entry that will hold whatever changes now.
func (r *Room) nextPosition() uint64 {
	if r.inFlight != nil {
		return r.inFlight.entry.Position + 1
	}
	return r.end.position + 1
}

// whenSaved calls then as soon as the entry at a position is on disk, or is known not to be.
func (r *Room) whenSaved(position uint64, then func(notSaved *refusal.Error)) {
	switch {
	case position <= r.end.position:
		then(nil)
	case position < r.nextPosition():
		r.inFlight.waiting = append(r.inFlight.waiting, then)
	case r.checkWritable() != nil:
		then(r.notSaving)
	default:
		r.next.waiting = append(r.next.waiting, then)
	}
}

// commit starts the next append, unless one is in flight. The room never waits
// on the disk: whatever happens meanwhile joins the next batch.
func (r *Room) commit() {
	b := r.next
	if r.inFlight != nil {
		return
	}
	isEmpty := len(b.updates)+len(b.waiting) == 0 && !r.class.HasUpdate() && !r.class.NeedsEntry()
	if isEmpty || r.keepsGathering() {
		return
	}
	r.endGathering()
	r.cutUpdate(time.Now())
	b.entry.Position, b.entry.Checkpoint = r.nextPosition(), r.end.isCheckpointDue(r.homework == nil)
	r.class.PlaceLost(protocol.RecordedMoment{Seq: r.seq, Time: max(r.time, time.Since(r.timeZero).Milliseconds())})
	taken := r.class.TakeBatch(b.entry.Checkpoint)
	if b.entry.Checkpoint {
		_, view := r.shown.snapshot()
		taken.Record[viewKey] = json.RawMessage(view)
	}
	b.entry.Erased, b.entry.Lessons, b.mail, b.private = taken.Erased, taken.Lessons, taken.Mail, privateViewOf(r.class)
	b.entry.Updates, b.entry.Pictures = slices.Concat(b.recorded...), taken.Pictures
	b.entry.Summary.Seq, b.entry.Summary.Ended = r.seq, r.class.HasEnded()
	r.inFlight, r.next = b, &batch{}
	complete := r.homework.completer(r.class, r.end)
	r.goHelper(func() {
		result := outcome{err: errFault}
		defer func() { r.outcomes <- result }()
		if taken.Record != nil {
			b.entry.Private = protocol.Line(taken.Record) // a checkpoint can take a while to encode
		}
		err := complete(&b.entry)
		if err == nil {
			err = r.journal.Append(context.Background(), b.entry)
		}
		result.err = err
	})
}

// cutUpdate puts all that has changed into the next batch, and tells the receipts so far where their effect is.
func (r *Room) cutUpdate(at time.Time) {
	if b := r.next; r.class.HasUpdate() {
		r.seq, r.time = r.seq+1, max(r.time, at.Sub(r.timeZero).Milliseconds())
		update := r.class.TakeUpdate()
		update.Seq, update.Time = r.seq, r.time
		line := protocol.Line(update)
		b.updates, b.lines = append(b.updates, update), append(b.lines, line)
		b.recorded = append(b.recorded, r.surface.recordedLine(*update, line))
		b.entry.Summary.Include(*update)
	}
	r.class.People().StampReceipts(r.seq)
}

// finishAppend takes in the news of the append in flight.
func (r *Room) finishAppend(result outcome) {
	b := r.inFlight
	if errors.Is(result.err, ErrTakenOver) {
		// Nobody is answered, so they ask the new owner.
		reason, _ := errors.AsType[*refusal.Error](result.err)
		b.hasFailed = true
		r.stop(cmp.Or(reason, errStopped))
		return
	}
	if !b.hasFailed {
		r.noteSaving(result.err)
	}
	switch {
	case result.err != nil:
		b.hasFailed = true
		r.next.answer(r.notSaving) // it was built on top of what failed
		r.next = &batch{}
		r.goHelper(r.reload)
		return
	case !b.hasFailed:
		r.end.advance(b.entry)
		r.shown.apply(b.updates, b.private)
		r.announce(b)
	case result.stored.end.position >= b.entry.Position: // it was stored all the same
		r.adopt(*result.stored)
		b.lines = b.recorded // the lab has forgotten any surface that was not recorded
		r.announce(b)
	default:
		r.adopt(*result.stored)
		b.answer(r.notSaving)
	}
	r.inFlight = nil
}

// announce tells everyone of a batch that is on disk.
func (r *Room) announce(b *batch) {
	r.deliver(b.mail)
	b.answer(nil) // before the updates, so that answers leave in one message with them
	if len(b.updates) > 0 {
		r.feed.publish(slices.Concat(b.lines...), b.isUrgent || len(b.waiting) > 0)
	}
	r.disconnect(b.entry.Erased.Authors)
	r.followAdmission(b.updates)
	if len(b.waiting) > 0 {
		r.recountSoon()
	}
}

func (b *batch) answer(notSaved *refusal.Error) {
	for _, then := range b.waiting {
		then(notSaved)
	}
}

// noteSaving tells the log and the consoles when appends start or stop failing. Training stands still meanwhile.
func (r *Room) noteSaving(err error) {
	switch {
	case (r.notSaving != nil) == (err != nil):
		return
	case err == nil:
		r.notSaving = nil
		r.log.Info("the journal can be written again")
	default:
		r.notSaving = NotSaved(err)
		r.log.Error("cannot write to the journal", "error", err)
	}
	r.tellAll(protocol.ToTeach, r.savingLine())
}

func (r *Room) savingLine() []byte {
	return protocol.PrivateLine{Saving: new(r.notSaving == nil)}.Line()
}

// reload asks the journal what it holds, since an append can fail and yet be stored.
func (r *Room) reload() {
	for try := 0; ; try++ {
		found, err := load(r.stopping, r.id, r.journal, r.homework.lesson())
		if err == nil || errors.Is(err, ErrTakenOver) {
			r.outcomes <- outcome{stored: &found, err: err}
			return
		}
		if try == 0 {
			r.log.Error("could not read the journal", "error", err)
		}
		select {
		case <-time.After(retryAfter):
		case <-r.stopping.Done():
			return
		}
	}
}

// adopt makes the journal's room the working one.
func (r *Room) adopt(found stored) {
	if r.class != nil {
		r.clock.restUntil = time.Now().Add(retryAfter)
	}
	r.class, r.end, r.seq, r.time = found.class, found.end, found.view.Seq, found.view.Time
	r.homework.adopt(r.class)
	r.surface.budget = lab.NewSurfaceBudget(&found.view.View)
	r.shown.replace(found.view, privateViewOf(r.class))
	r.listAssistants()
	r.recountSoon()
}

// checkWritable refuses work that would be thrown away with the working state.
func (r *Room) checkWritable() *refusal.Error {
	if r.inFlight != nil && r.inFlight.hasFailed {
		return r.notSaving
	}
	return nil
}
