// Package people knows who is in a room: their seats and roles, the answers that their
// commands got, and which students and points have been removed.
package people

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/chalknet/chalknet/room/protocol"
)

// Person is someone who has a token.
type Person struct {
	protocol.Member
	TokenHash []byte `json:"tokenHash"`
	Joined    int64  `json:"joined"` // Unix milliseconds
	// IsSimulated is set for the students of a rehearsal, who say so when they join.
	IsSimulated bool `json:"simulated,omitempty"`
	// IsLearner is set for a student whom the LMS of the room's course launched.
	IsLearner bool `json:"learner,omitempty"`
	// Name is what the teacher calls an assistant.
	Name string `json:"name,omitempty"`
	// Era is the room's count of revocations when a console's or a projector's token was made.
	Era int `json:"era,omitempty"`
	// SavedAt is the position of the journal's entry that holds their joining, or 0 if it was read from there.
	SavedAt uint64 `json:"-"`

	receipts []*Receipt // oldest first
	limiter  *rate.Limiter
	seen     bool // their token has been used since the room was loaded
}

// Spend reports whether the person can afford so many commands just now, and counts them if so.
func (p *Person) Spend(now time.Time, commands int) bool {
	if p.Role == protocol.Teacher {
		return true
	}
	if p.limiter == nil {
		p.limiter = rate.NewLimiter(protocol.CommandsPerSecond, protocol.CommandBurst)
	}
	return p.limiter.AllowN(now, commands)
}

// Roster holds everyone who has a token. Looking tokens up by their hash means
// that the time taken says nothing about any of them. Its zero value is empty.
type Roster struct {
	all      []*Person // by number, from 1
	byToken  map[string]*Person
	seats    int
	recycled int          // the place in all that was last given away
	revoked  map[int]bool // by number
	unsaved  rosterRecord
}

type rosterRecord struct {
	People   []*Person  `json:"people,omitempty"`
	Receipts []*Receipt `json:"receipts,omitempty"`
	Revoked  []int      `json:"revoked,omitempty"`
}

// Len counts everyone who has ever joined.
func (r *Roster) Len() int { return len(r.all) }

// Person returns whoever has that number, or nil.
func (r *Roster) Person(number int) *Person {
	if number < 1 || number > len(r.all) {
		return nil
	}
	return r.all[number-1]
}

// Students yields them in the order of their numbers.
func (r *Roster) Students(yield func(*Person) bool) {
	for _, p := range r.all {
		if p.Role == protocol.Student && !yield(p) {
			return
		}
	}
}

// Find returns the holder of a token, or nil.
func (r *Roster) Find(token string) *Person { return r.byToken[string(hashToken(token))] }

// MarkSeen notes that a person has used their token, so that their place is never given away.
func (p *Person) MarkSeen() { p.seen = true }

// Add gives a token a new number, and a student a seat.
func (r *Roster) Add(role protocol.Role, token string, now time.Time) *Person {
	member := protocol.Member{Number: len(r.all) + 1, Role: role}
	if role == protocol.Student {
		member.Seat = r.seats + 1
	}
	return r.register(member, token, now)
}

// AddOwner adds the student whose own room this is, with their seat in its assignment.
func (r *Roster) AddOwner(role protocol.Role, seat int, token string, now time.Time) *Person {
	return r.register(protocol.Member{Number: len(r.all) + 1, Role: role, Seat: seat}, token, now)
}

// Recycle gives a newcomer the place of someone who joined and never came, so that a flood
// of joins cannot keep a real student out of a full room. It returns nil if there is none.
func (r *Roster) Recycle(token string, now time.Time, erased Erasures) *Person {
	for range r.all {
		r.recycled = (r.recycled + 1) % len(r.all)
		if p := r.all[r.recycled]; p.Role == protocol.Student && !p.seen && len(p.receipts) == 0 && !erased.HoldsAuthor(p.Number) {
			return r.register(p.Member, token, now)
		}
	}
	return nil
}

func (r *Roster) register(member protocol.Member, token string, now time.Time) *Person {
	p := &Person{Member: member, TokenHash: hashToken(token), Joined: now.UnixMilli()}
	r.put(p)
	r.unsaved.People = append(r.unsaved.People, p)
	return p
}

func (r *Roster) put(p *Person) {
	if r.byToken == nil {
		r.byToken = map[string]*Person{}
	}
	if before := r.Person(p.Number); before != nil {
		delete(r.byToken, string(before.TokenHash))
		r.all[p.Number-1] = p
	} else {
		r.all = append(r.all, p)
	}
	r.seats, r.byToken[string(p.TokenHash)] = max(r.seats, p.Seat), p
}

// Save returns the people and receipts that the journal lacks, or with whole all of them.
func (r *Roster) Save(whole bool) any {
	record := r.unsaved
	r.unsaved = rosterRecord{}
	if whole {
		record = rosterRecord{People: slices.Clone(r.all), Revoked: slices.Sorted(maps.Keys(r.revoked))}
		for _, p := range r.all {
			record.Receipts = append(record.Receipts, p.receipts...)
		}
	}
	if len(record.People)+len(record.Receipts)+len(record.Revoked) == 0 {
		return nil
	}
	return record
}

// Restore applies what Save returned.
func (r *Roster) Restore(data []byte) error {
	var record rosterRecord
	if err := json.Unmarshal(data, &record); err != nil {
		return err
	}
	for _, p := range record.People {
		r.put(p)
	}
	r.markRevoked(record.Revoked)
	for _, receipt := range record.Receipts {
		sender := r.Person(receipt.Sender)
		if sender == nil {
			return fmt.Errorf("a receipt names the unknown sender %d", receipt.Sender)
		}
		sender.keep(receipt)
	}
	return nil
}
