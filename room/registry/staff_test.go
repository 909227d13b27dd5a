package registry_test

import (
	"log/slog"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

func revokesStaff(t trial, store registry.Store, _ registry.Listing) {
	ctx, log := t.Context(), slog.New(slog.DiscardHandler)
	owner := registry.New(store, log)
	defer owner.Close()
	other := owner
	if _, isCluster := store.(registry.Cluster); isCluster {
		other = registry.New(store, log)
		defer other.Close()
	}
	listing, first, err := owner.Create(ctx, account.Ownership{}, must(demos.BuiltIn(demos.Names[0])), nil)
	must(0, err)
	refused := func(token string) bool {
		_, err := must(owner.Find(listing.Code)).Authenticate(ctx, token)
		return err != nil && refusal.From(err).Code == refusal.Unauthorized
	}

	must(0, other.RevokeStaff(ctx, uuid.New()))
	must(0, other.RevokeStaff(ctx, listing.ID))
	t.same(len(owner.Running())+len(other.Running()), 0)
	t.same([]bool{refused(first), refused(people.ProjectorToken(first))}, []bool{true, true})

	r := must(owner.Find(listing.Code))
	second, student := must(r.AddTeacher(ctx)).Token, must(r.Join(ctx, room.Joining{})).Token
	teacher := must(r.Authenticate(ctx, second))
	console := must(must(other.Find(listing.Code)).Connect(teacher, room.Since{}))
	defer console.Disconnect()
	must(0, other.RevokeStaff(ctx, listing.ID))
	for err == nil {
		_, err = console.Next()
	}
	late := must(r.Do(ctx, teacher, protocol.Line(map[string]string{"type": "step", "id": "late"})))
	t.same(late.Error.Code, refusal.Unauthorized)
	third := must(r.AddTeacher(ctx)).Token
	t.same([]bool{refused(second), refused(student), refused(third), r.HasStopped()}, []bool{true, false, false, false})

	r.Close()
	t.same([]bool{refused(second), refused(student), refused(third)}, []bool{true, false, false})
}
