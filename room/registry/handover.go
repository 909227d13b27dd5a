package registry

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/refusal"
)

var (
	errSameOwner     = refusal.New(refusal.OutOfRange, "handOver.sameOwner")
	errToRemoved     = refusal.New(refusal.OutOfRange, "handOver.toRemoved")
	errToLMS         = refusal.New(refusal.OutOfRange, "handOver.toLMS")
	errFromLMS       = refusal.New(refusal.OutOfRange, "handOver.fromLMS")
	errOtherHandOver = refusal.New(refusal.Stale, "handOver.unfinished")
)

// Work counts what one owner has.
type Work struct {
	// Rooms includes uploaded recordings, and Lessons the copies that are shared with the department.
	Rooms       int `json:"rooms"`
	Lessons     int `json:"lessons"`
	Assignments int `json:"assignments"`
	Courses     int `json:"courses"`
}

// holdings is everything that has an owner.
type holdings struct {
	listings    []Listing
	lessons     []library.Listing
	assignments []assignment.Assignment
	courses     []course.Course
}

// holdingsOf reads each list once, however many owners there are.
func (g *Registry) holdingsOf(ctx context.Context, scope account.Scope) (h holdings, _ error) {
	var errs [4]error
	h.listings, errs[0] = g.List(ctx, scope)
	h.lessons, errs[1] = g.store.Lessons(ctx)
	h.lessons = slices.DeleteFunc(h.lessons, func(l library.Listing) bool { return !scope.Has(answersFor(l)) })
	h.assignments, errs[2] = g.Assignments.All(ctx, scope)
	h.courses, errs[3] = g.Courses.All(ctx, scope)
	return h, errors.Join(errs[:]...)
}

// answersFor returns a lesson's owner, or the sharer of a copy on the department's shelf.
func answersFor(l library.Listing) string { return strings.TrimPrefix(l.Owner, library.ShelfOwner("")) }

func (h holdings) workOf(owner string) Work {
	return Work{
		Rooms:       count(h.listings, func(l Listing) bool { return l.Owner == owner }),
		Lessons:     count(h.lessons, func(l library.Listing) bool { return answersFor(l) == owner }),
		Assignments: count(h.assignments, func(a assignment.Assignment) bool { return a.Owner == owner }),
		Courses:     count(h.courses, func(c course.Course) bool { return c.Owner == owner }),
	}
}

func count[T any](all []T, matches func(T) bool) (n int) {
	for _, each := range all {
		if matches(each) {
			n++
		}
	}
	return n
}

// WorkOf returns how much the host and each of some teachers have, by owner.
func (g *Registry) WorkOf(ctx context.Context, teacherIDs []string) (map[string]Work, error) {
	h, err := g.holdingsOf(ctx, account.Scope{Owner: account.Host, Inherited: teacherIDs})
	work := map[string]Work{account.Host: h.workOf(account.Host)}
	for _, id := range teacherIDs {
		work[id] = h.workOf(id)
	}
	return work, err
}

// handOver is stored from before the first thing moves until after the last, so that any node can finish it.
type handOver struct {
	From string `json:"from"`
	To   string `json:"to"`
	// OnlyCourse, if set, limits it to a course and what is in that.
	OnlyCourse string `json:"onlyCourse,omitempty"`
}

func (g *Registry) handOvers() document.Folder[handOver] {
	return document.Folder[handOver]{Store: g.store, Owner: document.Server, Kind: "hand-over"}
}

// handOverName is never empty, as the host's id is.
func handOverName(from string) string { return "from " + from }

// HandOver gives all of one owner's work to another, ends the consoles of its rooms, and returns what has moved.
// Either may be account.Host. Every link that students have goes on working.
func (g *Registry) HandOver(ctx context.Context, from, to string) (Work, error) {
	giver, giverErr := g.teacherOrHost(ctx, from)
	taker, takerErr := g.teacherOrHost(ctx, to)
	switch err := cmp.Or(giverErr, takerErr); {
	case err != nil:
		return Work{}, err
	case from == to:
		return Work{}, errSameOwner
	case taker.IsRemoved():
		return Work{}, errToRemoved
	case taker.Source == account.LMS:
		return Work{}, errToLMS
	case giver.Source == account.LMS && !giver.IsRemoved(): // its instructors would be left with no course to work in
		return Work{}, errFromLMS
	}
	return g.beginHandOver(ctx, handOver{From: from, To: to})
}

func (g *Registry) teacherOrHost(ctx context.Context, id string) (account.Teacher, error) {
	if id == account.Host {
		return account.Teacher{}, nil
	}
	return g.Accounts.Get(ctx, id)
}

func (g *Registry) beginHandOver(ctx context.Context, wanted handOver) (Work, error) {
	ctx = context.WithoutCancel(ctx)
	err := g.handOvers().Update(ctx, handOverName(wanted.From), func(begun *handOver) (*handOver, error) {
		if begun != nil && *begun != wanted { // it would split one teacher's work between two
			return nil, errOtherHandOver
		}
		return &wanted, nil
	})
	if err != nil {
		return Work{}, err
	}
	return g.carryOut(ctx, wanted)
}

// finishHandOverFrom does nothing if none has broken off.
func (g *Registry) finishHandOverFrom(ctx context.Context, from string) error {
	begun, err := g.handOvers().Get(ctx, handOverName(from))
	if errors.Is(err, document.ErrNotFound) {
		return nil
	} else if err == nil {
		_, err = g.carryOut(ctx, begun)
	}
	return err
}

// carryOut moves the courses last, so that a repeat for one course still finds who has it.
func (g *Registry) carryOut(ctx context.Context, o handOver) (Work, error) {
	h, err := g.holdingsOf(ctx, account.Scope{Owner: o.From})
	if err != nil {
		return Work{}, err
	}
	if o.OnlyCourse != "" {
		h = h.inCourse(o.OnlyCourse)
	}
	err = inEach(h.listings, func(l Listing) error { return g.handOverRoom(ctx, l, o.To) })
	for _, l := range h.lessons {
		err = errors.Join(err, g.store.SetLessonOwner(ctx, l.ID, strings.TrimSuffix(l.Owner, o.From)+o.To))
	}
	for _, a := range h.assignments {
		_, editErr := g.Assignments.Edit(ctx, a.ID, assignment.Change{Ownership: &account.Ownership{Owner: o.To, Course: a.Course}})
		err = errors.Join(err, ignoring(editErr, assignment.ErrNotFound))
	}
	for _, c := range h.courses {
		if err == nil {
			_, err = g.Courses.Edit(ctx, c.ID, func(c *course.Course) { c.Owner = o.To })
			err = ignoring(err, course.ErrNotFound)
		}
	}
	if err == nil {
		err = g.handOvers().Delete(ctx, handOverName(o.From))
	}
	return h.workOf(o.From), err
}

// ignoring passes over something that has been deleted meanwhile.
func ignoring(err, missing error) error {
	if errors.Is(err, missing) {
		return nil
	}
	return err
}

func (h holdings) inCourse(id string) holdings {
	return holdings{
		listings:    slices.DeleteFunc(h.listings, func(l Listing) bool { return l.Course != id }),
		assignments: slices.DeleteFunc(h.assignments, func(a assignment.Assignment) bool { return a.Course != id }),
		courses:     slices.DeleteFunc(h.courses, func(c course.Course) bool { return c.ID != id }),
	}
}

// handOverRoom ends the consoles twice: before, since a repeat would not find the room again, and after, since its old owner could open one meanwhile.
func (g *Registry) handOverRoom(ctx context.Context, l Listing, to string) error {
	if err := g.endConsoles(ctx, l); err != nil {
		return err
	}
	if err := g.store.SetOwnership(ctx, l.ID, account.Ownership{Owner: to, Course: l.Course}); err != nil {
		return err
	}
	return g.endConsoles(ctx, l)
}
