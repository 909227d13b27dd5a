package registry_test

import (
	"errors"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/sqlite"
)

func TestOnlyAClassThatIsBeingHeldIsLive(t *testing.T) {
	now := time.Now()
	console := func(since time.Duration) room.Attendance { return room.Attendance{ConsoleSince: now.Add(-since)} }
	for name, each := range map[string]struct {
		made, lastUsed time.Duration // how long ago
		present        room.Attendance
		want           bool
	}{
		"just made":                          {time.Minute, time.Minute, room.Attendance{}, true},
		"its teacher has lost the Wi-Fi":     {time.Hour, 5 * time.Minute, room.Attendance{Real: 200}, true},
		"made last night":                    {12 * time.Hour, 12 * time.Hour, room.Attendance{}, false},
		"made last night, and opened now":    {12 * time.Hour, 12 * time.Hour, console(time.Minute), true},
		"never ended, with a phone still in": {48 * time.Hour, 47 * time.Hour, room.Attendance{Real: 1}, false},
		"never ended, on a forgotten screen": {48 * time.Hour, 47 * time.Hour, console(48 * time.Hour), false},
		"taught from that screen again":      {48 * time.Hour, time.Hour, console(48 * time.Hour), true},
		"a rehearsal":                        {time.Minute, 0, room.Attendance{ConsoleSince: now, Simulated: 30}, false},
		"a small class that is filled out":   {time.Minute, 0, room.Attendance{ConsoleSince: now, Simulated: 30, Real: 3}, true},
	} {
		listing := registry.Listing{Created: now.Add(-each.made), Length: (each.made - each.lastUsed).Milliseconds()}
		if got := registry.IsLive(listing, each.present, now); got != each.want {
			t.Errorf("%s: live is %v", name, got)
		}
	}
}

func (t trial) course(rooms *registry.Registry, owner string) account.Ownership {
	return account.Ownership{Owner: owner, Course: must(rooms.Courses.Ensure(t.Context(), course.Course{ID: uuid.NewString(), Owner: owner})).ID}
}

func (t trial) roomIn(rooms *registry.Registry, ownership account.Ownership) registry.Listing {
	listing, _, err := rooms.Create(t.Context(), ownership, must(demos.Resolve(nil)), nil)
	return must(listing, err)
}

func viewsAndDeletesCourses(t trial, store registry.Store, outside registry.Listing) {
	ctx, nodes := t.Context(), t.nodes(store)
	term, other := t.course(nodes[0], "teacher"), t.course(nodes[0], "teacher")
	live, spared := t.roomIn(nodes[0], term), t.roomIn(nodes[0], other)
	running := must(nodes[0].Find(live.Code))
	t.order(running, `"type":"setRules","locked":true`)
	homework := must(nodes[0].CreateAssignment(ctx, term, nil, assignment.Change{}, ""))
	own := must(nodes[0].Enrol(ctx, homework, ""))
	must(0, document.Folder[int]{Store: store, Owner: term.Course, Kind: "learner"}.Create(ctx, "one", 1))
	view := must(nodes[1].ViewOfCourse(must(nodes[1].Courses.Get(ctx, term.Course))))
	t.same([]any{len(view.Live), view.Live[0].IsLocked, view.Live[0].NeedsCode, len(view.Assignments)}, []any{1, true, false, 1})

	// A deletion that broke off at its start, and an import that did, are finished with the next.
	must(0, nodes[0].Courses.Withdraw(ctx, term.Course))
	unfinished := must(nodes[0].Courses.Ensure(ctx, course.Course{ID: uuid.NewString(), ImportingUntil: time.Now().Add(-time.Minute)}))
	imported := t.roomIn(nodes[0], account.Ownership{Course: unfinished.ID})
	_, _, lateRoom := nodes[0].Create(ctx, term, must(demos.Resolve(nil)), nil)
	t.same([]bool{errors.Is(lateRoom, course.ErrNotFound), errors.Is(nodes[0].Move(ctx, outside, term, false), course.ErrNotFound)}, []bool{true, true})
	_, again := nodes[0].Courses.Ensure(ctx, course.Course{ID: term.Course})
	t.same(errors.Is(again, course.ErrDeleting), true)
	must(0, nodes[1].DeleteCourse(ctx, "another"))
	t.eventually("all of both is gone", func() bool {
		return running.HasStopped() && isMissing(store.ByID(ctx, imported.ID)) && isMissing(store.ByCode(ctx, own.Code)) &&
			len(must(store.Documents(ctx, term.Course, ""))) == 0 && len(must(store.Documents(ctx, document.Server, "course"))) == 1
	})
	left := must(store.List(ctx))
	t.same([]any{len(left), left[0].ID, left[1].Ownership}, []any{2, spared.ID, account.Ownership{}})
}

func copiesTheDepartment(t trial, store registry.Store, _ registry.Listing) {
	ctx := t.Context()
	single := must(sqlite.Open(ctx, filepath.Join(t.TempDir(), "rooms.db")))
	defer single.Close()
	source, scope := t.registry(single), account.Scope{Owner: "teacher"}
	must(0, source.Accounts.Ensure(ctx, account.Teacher{ID: scope.Owner}))
	ticket := must(source.Accounts.Ticket(ctx, scope.Owner, "", time.Hour))
	token, term := must(source.Accounts.Redeem(ctx, ticket, "")), t.course(source, scope.Owner)
	ended, neverEnded := t.roomIn(source, term), t.roomIn(source, term)
	t.order(must(source.Find(ended.Code)), `"type":"end"`)
	must(source.CreateAssignment(ctx, term, nil, assignment.Change{}, ""))
	lesson := must(source.Library.For(scope).Add(ctx, slides("Mine")))
	must(0, document.Folder[int]{Store: single, Owner: term.Course, Kind: "learner"}.Create(ctx, "one", 1))
	source.Close()

	t.same(must(registry.Copy(ctx, single, store)), registry.Copied{Recordings: 2, Lessons: 1, Assignments: 1, Courses: 1})
	t.same(must(registry.Copy(ctx, single, store)), registry.Copied{Skipped: 4})
	target := t.registry(store)
	view := must(target.ViewOfCourse(must(target.Courses.Get(ctx, term.Course))))
	t.same([]any{len(view.Replays), view.Replays[0].ID, view.Replays[0].Ownership, view.Assignments[0].Ownership}, []any{1, ended.ID, term, term})
	t.same(must(target.Accounts.Authenticate(ctx, token)).Owner, scope.Owner)
	t.same(len(must(store.Documents(ctx, term.Course, "learner"))), 1)
	rows := must(store.Lessons(ctx))
	t.same([]any{len(rows), rows[0].ID, rows[0].Owner}, []any{1, lesson, scope.Owner})

	must(0, store.SetOwnership(ctx, neverEnded.ID, account.Ownership{Owner: "heir"}))
	t.same([]int{len(must(target.List(ctx, account.Scope{Owner: "heir"}))), len(must(target.InCourse(ctx, term.Course)).Listings)}, []int{1, 1})
}
