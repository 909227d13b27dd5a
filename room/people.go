package room

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"time"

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
	return base32.StdEncoding.EncodeToString(hashToken("projector " + teacherToken))[:26]
}

func newPerson(member Member, token string) *person {
	return &person{Member: member, TokenHash: hashToken(token), Joined: time.Now().UnixMilli()}
}

func (r *roster) add(role Role, token string) *person {
	p := newPerson(Member{Number: len(r.all) + 1, Role: role}, token)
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
func (s *state) recycle() (token string, added []*person) {
	r := s.roster
	for range r.all {
		r.recycled = (r.recycled + 1) % len(r.all)
		if absent := r.all[r.recycled]; absent.Role == Student && !absent.seen && len(absent.receipts) == 0 && !s.erased.holdsAuthor(absent.Number) {
			token = rand.Text()
			r.enter(newPerson(absent.Member, token))
			return token, []*person{r.all[r.recycled]}
		}
	}
	return "", nil
}

func (r *roster) addTeacher() (token string, added []*person) {
	token = rand.Text()
	return token, []*person{r.add(Teacher, token), r.add(Projector, ProjectorToken(token))}
}

func (r *roster) addStudent() (token string, added []*person) {
	token = rand.Text()
	return token, []*person{r.add(Student, token)}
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

// Pass is what a newcomer is given.
type Pass struct {
	Token string `json:"token"`
	Alias string `json:"alias,omitempty"`
}

// Join admits a new student.
func (r *Room) Join(ctx context.Context) (Pass, error) { return r.admit(ctx, Student) }

// AddTeacher makes another teacher's token. The caller must have checked the host key, or a teacher's token.
func (r *Room) AddTeacher(ctx context.Context) (Pass, error) { return r.admit(ctx, Teacher) }

func (r *Room) admit(ctx context.Context, role Role) (Pass, error) {
	return r.ask(ctx, func(reply func(Pass, error)) {
		if err := r.checkAdmission(role); err != nil {
			reply(Pass{}, err)
			return
		}
		add := r.roster.addStudent
		if role == Teacher {
			add = r.roster.addTeacher
		} else if len(r.roster.all)-len(r.erased.Authors) >= maxPeople {
			add = r.recycle
		}
		token, added := add()
		if added == nil {
			reply(Pass{}, refusal.New(refusal.Full, "This room is full: it holds at most %d people.", maxPeople))
			return
		}
		r.next.urgent = true
		r.fresh.People = append(r.fresh.People, added...)
		r.next.waiting = append(r.next.waiting, func(saved bool) {
			if saved {
				reply(Pass{Token: token, Alias: Alias(r.id, added[0].Member)}, nil)
			} else {
				reply(Pass{}, r.notSaving)
			}
		})
	})
}

func (r *Room) checkAdmission(role Role) error {
	switch {
	case r.roster.all[0].Role == Guest:
		return refusal.New(refusal.Forbidden, "This is a private lab, which nobody can join.")
	case role == Student && r.class.now.Ended:
		return errEnded
	case role == Student && r.class.now.Locked:
		return refusal.New(refusal.Locked, "The teacher has locked this room.")
	}
	return r.checkWritable()
}

// Authenticate returns the holder of a token.
func (r *Room) Authenticate(ctx context.Context, token string) (Member, error) {
	hash := hashToken(token)
	return r.ask(ctx, func(reply func(Member, error)) {
		switch p := r.roster.byToken[string(hash)]; {
		case p == nil:
			reply(Member{}, refusal.New(refusal.Unauthorized, "That token does not belong to this room."))
		case r.erased.holdsAuthor(p.Number):
			reply(Member{}, errRemoved)
		case p.Role != Student && p.Joined < r.staffSince.UnixMilli():
			reply(Member{}, refusal.New(refusal.Unauthorized, "The host key has been replaced since this link was made. Open the room again from the home page."))
		default:
			p.seen = true
			reply(p.Member, nil)
		}
	})
}
