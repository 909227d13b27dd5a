package registry_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/sqlite"
)

func swapsDocuments(t trial, store registry.Store, listing registry.Listing) {
	ctx, owner := t.Context(), listing.ID.String()
	counts, others := document.Folder[int]{Store: store, Owner: owner, Kind: "count"}, document.Folder[string]{Store: store, Owner: "other", Kind: "count"}
	var racing sync.WaitGroup
	for range 6 {
		racing.Go(func() {
			must(0, counts.Update(ctx, "a.>", func(count *int) (*int, error) { return new(protocol.ValueOr(count, 0) + 1), nil }))
		})
	}
	racing.Wait()
	must(0, errors.Join(counts.Create(ctx, "*", 1), counts.Create(ctx, "gone", 2), counts.Delete(ctx, "gone"), others.Create(ctx, "*", "<kept>")))
	must(0, document.Folder[int]{Store: store, Owner: owner, Kind: "size"}.Create(ctx, "*", 3))
	t.same(errors.Is(counts.Create(ctx, "*", 9), document.ErrChanged), true)
	t.same(must(counts.All(ctx)), map[string]int{"a.>": 6, "*": 1})
	t.same(len(must(store.Documents(ctx, owner, ""))), 3)
	t.same(others.Create(ctx, "large", strings.Repeat("x", document.MaxBytes)) != nil, true)

	must(0, store.Delete(ctx, listing.ID))
	t.same(len(must(store.Documents(ctx, owner, ""))), 0)
	t.same(must(others.All(ctx)), map[string]string{"*": "<kept>"})
}

func dropsUpdates(t trial, store registry.Store, listing registry.Listing) {
	ctx, journal, row := t.Context(), store.Journal(listing.ID), document.Document{Owner: "assignment", Kind: "student", Name: "1", Data: []byte("7")}
	checkpoint, later, late := entry(3, 0), entry(4, 0), entry(4, 0)
	checkpoint.Checkpoint, checkpoint.DropsUpdates = true, true
	later.Documents, late.Documents = []document.Document{row}, []document.Document{{Key: row.Key, Data: []byte("8")}}
	must(0, errors.Join(journal.Append(ctx, entry(2, 0)), journal.Append(ctx, checkpoint), journal.Append(ctx, later)))
	t.same(journal.Append(ctx, late) != nil, true)
	t.same(must(store.Document(ctx, row.Key)), row.Data)
	t.same(joined(must(journal.Load(ctx))), joined([]room.Entry{checkpoint, later}))
	t.eventually("the earlier updates are gone", func() bool {
		for line, err := range store.Updates(ctx, listing.ID, 0, 4) {
			return errors.Is(err, registry.ErrNotFound) || err == nil && protocol.SeqOf(line) != 1
		}
		return true
	})
}

// nodes returns two registries that share a store, or the same one twice if that is not a cluster's.
func (t trial) nodes(store registry.Store) [2]*registry.Registry {
	first := t.registry(store)
	if _, isCluster := store.(registry.Cluster); isCluster {
		return [2]*registry.Registry{first, t.registry(store)}
	}
	return [2]*registry.Registry{first, first}
}

func seatsStudents(t trial, store registry.Store, _ registry.Listing) {
	const devices, limit = 9, 6
	ctx, nodes := t.Context(), t.nodes(store)
	a := must(nodes[0].Assignments.Create(ctx, account.Ownership{}, slides("Week 1"), assignment.Change{MaxStudents: new(limit)}, "once"))
	t.same(must(nodes[1].Assignments.Create(ctx, account.Ownership{}, slides("Week 1"), assignment.Change{}, "once")).ID, a.ID)

	var (
		joining sync.WaitGroup
		twins   [2]registry.OwnRoom
		own     [devices]registry.OwnRoom
		errs    [devices]error
	)
	for k := range twins {
		joining.Go(func() { twins[k] = must(nodes[k].Enrol(ctx, a, "one device")) })
	}
	joining.Wait()
	t.same(twins[0], twins[1])
	for k := range devices {
		joining.Go(func() { own[k], errs[k] = nodes[k%2].Enrol(ctx, a, fmt.Sprint("device ", k)) })
	}
	joining.Wait()
	aliases := map[string]bool{twins[0].Alias: true}
	for k, err := range errs {
		if err == nil {
			aliases[own[k].Alias] = true
		} else {
			t.same(refusal.From(err).Code, refusal.Full)
		}
	}
	students := must(nodes[0].Assignments.Students(ctx, a.ID))
	t.same([]int{len(aliases), len(students), len(must(store.List(ctx)))}, []int{limit, limit, 1})

	must(nodes[0].Find(twins[0].Code))
	a = must(nodes[1].EditAssignment(ctx, a.ID, assignment.Change{Closes: new(time.Now())}))
	t.eventually("a room learns that its assignment has closed", func() bool { return stateOf(t.T, nodes[1], twins[0]).Homework.Closed })
	t.same(must(nodes[1].Enrol(ctx, a, "one device")), twins[0])
	must(0, nodes[1].RemoveStudent(ctx, a, students[0].Seat))
	_, err := nodes[0].Enrol(ctx, a, "one device")
	t.same(refusal.From(err).Code, refusal.Closed)

	a = must(nodes[1].EditAssignment(ctx, a.ID, assignment.Change{Closes: &time.Time{}}))
	t.same(aliases[must(nodes[0].Enrol(ctx, a, "one device")).Alias], false)
}

// meddler is a store in which something happens in the midst of an enrolment.
type meddler struct {
	registry.Store
	afterRoom, beforePlace func() error
}

func (m *meddler) Create(ctx context.Context, l registry.Listing, first room.Entry) error {
	return errors.Join(m.Store.Create(ctx, l, first), m.afterRoom())
}

func (m *meddler) SwapDocument(ctx context.Context, key document.Key, old, data []byte) error {
	if key.Kind == "place" {
		if err := m.beforePlace(); err != nil {
			return err
		}
	}
	return m.Store.SwapDocument(ctx, key, old, data)
}

func leavesNoHalfEnrolment(t trial, store registry.Store, _ registry.Listing) {
	pass, fail := func() error { return nil }, func() error { return errors.New("the store did not answer") }
	ctx, meddling := t.Context(), &meddler{Store: store}
	node := t.registry(meddling)
	a := must(node.Assignments.Create(ctx, account.Ownership{}, nil, assignment.Change{MaxStudents: new(1)}, ""))
	enrol := func(afterRoom, beforePlace func() error) error {
		meddling.afterRoom, meddling.beforePlace = afterRoom, beforePlace
		_, err := node.Enrol(ctx, a, "a device")
		return err
	}
	t.same([]bool{enrol(fail, pass) != nil, enrol(pass, fail) != nil}, []bool{true, true})
	t.same(len(must(node.Assignments.Students(ctx, a.ID))), 0)

	must(0, enrol(pass, pass)) // in the only seat
	student := must(node.Assignments.Students(ctx, a.ID))[0]
	must(0, store.Delete(ctx, student.RoomID)) // as a removal leaves it that breaks off
	must(0, node.RemoveStudent(ctx, a, student.Seat))

	a = must(node.Assignments.Create(ctx, account.Ownership{}, nil, assignment.Change{}, ""))
	t.same(errors.Is(enrol(pass, func() error { return node.DeleteAssignment(ctx, a) }), assignment.ErrNotFound), true)
	t.same(len(must(store.Documents(ctx, a.ID.String(), ""))), 0)
}

func stateOf(t *testing.T, node *registry.Registry, own registry.OwnRoom) (state protocol.State) {
	t.Helper()
	r := must(node.Find(own.Code))
	must(0, json.Unmarshal(must(r.Query(t.Context(), room.Query{About: room.AboutState, From: must(r.Authenticate(t.Context(), own.Token))})), &state))
	return state
}

func copiesAndDeletesHomework(t trial, store registry.Store, _ registry.Listing) {
	ctx, picture := t.Context(), pictureName(1)
	single := must(sqlite.Open(ctx, filepath.Join(t.TempDir(), "rooms.db")))
	defer single.Close()
	source := t.registry(single)
	must(0, single.PutAttachment(ctx, library.LessonUser("deleted"), time.Time{}, picture, []byte("on a slide")))
	lesson := must(protocol.ResolveLesson(fmt.Appendf(nil, `{"version":2,"scenes":[{"slide":"One"},{"slide":"![](%s)"}]}`, picture)))
	homework := must(source.Assignments.Create(ctx, account.Ownership{}, lesson, assignment.Change{}, ""))
	practice := must(source.Assignments.Create(ctx, account.Ownership{}, nil, assignment.Change{}, ""))
	must(0, single.Release(ctx, library.LessonUser("deleted")))
	learner, guest := must(source.Enrol(ctx, homework, "a device")), must(source.Enrol(ctx, practice, ""))
	for own, command := range map[registry.OwnRoom]string{learner: `"type":"goToScene","scene":2`, guest: `"type":"step"`} {
		r := must(source.Find(own.Code))
		t.same(must(r.Do(ctx, must(r.Authenticate(ctx, own.Token)), []byte(`{"id":"1",`+command+`}`))).Error, (*refusal.Error)(nil))
	}
	source.Close()

	t.same(must(registry.Copy(ctx, single, store)), registry.Copied{Assignments: 2})
	t.same(must(registry.Copy(ctx, single, store)), registry.Copied{Skipped: 2})
	nodes := t.nodes(store)
	t.same(must(nodes[1].Enrol(ctx, homework, "a device")), learner)
	t.same([]int{stateOf(t.T, nodes[0], learner).Lesson.Scene, stateOf(t.T, nodes[0], guest).Epoch}, []int{2, 1})
	student := must(nodes[0].Assignments.Student(ctx, homework.ID, 1))
	t.same([]any{student.Scene, string(must(store.Attachment(ctx, picture)))}, []any{2, "on a slide"})

	running := must(nodes[0].Find(learner.Code))
	must(0, nodes[1].DeleteAssignment(ctx, homework))
	t.eventually("all of it is gone", func() bool {
		return running.HasStopped() && isMissing(store.ByID(ctx, student.RoomID)) && isMissing(store.Attachment(ctx, picture)) &&
			len(must(store.Documents(ctx, homework.ID.String(), ""))) == 0 && len(must(store.Documents(ctx, "", "assignment"))) == 1
	})
	_, err := nodes[0].Find(learner.Code)
	t.same(refusal.From(err).Code, refusal.NotFound)
	t.same(stateOf(t.T, nodes[1], guest).Epoch, 1)
}
