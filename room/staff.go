package room

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// AddTeacher makes another token for the room's own teacher. The caller must have checked their key.
func (r *Room) AddTeacher(ctx context.Context) (Pass, error) {
	token := rand.Text()
	return r.givePass(ctx, token, func() (*people.Person, error) { return r.addTeacher(token) })
}

func (r *Room) addTeacher(token string) (*people.Person, error) {
	// With a clock that has gone back, a new token would seem older than the host key.
	now := time.UnixMilli(max(time.Now().UnixMilli(), r.staffSince.UnixMilli()))
	return r.saveNewcomer(r.class.AddTeacher(token, r.staffEra, now))
}

// NewAssistant is a request for an assistant's token.
type NewAssistant struct {
	By   protocol.Member
	Name string
}

// AddAssistant makes an assistant's token. The caller must have checked that it is the room's own teacher who asks.
func (r *Room) AddAssistant(ctx context.Context, request NewAssistant) (Pass, error) {
	token := rand.Text()
	return r.givePass(ctx, token, func() (*people.Person, error) {
		// A console that is revoked while it asks must not leave a token behind.
		if err := r.checkPresent(r.class.People().Person(request.By.Number)); err != nil {
			return nil, err
		}
		if status, _ := r.Status(); len(status.Assistants) >= protocol.MaxAssistants {
			return nil, refusal.New(refusal.Full, "room.tooManyAssistants", "most", protocol.MaxAssistants)
		}
		p, err := r.addTeacher(token)
		if err == nil {
			r.class.People().MakeAssistant(p, request.Name)
			r.listAssistants()
		}
		return p, err
	})
}

// Revocation is a request to end some of a room's consoles, with their projectors.
type Revocation struct {
	By protocol.Member
	// Assistant is the id of the one to end. With 0, every console but the sender's ends.
	Assistant int
}

// ErrNoAssistant is for an id that none of a room's assistants has had.
var ErrNoAssistant = refusal.New(refusal.NotFound, "room.noAssistant")

// Revoke returns once the revocation is on disk, and the screens have been closed. It is safe to repeat.
// The caller must have checked that it is the room's own teacher who asks.
func (r *Room) Revoke(ctx context.Context, request Revocation) error {
	_, err := r.ask(ctx, func(reply func(struct{}, error)) {
		if err := r.revoke(request); err != nil {
			reply(struct{}{}, err)
			return
		}
		r.next.isUrgent = true
		r.whenSaved(r.nextPosition(), func(notSaved *refusal.Error) {
			if notSaved != nil {
				reply(struct{}{}, notSaved)
				return
			}
			r.followRevocation()
			reply(struct{}{}, nil)
		})
	})
	return err
}

func (r *Room) revoke(request Revocation) error {
	roster := r.class.People()
	if refused := r.checkWritable(); refused != nil {
		return refused
	}
	// Of two consoles that end each other at once, one must be left.
	if err := r.checkPresent(roster.Person(request.By.Number)); err != nil {
		return err
	}
	isFound := request.Assistant == 0
	for p := range roster.Teachers {
		if p.Number != request.By.Number && (request.Assistant == 0 || p.Assistant == request.Assistant) {
			roster.Revoke(p)
			isFound = true
		}
	}
	if !isFound {
		return ErrNoAssistant
	}
	return nil
}

// BeginStaffEra ends the consoles and projectors of every earlier era. The caller must have stored the era.
func (r *Room) BeginStaffEra(ctx context.Context, era int) error {
	_, err := r.ask(ctx, func(reply func(struct{}, error)) {
		r.staffEra = max(r.staffEra, era)
		r.followRevocation()
		reply(struct{}{}, nil)
	})
	return err
}

func (r *Room) followRevocation() {
	r.disconnectRefused()
	r.listAssistants()
}

// checkStaff refuses a console or a projector whose token has been revoked.
func (r *Room) checkStaff(p *people.Person) *refusal.Error {
	switch {
	case !p.Role.IsStaff():
	case p.Joined < r.staffSince.UnixMilli():
		return refusal.New(refusal.Unauthorized, "room.hostKeyReplaced")
	case p.Era >= r.staffEra && !r.class.People().IsRevoked(p.Number):
	case p.Assistant > 0:
		return refusal.New(refusal.Unauthorized, "room.assistantRevoked")
	case p.Era < r.staffEra:
		return refusal.New(refusal.Unauthorized, "room.staffRevoked")
	default:
		return refusal.New(refusal.Unauthorized, "room.consoleEnded")
	}
	return nil
}

// listAssistants brings the status up to date.
func (r *Room) listAssistants() {
	var rows []protocol.AssistantRow
	roster := r.class.People()
	for p := range roster.Teachers {
		if p.Assistant > 0 && r.checkStaff(p) == nil {
			isConnected := r.presence.screens[p.Number] != nil || r.presence.screens[roster.ProjectorOf(p).Number] != nil
			rows = append(rows, protocol.AssistantRow{ID: p.Assistant, Name: p.Name, Connected: isConnected})
		}
	}
	if status, _ := r.Status(); !slices.Equal(rows, status.Assistants) {
		r.Update(func(s *Status) { s.Assistants = rows })
	}
}
