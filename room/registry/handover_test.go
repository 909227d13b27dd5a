package registry_test

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

// stuckLessons is a store in which no lesson can change hands for a time.
type stuckLessons struct {
	registry.Store
	isStuck atomic.Bool
}

func (s *stuckLessons) SetLessonOwner(ctx context.Context, id, owner string) error {
	if s.isStuck.Load() {
		return errors.New("the store is down")
	}
	return s.Store.SetLessonOwner(ctx, id, owner)
}

func handsOverWork(t trial, store registry.Store, _ registry.Listing) {
	ctx, stuck := t.Context(), &stuckLessons{Store: store}
	g := registry.New(stuck, slog.New(slog.DiscardHandler))
	defer g.Close()
	const giver, taker, lms = "giver", "taker", "lms"
	lesson := must(demos.BuiltInLesson(demos.LessonNames[0]))
	// fill gives a teacher one of everything, and returns whether their console still works.
	fill := func(teacher account.Teacher) func() bool {
		must(0, g.Accounts.Ensure(ctx, teacher))
		in := account.Ownership{Owner: teacher.ID, Course: must(g.Courses.Ensure(ctx, course.Course{ID: "of " + teacher.ID, Owner: teacher.ID})).ID}
		must(g.Library.For(account.Scope{Owner: teacher.ID}).Duplicate(ctx, lesson.ListID, ""))
		must(g.CreateAssignment(ctx, in, nil, assignment.Change{}, ""))
		listing, token, err := g.Create(ctx, in, must(demos.BuiltIn(demos.Names[0])), nil)
		must(0, err)
		return func() bool {
			_, err := must(g.Find(listing.Code)).Authenticate(ctx, token)
			return err == nil
		}
	}
	giversConsole, takersConsole := fill(account.Teacher{ID: giver}), fill(account.Teacher{ID: taker})
	lmsConsole := fill(account.Teacher{ID: lms, Source: account.LMS, Course: "of lms"})
	shared := library.Listing{ID: "shared", Revision: lesson.ID, Owner: library.ShelfOwner(giver)}
	must(0, store.PutLesson(ctx, shared, "", lesson))
	workOf := func(id string) registry.Work { return must(g.WorkOf(ctx, []string{id}))[id] }
	refusalOf := func(from, to string) refusal.Code {
		_, err := g.HandOver(ctx, from, to)
		return refusal.From(err).Code
	}
	t.same(
		[]refusal.Code{refusalOf(giver, giver), refusalOf(giver, lms), refusalOf(lms, giver), refusalOf(giver, "nobody")},
		[]refusal.Code{refusal.OutOfRange, refusal.OutOfRange, refusal.OutOfRange, refusal.NotFound},
	)

	stuck.isStuck.Store(true)
	_, err := g.HandOver(ctx, giver, taker)
	stuck.isStuck.Store(false)
	t.same([]any{err != nil, refusalOf(giver, account.Host), giversConsole()}, []any{true, refusal.Stale, false})
	t.same(must(g.HandOver(ctx, giver, taker)), registry.Work{Lessons: 2, Courses: 1})
	t.same(must(g.HandOver(ctx, giver, taker)), registry.Work{})
	must(0, store.PutLesson(ctx, shared, shared.Revision, lesson)) // a save that read its row before the hand-over
	t.same([]any{workOf(taker), takersConsole()}, []any{registry.Work{Rooms: 2, Lessons: 3, Assignments: 2, Courses: 2}, true})
	t.same(len(must(g.Library.For(account.Scope{Owner: taker}).Lessons(ctx))), 2+len(demos.LessonNames))

	must(0, g.RemoveTeacher(ctx, lms))
	t.same([]any{lmsConsole(), refusalOf(taker, lms)}, []any{false, refusal.OutOfRange})
	must(g.HandOver(ctx, lms, taker))
	must(0, g.RestoreTeacher(ctx, lms))
	t.same([]any{workOf(lms), takersConsole()}, []any{registry.Work{Rooms: 1, Assignments: 1, Courses: 1}, true})
	t.same(must(g.HandOver(ctx, account.Host, giver)), registry.Work{Rooms: 1})
}

// lateArrivals is a store that calls arrive in the middle of a hand-over.
type lateArrivals struct {
	registry.Store
	arrive func()
}

func (s *lateArrivals) SetLessonOwner(ctx context.Context, id, owner string) error {
	s.arrive()
	return s.Store.SetLessonOwner(ctx, id, owner)
}

func handsOverCoursesWhole(t trial, store registry.Store, _ registry.Listing) {
	ctx, late := t.Context(), &lateArrivals{Store: store}
	g, giver := t.registry(late), account.Ownership{Owner: "giver"}
	must(0, g.Accounts.Ensure(ctx, account.Teacher{ID: giver.Owner}))
	must(g.Library.For(account.Scope{Owner: giver.Owner}).Add(ctx, slides("Mine")))
	term := t.course(g, giver.Owner)
	importing := must(g.Courses.Ensure(ctx, course.Course{ID: "importing", Owner: giver.Owner, ImportingUntil: time.Now().Add(time.Hour)}))
	imported := t.roomIn(g, account.Ownership{Owner: giver.Owner, Course: importing.ID})
	var during registry.Listing
	late.arrive = func() { during = t.roomIn(g, term) }
	must(g.HandOver(ctx, giver.Owner, account.Host))
	t.same([]string{must(g.ByID(ctx, during.ID)).Owner, must(g.ByID(ctx, imported.ID)).Owner}, []string{account.Host, giver.Owner})

	// These were allowed before the hand-over, and come after it.
	homework := must(g.CreateAssignment(ctx, giver, nil, assignment.Change{}, ""))
	_, _, made := g.Create(ctx, term, must(demos.Resolve(nil)), nil)
	_, moved := g.EditAssignment(ctx, homework.ID, assignment.Change{Ownership: &term})
	t.same([]bool{errors.Is(made, course.ErrNotFound), errors.Is(moved, course.ErrNotFound)}, []bool{true, true})
	t.same(must(g.Assignments.Get(ctx, homework.ID)).Ownership, giver)
}
