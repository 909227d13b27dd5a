package registry_test

import (
	"errors"
	"path/filepath"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/seal"
	"github.com/chalknet/chalknet/room/sqlite"
)

func signsInOnAnyNode(t trial, store registry.Store, _ registry.Listing) {
	ctx, nodes := t.Context(), t.nodes(store)
	must(0, nodes[0].Accounts.Ensure(ctx, account.Teacher{ID: "teacher"}))
	ticket := must(nodes[0].Accounts.Ticket(ctx, "teacher", "", time.Hour))
	token := must(nodes[1].Accounts.Redeem(ctx, ticket, ""))
	_, again := nodes[0].Accounts.Redeem(ctx, ticket, "")
	t.same([]any{must(nodes[0].Accounts.Authenticate(ctx, token)).Owner, errors.Is(again, account.ErrLinkSpent)}, []any{"teacher", true})

	var nonce string
	must(0, nodes[1].Seals.Open(ctx, "test", must(nodes[0].Seals.Seal(ctx, "test", "nonce", time.Hour)), &nonce))
	must(0, nodes[1].Seals.Spend(ctx, "test", nonce, time.Now()))
	t.same(errors.Is(nodes[0].Seals.Spend(ctx, "test", "nonce", time.Now()), seal.ErrSpent), true)
}

func teachesInheritedLessons(t trial, store registry.Store, _ registry.Listing) {
	ctx, nodes := t.Context(), t.nodes(store)
	must(0, nodes[0].Accounts.Ensure(ctx, account.Teacher{ID: "gone"}))
	theirs := nodes[0].Library.For(account.Scope{Owner: "gone"})
	id, term := must(theirs.Add(ctx, slides("First"))), t.course(nodes[0], "gone")
	shared := must(theirs.Share(ctx, id))
	must(0, nodes[0].RemoveTeacher(ctx, "gone"))
	hosts := nodes[1].Library.For(must(nodes[1].Accounts.HostCaller(ctx)).Scope)

	// What the host takes or uploads stays the host's when the teacher is let back in.
	taken := must(hosts.Take(ctx, shared))
	must(theirs.Add(ctx, slides("Both have it")))
	must(hosts.Add(ctx, slides("Both have it")))
	t.same(len(must(nodes[1].Library.Lessons(ctx))), 2+len(demos.LessonNames))

	for lessonID, ownership := range map[string]account.Ownership{id: {}, taken: term} {
		lesson := must(hosts.Lesson(ctx, lessonID))
		listing, _, err := nodes[0].Create(ctx, ownership, must(demos.Resolve(nil)), lesson)
		r := must(nodes[0].Find(must(listing.Code, err)))
		must(hosts.Edit(ctx, lessonID, lesson.ID, slides("From the editor").File))
		t.eventually("the room has the edit", func() bool { return must(r.Lesson(ctx)).Title == "From the editor" })
		t.order(r, `"type":"editLesson","lesson":`+string(slides("From the console").File))
		t.same(must(hosts.Lesson(ctx, lessonID)).Title, "From the console")
	}
}

func copiesLessonsWhoseIDsAreTaken(t trial, store registry.Store, _ registry.Listing) {
	ctx := t.Context()
	single := must(sqlite.Open(ctx, filepath.Join(t.TempDir(), "rooms.db")))
	defer single.Close()
	lessonsOf := func(store registry.Store, owner string) *library.Library {
		return library.New(store, nil).For(account.Scope{Owner: owner})
	}
	id := must(lessonsOf(single, "arriving").Add(ctx, slides("Both have it")))
	must(lessonsOf(single, "arriving").Share(ctx, id))
	t.same(must(lessonsOf(store, "settled").Add(ctx, slides("Both have it"))), id)

	t.same(must(registry.Copy(ctx, single, store)), registry.Copied{Lessons: 2})
	t.same(must(registry.Copy(ctx, single, store)), registry.Copied{Skipped: 2})
	arrived := lessonsOf(store, "arriving")
	t.same(must(arrived.Shelf(ctx))[0].Original, must(arrived.Lessons(ctx))[0].ID)
}
