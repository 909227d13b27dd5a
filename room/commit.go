package room

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/refusal"
)

const retryAfter = 500 * time.Millisecond

// NotSaved words a failure to store something, with the storage's own reason if it gives one.
func NotSaved(err error) *refusal.Error {
	reason := "Its disk may be full."
	if given, ok := errors.AsType[*refusal.Error](err); ok {
		reason = given.Message
	}
	return refusal.Newf(refusal.NotSaved, "The server could not save that, so nothing was changed. %s", reason)
}

// batch is what one append holds, and who waits for it.
type batch struct {
	receipts []*receipt
	waiting  []func(saved bool)
	urgent   bool

	entry   Entry
	updates []*Update
	exact   nn.State
	follow  lab.Follower
	failed  bool // the journal is being read again, to learn what it holds
}

// outcome is the news of an append. One with an error is followed by another,
// which holds the room as the journal has it.
type outcome struct {
	err    error
	stored *stored
}

// commit starts the next append, unless one is in flight. The room never waits
// on the disk: whatever happens meanwhile joins the next batch.
func (r *Room) commit() {
	b, endsFrame := r.next, r.lab.HasFrames() && r.checkWritable() == nil
	if endsFrame {
		r.cutUpdate() // so that each frame keeps its own time
	}
	isEmpty := !r.showsChange() && len(b.updates)+len(b.waiting)+len(r.fresh.OwnLabs) == 0 && r.fresh.Place == nil
	if r.inFlight != nil || isEmpty || !b.urgent && r.keepsGathering(endsFrame) {
		return
	}
	r.startGathering()
	r.cutUpdate()
	b.entry.Position, b.entry.Checkpoint, b.entry.Erased, b.entry.Lessons = r.position+1, r.checkpointDue(), r.unrecorded, r.unsavedLessons
	b.entry.Summary.Seq, b.entry.Summary.Ended = r.seq, r.class.now.Ended
	b.follow, r.unsavedLessons, r.unrecorded = r.lab.Follower(), nil, Erasures{}
	part := r.takePrivate(b)
	r.inFlight, r.next = b, &batch{}
	r.help(func() {
		result := outcome{err: errFault}
		defer func() { r.outcomes <- result }()
		b.entry.Private = Line(part) // a checkpoint can take a while to encode
		result.err = r.journal.Append(context.Background(), b.entry)
	})
}

func (r *Room) takePrivate(b *batch) private {
	part, whole := r.fresh, b.entry.Checkpoint
	part.Receipts = b.receipts
	if whole {
		part = private{People: slices.Clone(r.roster.all), Receipts: r.roster.receipts(), Erased: r.erased, ClassPoints: r.classPoints}
		part.Exploration, part.OwnLabs, part.Lesson, part.Place = r.exploration, maps.Clone(r.variants), r.lesson, new(r.place)
		part.ShownIDs, part.RecentlyErased = r.shownIDs, slices.Clone(r.recentlyErased)
		_, part.View = r.shown.snapshot()
	}
	if whole || len(b.updates) > 0 {
		part.Lab = new(r.lab.TakeExact(whole))
		b.exact = part.Lab.State
	}
	part.Ballot, r.fresh = r.takeBallot(whole), private{}
	return part
}

func (r *Room) showsChange() bool {
	return r.lab.Changed() || r.class.changed() || r.display.changed() || r.spread.changed() || r.questionUnsent || len(r.bookmarks) > 0
}

// cutUpdate puts all that has changed into the next batch, and tells the receipts so far where their effect is.
func (r *Room) cutUpdate() {
	b := r.next
	if r.showsChange() {
		update := r.takeUpdate()
		b.updates, b.entry.Updates = append(b.updates, update), append(b.entry.Updates, Line(update)...)
		b.entry.Summary.Include(*update)
	}
	for _, receipt := range b.receipts {
		receipt.Seq = cmp.Or(receipt.Seq, r.seq)
	}
}

func (r *Room) takeUpdate() *Update {
	r.seq++
	r.time = time.Since(r.timeZero).Milliseconds()
	update := &Update{Seq: r.seq, Time: r.time, Change: r.lab.TakeChange(), Class: r.class.take(), Display: r.display.take()}
	if r.questionUnsent {
		update.Question, r.questionUnsent = new(r.question), false
	}
	if spread := r.spread.take(); spread != nil {
		update.Spread = *spread
	}
	update.Bookmarks, r.bookmarks = r.bookmarks, nil
	return update
}

func (r *Room) settle(result outcome) {
	b := r.inFlight
	if errors.Is(result.err, ErrTakenOver) {
		// Nobody is answered, so they ask the new owner.
		reason, _ := errors.AsType[*refusal.Error](result.err)
		b.failed = true
		r.stop(cmp.Or(reason, errStopped))
		return
	}
	if !b.failed {
		r.noteSaving(result.err)
	}
	switch {
	case b.failed:
		r.adopt(*result.stored)
		if r.position >= b.entry.Position {
			b.finish(nil)
		} else {
			b.finish(r.notSaving)
		}
		if len(b.updates) > 0 && r.seq == b.entry.Summary.Seq {
			r.feed.publish(b.entry.Updates)
		}
	case result.err != nil:
		b.failed = true
		r.next.finish(r.notSaving) // it was built on top of what failed
		r.next = &batch{}
		r.help(r.reload)
		return
	case len(b.updates) == 0:
		r.count(b.entry)
		b.finish(nil)
	default:
		r.count(b.entry)
		r.shown.change(func() {
			for _, update := range b.updates {
				r.shown.view.Apply(*update)
			}
			r.shown.exact, r.shown.follow = b.exact, b.follow
		})
		b.finish(nil) // first, so that answers leave in one message with the updates
		r.feed.publish(b.entry.Updates)
	}
	r.inFlight = nil
}

// noteSaving tells the log and the consoles when appends start or stop failing. Training stands still meanwhile.
func (r *Room) noteSaving(err error) {
	switch {
	case (r.notSaving != nil) == (err != nil):
	case err == nil:
		r.notSaving = nil
		r.log.Info("the journal can be written again")
		r.tellTeachers(Line(map[string]bool{"saving": true}))
	default:
		r.notSaving = NotSaved(err)
		r.log.Error("cannot write to the journal", "error", err)
		r.tellTeachers(r.savingLine())
	}
}

func (r *Room) savingLine() []byte {
	if r.notSaving == nil {
		return nil
	}
	return Line(map[string]bool{"saving": false})
}

func (b *batch) finish(notSaved *refusal.Error) {
	for _, receipt := range b.receipts {
		receipt.unsaved = nil
		receipt.Error = cmp.Or(notSaved, receipt.Error)
	}
	for _, answer := range b.waiting {
		answer(notSaved == nil)
	}
}

// reload asks the journal what it holds, since an append can fail and yet be stored.
func (r *Room) reload() {
	for try := 0; ; try++ {
		found, err := load(r.stopping, r.journal)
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
	if r.state != nil {
		r.clock.restUntil = time.Now().Add(retryAfter)
	}
	r.state = found.state
	r.shown.change(func() { r.shown.view, r.shown.exact, r.shown.follow = found.view, found.exact, r.lab.Follower() })
	r.recountSoon()
}

// checkWritable refuses work that would be thrown away with the working state.
func (r *Room) checkWritable() error {
	if r.inFlight != nil && r.inFlight.failed {
		return r.notSaving
	}
	return nil
}
