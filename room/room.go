// Package room is the loop that gives a classroom its clock, its journal and its screens.
//
// A room is a log. One goroutine applies commands and training to the classroom,
// writes what changed to the journal, and only then tells the screens.
package room

import (
	"context"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/refusal"
)

// Identity is how a room is found.
type Identity struct {
	ID      uuid.UUID
	Created time.Time
	JoinCodes
	// StaffSince revokes the teachers' and projectors' tokens that were made before it.
	StaffSince time.Time
	// StaffEra revokes those that were made in an earlier era. It is a count, so no two clocks need agree.
	StaffEra int
	// HasLMS says that the room is in a course from an LMS. It is not stored, but looked up as the room is loaded.
	HasLMS bool
}

// JoinCodes is the way into a room, which the teacher may change.
type JoinCodes struct {
	Code    string // typed by students
	JoinKey string // carried by the QR code, and too long to guess
}

// Room is safe for concurrent use.
type Room struct {
	StatusBoard
	id         uuid.UUID
	timeZero   time.Time // on the monotonic clock
	staffSince time.Time
	journal    Journal
	log        *slog.Logger
	feed       *feed
	shown      shown
	grids      *grids

	allowance   allowance
	codesMu     sync.Mutex // keeps the codes on show those that were stored last
	lastCommand atomic.Pointer[time.Time]
	busy        atomic.Bool

	inbox chan func()
	// studentInbox has students' commands, which do not wake a room that would only hold them back.
	studentInbox chan func()
	stopping     context.Context
	stop         context.CancelCauseFunc
	stopped      chan struct{}
	helpers      sync.WaitGroup

	// The fields below belong to the room's goroutine.
	class     *classroom.Classroom
	staffEra  int
	seq       uint64 // of the last update, on disk yet or not
	time      int64  // likewise
	end       journalEnd
	next      *batch         // gathers what the next append will hold
	notSaving *refusal.Error // why the last append failed, if it did
	inFlight  *batch
	outcomes  chan outcome
	clock     clock
	gathering gathering
	countdown countdown
	presence  presence
	heavy     heavyWork
	surface   surfaceWork
	own       ownLabs
	homework  *homework
}

var (
	errStopped = refusal.New(refusal.Unavailable, "room.restarting")
	errFault   = refusal.New(refusal.Unavailable, "room.fault")
)

// Open starts a room where its journal ends. The caller must Close it.
func Open(ctx context.Context, identity Identity, journal Journal, log *slog.Logger) (*Room, error) {
	return open(ctx, identity, journal, newClassAllowance(), nil, log)
}

func open(ctx context.Context, identity Identity, journal Journal, allowance allowance, homework *homework, log *slog.Logger) (*Room, error) {
	stored, err := load(ctx, identity.ID, journal, homework.lesson())
	if err != nil {
		return nil, err
	}
	r := &Room{
		id: identity.ID, staffSince: identity.StaffSince, staffEra: identity.StaffEra,
		journal: journal, allowance: allowance, log: log.With("room", identity.ID),
		inbox: make(chan func(), 256), stopped: make(chan struct{}),
		homework: homework, grids: newGrids(), next: &batch{}, outcomes: make(chan outcome, 1),
		presence: presence{screens: map[int]map[*visit]bool{}},
	}
	if !stored.class.IsPrivate() { // thousands of rooms are, and have no students
		r.studentInbox = make(chan func(), 1024)
	}
	r.timeZero = timeZeroOf(identity.Created, stored.view.Time)
	r.stopping, r.stop = context.WithCancelCause(context.Background())
	r.feed = newFeed(stored.view.Seq, r.shown.snapshot)
	r.lastCommand.Store(new(time.Now()))
	r.Update(func(s *Status) { s.JoinCodes, s.HasLMS = identity.JoinCodes, identity.HasLMS })
	r.adopt(stored)
	go r.run()
	return r, nil
}

// ID never changes, though the room's code may.
func (r *Room) ID() uuid.UUID { return r.id }

// Close saves what is under way, answers it, and ends every subscription.
func (r *Room) Close() { r.CloseFor(errStopped) }

// CloseFor is Close, with the reason to give to those who are left waiting.
func (r *Room) CloseFor(reason error) {
	r.stop(reason)
	<-r.stopped
}

// Stopped is closed once the room has finished with its journal.
func (r *Room) Stopped() <-chan struct{} { return r.stopped }

// HasStopped reports whether the room has been closed, or has stopped after a panic.
func (r *Room) HasStopped() bool { return r.stopping.Err() != nil }

// IsBusy reports whether anyone is connected, or the lab is training.
func (r *Room) IsBusy() bool { return r.busy.Load() }

// RecoverPanic is deferred, and lets a panic stop this room and no other. All that was
// acknowledged is in the journal, from which the room can be opened again.
func (r *Room) RecoverPanic() {
	if cause := recover(); cause != nil {
		r.log.Error("a room panicked", "cause", cause, "stack", string(debug.Stack()))
		r.stop(errStopped)
	}
}

// goHelper runs work beside the room's goroutine.
func (r *Room) goHelper(work func()) {
	r.helpers.Go(func() {
		defer r.RecoverPanic()
		work()
	})
}

func (r *Room) run() {
	defer close(r.stopped)
	defer r.feed.Close()
	defer r.helpers.Wait()
	defer r.RecoverPanic()
	defer r.setLoad(0)
	r.keepTime()
	r.train()
	r.instructScheduler()
	r.followSurface()
	for r.stopping.Err() == nil {
		handle := r.nextEvent()
		r.allowance.forEvent(r, func() {
			r.followAssignment()
			handle()
			r.settle()
			r.train()
			r.reportLoad()
			r.instructScheduler()
			r.commit()
			r.followSurface()
		})
		r.busy.Store(len(r.presence.screens) > 0 || r.class.Lab().Running())
	}
	r.drain()
}

// settle draws the consequences of a change, before an update is cut.
func (r *Room) settle() {
	r.class.Settle()
	r.keepTime()
}

// nextEvent waits for something to happen, and returns what to do about it.
func (r *Room) nextEvent() func() {
	studentInbox := r.studentInbox
	if r.holdsAnswers() {
		studentInbox = nil // the end of the pulse comes first
	}
	select {
	case job := <-studentInbox:
		return func() {
			job()
			r.takeWaiting(r.studentInbox)
		}
	case job := <-r.inbox:
		return func() {
			r.takeWaiting(r.studentInbox)
			job()
			r.takeWaiting(r.inbox)
		}
	case result := <-r.outcomes:
		return func() { r.finishAppend(result) }
	case finish := <-r.heavy.done:
		return func() { r.finishHeavy(finish) }
	case <-r.trainingDue():
		r.clock.alarmAt = time.Time{}
		return func() { r.takeWaiting(r.studentInbox) }
	case <-r.gathering.end:
		return func() { r.gathering.end = nil }
	case <-r.surface.resting:
		return func() { r.surface.resting = nil }
	case <-r.countdown.zero:
		return r.timeOut
	case <-r.presence.recount:
		return r.recount
	case <-r.stopping.Done():
		return func() {}
	}
}

// takeWaiting runs the jobs that an inbox holds now.
func (r *Room) takeWaiting(inbox chan func()) {
	for waiting := len(inbox); waiting > 0 && r.stopping.Err() == nil; waiting-- {
		r.allowance.betweenCommands(r)
		(<-inbox)()
	}
}

// drain saves what is under way. After a failed append, senders get no answer,
// and so will ask again.
func (r *Room) drain() {
	r.own.storeAtClose()
	r.next.isUrgent = true
	for r.commit(); r.inFlight != nil && !r.inFlight.hasFailed; r.commit() {
		r.finishAppend(<-r.outcomes)
	}
}

// post hands a job to the room's goroutine. A room that is closing may drop it.
func (r *Room) post(job func()) {
	select {
	case r.inbox <- job:
	case <-r.stopping.Done():
	}
}

// ask runs a job in the room's goroutine and waits for its one reply, which may
// come after the job has returned.
func (r *Room) ask[T any](ctx context.Context, job func(reply func(T, error))) (T, error) {
	var (
		value   T
		err     error
		replied = make(chan struct{})
	)
	r.post(func() {
		job(func(v T, e error) {
			value, err = v, e
			close(replied)
		})
	})
	var none T
	select {
	case <-replied:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	case <-r.stopped:
	}
	// The room may have replied just before it stopped.
	select {
	case <-replied:
		return value, err
	default:
		return none, context.Cause(r.stopping)
	}
}
