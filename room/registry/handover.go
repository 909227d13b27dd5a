package registry

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/refusal"
)

var (
	errSameOwner     = refusal.New(refusal.OutOfRange, "handOver.sameOwner")
	errToRemoved     = refusal.New(refusal.OutOfRange, "handOver.toRemoved")
	errToLMS         = refusal.New(refusal.OutOfRange, "handOver.toLMS")
	errFromLMS       = refusal.New(refusal.OutOfRange, "handOver.fromLMS")
	errOtherHandOver = refusal.New(refusal.Stale, "handOver.unfinished")
)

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

// carryOut looks twice, since the old owner can put more in a course until the course itself has moved.
func (g *Registry) carryOut(ctx context.Context, o handOver) (Work, error) {
	moved, err := g.moveHoldings(ctx, o)
	if err == nil {
		_, err = g.moveHoldings(ctx, o)
	}
	if err == nil {
		err = g.handOvers().Delete(ctx, handOverName(o.From))
	}
	return moved, err
}

// moveHoldings moves the courses last, so that a repeat for one course still finds who has it.
func (g *Registry) moveHoldings(ctx context.Context, o handOver) (Work, error) {
	h, err := g.holdingsOf(ctx, account.Scope{Owner: o.From})
	if err != nil {
		return Work{}, err
	}
	if o.OnlyCourse != "" {
		h = h.inCourse(o.OnlyCourse)
	}
	err = forEachAtOnce(h.listings, func(_ int, l Listing) error { return g.handOverRoom(ctx, l, o.To) })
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
	return h.workOf(o.From), err
}

// ignoring passes over something that has been deleted meanwhile.
func ignoring(err, missing error) error {
	if errors.Is(err, missing) {
		return nil
	}
	return err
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
