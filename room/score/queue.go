// Package score sends learners' scores to their LMS, by LTI's Assignment and Grade Services.
//
// Nothing is ever put in the queue. A pass works out what each score should be from what is stored anyway,
// and sends those that differ from what the LMS last accepted. So a crash or an outage can delay a score and never lose one.
//
// A piece of work is an assignment or, with the id uuid.Nil, taking part in a course's classes.
package score

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/lti"
	"github.com/chalknet/chalknet/room/registry"
)

const (
	// gatherFor lets a class's changes share a pass.
	gatherFor = 500 * time.Millisecond
	// classGatherFor is the same for a class that has not just ended, whose changes seldom change a score.
	classGatherFor = time.Minute
	// retryStoreAfter is the wait after the store, and not the LMS, has failed.
	retryStoreAfter = 10 * time.Second
	// adoptEvery is how often a cluster's node looks for scores that another has left unsent.
	adoptEvery = 10 * time.Second
	// sweepEvery is how often every course is compared, in case a node died before it could note what it owed.
	sweepEvery = 6 * time.Hour
	// sweepGap spreads a sweep's courses out, so that it delays no class.
	sweepGap = 250 * time.Millisecond
)

var takingPart = uuid.Nil

// Queue is safe for concurrent use. It keeps in memory only when to look at what, which a restart works out again.
type Queue struct {
	rooms *registry.Registry
	store document.Store
	tool  *lti.Tool
	log   *slog.Logger
	now   func() time.Time

	accepted, refused, failed atomic.Int64

	mu      sync.Mutex                           // guards the fields below
	due     map[string]map[uuid.UUID]appointment // by course and work
	busy    map[string]bool                      // the courses that have a pass under way
	touched map[uuid.UUID]bool                   // the assignments whose rows have changed
	clients map[string]*client                   // by platform
	leases  map[string]sighting                  // by course
	nudges  chan struct{}
}

// appointment is when a piece of work is next to be looked at.
type appointment struct {
	at time.Time
	// isEager tries at once what is waiting out an outage.
	isEager bool
}

// NewQueue returns the queue of a registry's courses. It sends nothing until it is Run.
func NewQueue(rooms *registry.Registry, tool *lti.Tool, log *slog.Logger) *Queue {
	q := &Queue{
		rooms: rooms, store: rooms.Documents(), tool: tool, log: log, now: time.Now, nudges: make(chan struct{}, 1),
		due: map[string]map[uuid.UUID]appointment{}, busy: map[string]bool{}, touched: map[uuid.UUID]bool{},
		clients: map[string]*client{}, leases: map[string]sighting{},
	}
	rooms.WatchWork(q.noteWork)
	return q
}

func (q *Queue) noteWork(listing registry.Listing, hasJustEnded bool) {
	switch {
	case listing.Assignment != uuid.Nil:
		q.touch(listing.Assignment)
	case hasJustEnded:
		q.wake(listing.Course, takingPart, 0)
	default:
		q.wake(listing.Course, takingPart, classGatherFor)
	}
}

func (q *Queue) touch(assignmentID uuid.UUID) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.touched[assignmentID] = true
	q.nudge()
}

func (q *Queue) nudge() {
	select {
	case q.nudges <- struct{}{}:
	default:
	}
}

func (q *Queue) wake(courseID string, work uuid.UUID, after time.Duration) {
	q.schedule(courseID, work, appointment{at: q.now().Add(after)})
}

// schedule keeps the earlier of two appointments.
func (q *Queue) schedule(courseID string, work uuid.UUID, next appointment) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.due[courseID] == nil {
		q.due[courseID] = map[uuid.UUID]appointment{}
	}
	booked, isBooked := q.due[courseID][work]
	if !isBooked || next.at.Before(booked.at) {
		booked.at = next.at
		q.nudge()
	}
	booked.isEager = booked.isEager || next.isEager
	q.due[courseID][work] = booked
}

// Run sends scores until ctx ends. Each course's pass has a goroutine of its own, so a slow LMS holds up no other.
func (q *Queue) Run(ctx context.Context) {
	var passes sync.WaitGroup
	defer passes.Wait()
	passes.Go(func() { q.keepLooking(ctx) })
	for {
		q.wakeTouched(ctx)
		rest := q.startDue(ctx, &passes)
		select {
		case <-time.After(rest):
		case <-q.nudges:
			pause(ctx, gatherFor)
		case <-ctx.Done():
			return
		}
	}
}

// pause reports whether ctx has lasted.
func pause(ctx context.Context, length time.Duration) bool {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

func (q *Queue) wakeTouched(ctx context.Context) {
	q.mu.Lock()
	touched := q.touched
	q.touched = map[uuid.UUID]bool{}
	q.mu.Unlock()
	for id := range touched {
		switch a, err := q.rooms.Assignments.Get(ctx, id); {
		case err == nil && a.Course != "":
			q.wake(a.Course, id, 0)
		case err != nil && !errors.Is(err, assignment.ErrNotFound):
			q.touch(id)
		}
	}
}

// startDue starts a pass for each course that is due and has none, and returns how long it is until the next.
func (q *Queue) startDue(ctx context.Context, passes *sync.WaitGroup) (rest time.Duration) {
	q.mu.Lock()
	defer q.mu.Unlock()
	rest = sweepEvery
	for courseID, works := range q.due {
		if q.busy[courseID] {
			continue
		}
		ready := map[uuid.UUID]appointment{}
		for work, booked := range works {
			if wait := booked.at.Sub(q.now()); wait > 0 {
				rest = min(rest, wait)
			} else {
				ready[work] = booked
				delete(works, work)
			}
		}
		if len(works) == 0 {
			delete(q.due, courseID)
		}
		if len(ready) > 0 {
			q.busy[courseID] = true
			passes.Go(func() { q.keepAppointments(ctx, courseID, ready) })
		}
	}
	return rest
}

func (q *Queue) keepAppointments(ctx context.Context, courseID string, ready map[uuid.UUID]appointment) {
	for work, kept := range ready {
		next, err := q.guardedPass(ctx, courseID, work, kept.isEager)
		switch {
		case ctx.Err() != nil:
		case errors.Is(err, errLeased):
			q.schedule(courseID, work, appointment{q.now().Add(time.Second), kept.isEager})
		case err != nil:
			q.log.Warn("could not work out a course's scores, and will try again", "error", err)
			q.schedule(courseID, work, appointment{q.now().Add(retryStoreAfter), kept.isEager})
		case !next.IsZero():
			q.schedule(courseID, work, appointment{at: next})
		}
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	delete(q.busy, courseID)
	q.nudge()
}

// guardedPass keeps a panic, as in loading a room, from ending every class on the server.
func (q *Queue) guardedPass(ctx context.Context, courseID string, work uuid.UUID, isEager bool) (_ time.Time, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return q.pass(ctx, courseID, work, isEager)
}

// keepLooking finds the work that this node has not been told of. A single server is told of all that happens while it runs.
func (q *Queue) keepLooking(ctx context.Context) {
	var swept time.Time
	for {
		err := q.adoptOwed(ctx, swept.IsZero())
		if err == nil && q.now().Sub(swept) >= sweepEvery {
			if err = q.sweep(ctx); err == nil {
				swept = q.now()
			}
		}
		rest := sweepEvery
		if err != nil || q.rooms.IsCluster() {
			rest = adoptEvery
		}
		if !pause(ctx, rest) {
			return
		}
	}
}

// sweep books every piece of work of every course from an LMS, the newest course first.
func (q *Queue) sweep(ctx context.Context) error {
	courses, err := q.rooms.Courses.Everyones(ctx)
	if courses = slices.DeleteFunc(courses, func(c course.Course) bool { return c.Platform == "" }); err != nil || len(courses) == 0 {
		return err
	}
	waits := map[string]time.Duration{}
	for k, each := range courses {
		waits[each.ID] = time.Duration(k) * sweepGap
		q.wake(each.ID, takingPart, waits[each.ID])
	}
	assignments, err := q.rooms.Assignments.Everyones(ctx)
	for _, a := range assignments {
		if wait, isFromLMS := waits[a.Course]; isFromLMS {
			q.wake(a.Course, a.ID, wait)
		}
	}
	return err
}
