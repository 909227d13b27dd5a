package room

import (
	"context"

	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/refusal"
)

// BeginStaffEra ends the consoles and projectors of every earlier era. The caller must have stored the era.
func (r *Room) BeginStaffEra(ctx context.Context, era int) error {
	_, err := r.ask(ctx, func(reply func(struct{}, error)) {
		r.staffEra = max(r.staffEra, era)
		r.disconnectRevoked()
		reply(struct{}{}, nil)
	})
	return err
}

// checkStaff refuses a console or a projector whose token has been revoked.
func (r *Room) checkStaff(p *people.Person) *refusal.Error {
	switch {
	case !p.Role.IsStaff():
	case p.Joined < r.staffSince.UnixMilli():
		return refusal.New(refusal.Unauthorized, "room.hostKeyReplaced")
	case p.Era < r.staffEra:
		return refusal.New(refusal.Unauthorized, "room.staffRevoked")
	}
	return nil
}

func (r *Room) disconnectRevoked() {
	for number := range r.presence.screens {
		if p := r.class.People().Person(number); p != nil && r.checkStaff(p) != nil {
			r.disconnect([]int{number})
		}
	}
}
