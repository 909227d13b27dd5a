package room

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"github.com/chalknet/chalknet/room/refusal"
)

// Pass is what a newcomer is given.
type Pass struct {
	Token string `json:"token"`
	Alias string `json:"alias,omitempty"`
}

// Joining is a request for a student's seat.
type Joining struct {
	// Token is a SeatToken. Without one, a new seat gets a random token.
	Token string
	// Refusal, if set, is the answer unless the token has a seat already.
	Refusal *refusal.Error
}

// Join returns a student's seat, which it makes if they have none.
func (r *Room) Join(ctx context.Context, request Joining) (Pass, error) {
	token := cmp.Or(request.Token, rand.Text())
	hash := hashToken(token)
	return r.ask(ctx, func(reply func(Pass, error)) {
		p := r.roster.byToken[string(hash)]
		switch {
		case r.checkWritable() != nil:
			reply(Pass{}, r.notSaving)
		case p != nil && r.erased.holdsAuthor(p.Number):
			reply(Pass{}, r.errRemoved(p.Member))
		case p != nil:
			r.givePass(token, p, reply)
		case request.Refusal != nil:
			reply(Pass{}, request.Refusal)
		default:
			if p, err := r.addStudent(token); err != nil {
				reply(Pass{}, err)
			} else {
				r.saveNewcomers(token, reply, p)
			}
		}
	})
}

func (r *Room) addStudent(token string) (*person, error) {
	if err := r.checkAdmission(Student); err != nil {
		return nil, err
	}
	if len(r.roster.all)-len(r.erased.Authors) < maxPeople {
		return r.roster.add(Student, token, time.Now()), nil
	}
	if recycled := r.recycle(token, time.Now()); recycled != nil {
		return recycled, nil
	}
	return nil, refusal.Newf(refusal.Full, "This room is full: it holds at most %d people.", maxPeople)
}

// AddTeacher makes another teacher's token. The caller must have checked the host key, or a teacher's token.
func (r *Room) AddTeacher(ctx context.Context) (Pass, error) {
	return r.ask(ctx, func(reply func(Pass, error)) {
		if err := r.checkAdmission(Teacher); err != nil {
			reply(Pass{}, err)
			return
		}
		// With a clock that has gone back, a new token would seem older than the host key.
		token, added := r.roster.addTeacher(time.UnixMilli(max(time.Now().UnixMilli(), r.staffSince.UnixMilli())))
		r.saveNewcomers(token, reply, added...)
	})
}

// saveNewcomers journals them, and then gives the first of them their pass.
func (r *Room) saveNewcomers(token string, reply func(Pass, error), added ...*person) {
	r.next.urgent = true
	r.fresh.People = append(r.fresh.People, added...)
	added[0].unsaved = r.next
	r.next.waiting = append(r.next.waiting, func(bool) { added[0].unsaved = nil })
	r.givePass(token, added[0], reply)
}

// givePass answers once the person is on disk.
func (r *Room) givePass(token string, p *person, reply func(Pass, error)) {
	give := func(saved bool) {
		if saved {
			reply(Pass{Token: token, Alias: Alias(r.id, p.Member)}, nil)
		} else {
			reply(Pass{}, r.notSaving)
		}
	}
	if p.unsaved == nil {
		give(true)
	} else {
		p.unsaved.waiting = append(p.unsaved.waiting, give)
	}
}

func (r *Room) checkAdmission(role Role) error {
	switch {
	case r.roster.all[0].Role == Guest:
		return refusal.Newf(refusal.Forbidden, "This is a private lab, which nobody can join.")
	case role == Student && r.class.now.Ended:
		return errEnded
	case role == Student && r.class.now.Locked:
		return refusal.Newf(refusal.Locked, "The teacher has locked this room.")
	}
	return r.checkWritable()
}
