package room

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// Pass is what a newcomer is given.
type Pass struct {
	Token string `json:"token"`
	Alias string `json:"alias,omitempty"`
	// Assistant is the id of one.
	Assistant int `json:"assistant,omitempty"`
}

// Joining is a request for a student's seat.
type Joining struct {
	// Token is a SeatToken. Without one, a new seat gets a random token.
	Token string
	// Refusal, if set, is the answer unless the token has a seat already.
	Refusal     *refusal.Error
	IsSimulated bool
	// IsLearner says that a launch from the LMS of the room's own course vouches for the student.
	IsLearner bool
}

// Join returns a student's seat, which it makes if they have none.
func (r *Room) Join(ctx context.Context, request Joining) (Pass, error) {
	token := cmp.Or(request.Token, rand.Text())
	return r.givePass(ctx, token, func() (*people.Person, error) {
		if seated := r.class.People().Find(token); seated != nil {
			return seated, r.class.CheckPresent(seated.Member)
		}
		if request.Refusal != nil {
			return nil, request.Refusal
		}
		if err := r.class.CheckLaunched(request.IsLearner); err != nil {
			return nil, err
		}
		p, err := r.class.AddStudent(token, time.Now())
		if err == nil {
			p.IsSimulated, p.IsLearner = request.IsSimulated, request.IsLearner
		}
		return r.saveNewcomer(p, err)
	})
}

func (r *Room) saveNewcomer(p *people.Person, err error) (*people.Person, error) {
	if err == nil {
		p.SavedAt, r.next.isUrgent = r.nextPosition(), true
	}
	return p, err
}

// givePass answers once the person that admit returns is on disk.
func (r *Room) givePass(ctx context.Context, token string, admit func() (*people.Person, error)) (Pass, error) {
	return r.ask(ctx, func(reply func(Pass, error)) {
		if refused := r.checkWritable(); refused != nil {
			reply(Pass{}, refused)
			return
		}
		p, err := admit()
		if err != nil {
			reply(Pass{}, err)
			return
		}
		r.whenSaved(p.SavedAt, func(notSaved *refusal.Error) {
			if notSaved != nil {
				reply(Pass{}, notSaved)
			} else {
				reply(Pass{Token: token, Alias: people.Alias(r.id, p.Member), Assistant: p.Assistant}, nil)
			}
		})
	})
}

// Authenticate returns the holder of a token.
func (r *Room) Authenticate(ctx context.Context, token string) (protocol.Member, error) {
	return r.ask(ctx, func(reply func(protocol.Member, error)) { reply(r.authenticate(token)) })
}

func (r *Room) authenticate(token string) (none protocol.Member, _ error) {
	p := r.class.People().Find(token)
	if p == nil {
		return none, refusal.New(refusal.Unauthorized, "room.unknownToken")
	}
	if err := r.checkPresent(p); err != nil {
		return none, err
	}
	p.MarkSeen()
	r.feed.meet(p.Member)
	return p.Member, nil
}

// checkPresent refuses someone whose token no longer works.
func (r *Room) checkPresent(p *people.Person) error {
	if revoked := r.checkStaff(p); revoked != nil {
		return revoked
	}
	return r.class.CheckPresent(p.Member)
}

// followAdmission closes the screens of those whom a stored update has shut out, and sends simulated students away.
func (r *Room) followAdmission(updates []*protocol.Update) {
	for _, update := range updates {
		if update.Class == nil {
			continue
		}
		wasOn := r.presence.isLearnersOnly
		r.presence.isLearnersOnly = update.Class.LearnersOnly && !update.Class.Ended
		if r.presence.isLearnersOnly && !wasOn {
			r.disconnectRefused()
			r.Update(func(s *Status) { s.Rehearsal = Rehearsal{} })
		}
	}
}

func (r *Room) disconnectRefused() {
	for number := range r.presence.screens {
		if p := r.class.People().Person(number); p != nil && r.checkPresent(p) != nil {
			r.disconnect([]int{number})
		}
	}
}
