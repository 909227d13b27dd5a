package registry_test

import (
	"encoding/json"
	"fmt"
	"log/slog"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

// twoNodes returns one registry twice, unless the store is a cluster's.
func twoNodes(t trial, store registry.Store) (owner, other *registry.Registry) {
	start := func() *registry.Registry {
		g := registry.New(store, slog.New(slog.DiscardHandler))
		t.Cleanup(g.Close)
		return g
	}
	owner = start()
	if _, isCluster := store.(registry.Cluster); isCluster {
		return owner, start()
	}
	return owner, owner
}

func isRefused(t trial, g *registry.Registry, listing registry.Listing, token string, code refusal.Code) bool {
	_, err := must(g.Find(listing.Code)).Authenticate(t.Context(), token)
	return err != nil && refusal.From(err).Code == code
}

// awaitClosing returns once the room has closed a screen.
func awaitClosing(screen *room.Screen) {
	defer screen.Disconnect()
	for _, err := screen.Next(); err == nil; {
		_, err = screen.Next()
	}
}

func revokesStaff(t trial, store registry.Store, _ registry.Listing) {
	ctx := t.Context()
	owner, other := twoNodes(t, store)
	listing, first, err := owner.Create(ctx, account.Ownership{}, must(demos.BuiltIn("xor")), nil)
	must(0, err)
	refused := func(token string) bool { return isRefused(t, owner, listing, token, refusal.Unauthorized) }

	must(0, other.RevokeStaff(ctx, uuid.New()))
	must(0, other.RevokeStaff(ctx, listing.ID))
	t.same(len(owner.Running())+len(other.Running()), 0)
	t.same([]bool{refused(first), refused(people.ProjectorToken(first))}, []bool{true, true})

	r := must(owner.Find(listing.Code))
	second, student := must(r.AddTeacher(ctx)).Token, must(r.Join(ctx, room.Joining{})).Token
	teacher := must(r.Authenticate(ctx, second))
	console := must(must(other.Find(listing.Code)).Connect(teacher, room.Since{}))
	must(0, other.RevokeStaff(ctx, listing.ID))
	awaitClosing(console)
	late := must(r.Do(ctx, teacher, protocol.Line(map[string]string{"type": "step", "id": "late"})))
	t.same(late.Error.Code, refusal.Unauthorized)
	third := must(r.AddTeacher(ctx)).Token
	t.same([]bool{refused(second), refused(student), refused(third), r.HasStopped()}, []bool{true, false, false, false})

	r.Close()
	t.same([]bool{refused(second), refused(student), refused(third)}, []bool{true, false, false})

	if cluster, isCluster := store.(registry.Cluster); isCluster {
		must(store.NextStaffEra(ctx, listing.ID)) // while the room's node is cut off
		cluster.AnnounceEdit(library.Edit{})      // as it hears when it is back
		t.eventually("the room has learnt of the revocation", func() bool { return refused(third) })
	}
}

func revokesAssistants(t trial, store registry.Store, _ registry.Listing) {
	ctx := t.Context()
	owner, other := twoNodes(t, store)
	listing, own, err := owner.Create(ctx, account.Ownership{}, must(demos.BuiltIn("xor")), nil)
	must(0, err)
	r, far := must(owner.Find(listing.Code)), must(other.Find(listing.Code))
	teacher, second := must(r.Authenticate(ctx, own)), must(r.AddTeacher(ctx)).Token
	gone, kept := must(far.AddAssistant(ctx, room.NewAssistant{By: teacher})), must(far.AddAssistant(ctx, room.NewAssistant{By: teacher, Name: "Back row"}))
	working := func() (works []bool) {
		for _, token := range []string{own, second, gone.Token, kept.Token} {
			works = append(works, !isRefused(t, owner, listing, token, refusal.Unauthorized))
			t.same(!isRefused(t, owner, listing, people.ProjectorToken(token), refusal.Unauthorized), works[len(works)-1])
		}
		return works
	}
	connect := func(token string) *room.Screen {
		return must(far.Connect(must(far.Authenticate(ctx, token)), room.Since{}))
	}
	console, projector, stays := connect(gone.Token), connect(people.ProjectorToken(gone.Token)), connect(kept.Token)
	defer stays.Disconnect()

	for range 2 {
		must(0, far.Revoke(ctx, room.Revocation{By: teacher, Assistant: gone.Assistant}))
	}
	awaitClosing(console)
	awaitClosing(projector)
	status, _ := far.Status()
	t.same(status.Assistants, []protocol.AssistantRow{{ID: 2, Name: "Back row", Connected: true}})
	r.Close()
	t.same(working(), []bool{true, true, false, true})

	r = must(owner.Find(listing.Code))
	rival := must(r.Authenticate(ctx, second))
	must(0, r.Revoke(ctx, room.Revocation{By: teacher}))
	t.same(refusal.From(r.Revoke(ctx, room.Revocation{By: rival})).Code, refusal.Unauthorized)
	t.same(must(r.AddAssistant(ctx, room.NewAssistant{By: teacher})).Assistant, 3)
	r.Close()
	t.same(working(), []bool{true, false, false, false})
}

func admitsOnlyLearners(t trial, store registry.Store, _ registry.Listing) {
	ctx := t.Context()
	owner, other := twoNodes(t, store)
	listing, own, err := owner.Create(ctx, account.Ownership{}, must(demos.BuiltIn("xor")), nil)
	must(0, err)
	r, far, sent := must(owner.Find(listing.Code)), must(other.Find(listing.Code)), 0
	send := func(from protocol.Member, fields string) refusal.Code {
		sent++
		answer := must(r.Do(ctx, from, fmt.Appendf(nil, `{"id":"%d",%s}`, sent, fields)))
		return protocol.ValueOr(answer.Error, refusal.Error{}).Code
	}
	const on, off, vote = `"type":"setRules","learnersOnly":true`, `"type":"setRules","learnersOnly":false`, `"type":"vote","question":1,"choice":0`
	const accepted = refusal.Code("")
	teacher := must(r.Authenticate(ctx, own))
	t.same(send(teacher, on), refusal.Forbidden)
	listing.Course = must(other.Courses.Ensure(ctx, course.Course{ID: uuid.NewString(), Platform: "moodle"})).ID
	must(0, store.SetOwnership(ctx, listing.ID, listing.Ownership))
	must(0, other.FollowMove(ctx, listing))

	launched, walkedIn := must(far.Join(ctx, room.Joining{IsLearner: true})).Token, must(far.Join(ctx, room.Joining{})).Token
	learner, stranger := must(r.Authenticate(ctx, launched)), must(r.Authenticate(ctx, walkedIn))
	phone := must(far.Connect(stranger, room.Since{}))
	t.same([]refusal.Code{send(teacher, `"type":"ask","kind":"choice","text":"?","options":["a","b"]`), send(learner, vote), send(stranger, vote), send(teacher, on)}, make([]refusal.Code, 4))
	awaitClosing(phone)

	r.Close()
	r = must(owner.Find(listing.Code))
	t.same([]refusal.Code{send(learner, vote), send(stranger, vote), send(teacher, on)}, []refusal.Code{accepted, refusal.LearnersOnly, accepted})
	_, err = r.Join(ctx, room.Joining{IsSimulated: true})
	t.same(refusal.From(err).Code, refusal.LearnersOnly)
	must(r.Join(ctx, room.Joining{IsLearner: true}))
	send(teacher, `"type":"reveal"`)
	var state struct{ Question struct{ Totals [][]int } }
	must(0, json.Unmarshal(must(r.Query(ctx, room.Query{About: room.AboutState, From: teacher})), &state))
	t.same(state.Question.Totals, [][]int{{1, 0}})

	var isShutOut []bool
	for _, command := range []string{`"type":"end"`, `"type":"reopen"`, off} {
		send(teacher, command)
		isShutOut = append(isShutOut, isRefused(t, owner, listing, walkedIn, refusal.LearnersOnly))
	}
	t.same(isShutOut, []bool{false, true, false})
}
