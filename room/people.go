package room

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"time"

	"github.com/google/uuid"
	"golang.org/x/time/rate"

	"github.com/chalknet/chalknet/room/refusal"
)

// Role says what a token may do.
type Role string

// The roles. A projector only watches, and a guest is the one person in a fork.
const (
	Teacher   Role = "teacher"
	Student   Role = "student"
	Guest     Role = "guest"
	Projector Role = "projector"
)

const maxPeople = 50_000

// Member is someone whose token has been checked.
type Member struct {
	Number int  `json:"number"` // also the author of a student's points
	Role   Role `json:"role"`
	// Seat counts students in the order that they joined, which deals the colours out evenly.
	Seat int `json:"seat,omitempty"`
}

type person struct {
	Member
	TokenHash []byte `json:"tokenHash"`
	Joined    int64  `json:"joined"` // Unix milliseconds

	receipts []*receipt // oldest first
	unsaved  *batch     // holds their joining, until that is on disk
	limiter  *rate.Limiter
	seen     bool // their token has been used since the room was loaded
}

// roster holds everyone who has a token. Looking tokens up by their hash means
// that the time taken says nothing about any of them.
type roster struct {
	all      []*person // by number, from 1
	byToken  map[string]*person
	seats    int
	recycled int // the place in all that was last given away
}

func newRoster() *roster { return &roster{byToken: map[string]*person{}} }

func hashToken(token string) []byte {
	hash := sha256.Sum256([]byte(token))
	return hash[:]
}

// ProjectorToken returns the watch-only token that goes with a teacher's. Only
// hashes are stored, so it is derived, one way, whenever the console needs it.
func ProjectorToken(teacherToken string) string {
	return deriveToken("projector " + teacherToken)
}

// SeatToken returns the token that a device has in a room, or would get there. So a
// device finds its seat under any of the room's codes, though no secret of its is stored.
func SeatToken(room uuid.UUID, device string) string {
	return deriveToken("seat " + room.String() + " " + device)
}

func deriveToken(secret string) string {
	return base32.StdEncoding.EncodeToString(hashToken(secret))[:26]
}

func newPerson(member Member, token string, now time.Time) *person {
	return &person{Member: member, TokenHash: hashToken(token), Joined: now.UnixMilli()}
}

func (r *roster) add(role Role, token string, now time.Time) *person {
	p := newPerson(Member{Number: len(r.all) + 1, Role: role}, token, now)
	if role == Student {
		p.Seat = r.seats + 1
	}
	r.enter(p)
	return p
}

func (r *roster) enter(p *person) {
	if p.Number <= len(r.all) {
		delete(r.byToken, string(r.all[p.Number-1].TokenHash))
		r.all[p.Number-1] = p
	} else {
		r.all = append(r.all, p)
	}
	r.seats, r.byToken[string(p.TokenHash)] = max(r.seats, p.Seat), p
}

// recycle gives a newcomer the place of someone who joined and never came, so that
// a flood of joins cannot keep a real student out of a full room.
func (s *state) recycle(token string, now time.Time) *person {
	r := s.roster
	for range r.all {
		r.recycled = (r.recycled + 1) % len(r.all)
		if absent := r.all[r.recycled]; absent.Role == Student && !absent.seen && len(absent.receipts) == 0 && !s.erased.holdsAuthor(absent.Number) {
			r.enter(newPerson(absent.Member, token, now))
			return r.all[r.recycled]
		}
	}
	return nil
}

func (r *roster) addTeacher(now time.Time) (token string, added []*person) {
	token = rand.Text()
	return token, []*person{r.add(Teacher, token, now), r.add(Projector, ProjectorToken(token), now)}
}

func (r *roster) restore(part private) error {
	for _, p := range part.People {
		r.enter(p)
	}
	for _, receipt := range part.Receipts {
		if receipt.Sender < 1 || receipt.Sender > len(r.all) {
			return fmt.Errorf("a receipt names the unknown sender %d", receipt.Sender)
		}
		r.all[receipt.Sender-1].remember(receipt)
	}
	return nil
}

// Authenticate returns the holder of a token.
func (r *Room) Authenticate(ctx context.Context, token string) (Member, error) {
	hash := hashToken(token)
	return r.ask(ctx, func(reply func(Member, error)) {
		switch p := r.roster.byToken[string(hash)]; {
		case p == nil:
			reply(Member{}, refusal.Newf(refusal.Unauthorized, "That token does not belong to this room."))
		case r.erased.holdsAuthor(p.Number):
			reply(Member{}, r.errRemoved(p.Member))
		case p.Role != Student && p.Joined < r.staffSince.UnixMilli():
			reply(Member{}, refusal.Newf(refusal.Unauthorized, "The host key has been replaced since this link was made. Open the room again from the home page."))
		default:
			p.seen = true
			r.feed.meet(p.Member)
			reply(p.Member, nil)
		}
	})
}
