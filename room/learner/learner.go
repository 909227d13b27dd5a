// Package learner keeps the students whom an LMS has launched, so that each has one seat on every device and can be scored.
// It holds the platform's opaque id for each, and no name or address.
package learner

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/seal"
)

// Learner is one student in one course. Their document is deleted with the course.
type Learner struct {
	ID     string `json:"id"`
	Course string `json:"course"`
	// Subject is the platform's opaque id for them.
	Subject string `json:"subject"`
	// Secret stands in for a device's. No answer holds it.
	Secret string `json:"secret"`
	// Seats holds the number of their seat in each assignment that they have started.
	Seats map[uuid.UUID]int `json:"seats,omitempty"`
	// Rooms holds their completion code in each room that they have joined. A report lists that code once they have taken part.
	Rooms map[uuid.UUID]string `json:"rooms,omitempty"`
}

// List is every course's learners. It is safe for concurrent use.
type List struct {
	store document.Store
	seals *seal.Box
}

// NewList returns the learners in a store.
func NewList(store document.Store, seals *seal.Box) *List { return &List{store, seals} }

// IDFor returns the id of the learner whom a platform calls by a subject, which itself may be any text.
func IDFor(subject string) string {
	hash := sha256.Sum256([]byte("learner " + subject))
	return hex.EncodeToString(hash[:12])
}

func (l *List) of(course string) document.Folder[Learner] {
	return document.Folder[Learner]{Store: l.store, Owner: course, Kind: "learner"}
}

// All returns a course's learners by id.
func (l *List) All(ctx context.Context, course string) (map[string]Learner, error) {
	return l.of(course).All(ctx)
}

// Get returns ErrUnknown if the course has no such learner.
func (l *List) Get(ctx context.Context, course, id string) (Learner, error) {
	found, err := l.of(course).Get(ctx, id)
	if errors.Is(err, document.ErrNotFound) {
		err = ErrUnknown
	}
	return found, err
}

// Ensure returns a course's learner, whom it adds at their first launch.
func (l *List) Ensure(ctx context.Context, course, subject string) (stored Learner, _ error) {
	id := IDFor(subject)
	err := l.of(course).Update(ctx, id, func(found *Learner) (*Learner, error) {
		if found == nil {
			found = &Learner{ID: id, Course: course, Subject: subject, Secret: rand.Text()}
		}
		stored = *found
		return found, nil
	})
	return stored, err
}

// NoteSeat records a learner's seat in an assignment.
func (l *List) NoteSeat(ctx context.Context, who Learner, assignment uuid.UUID, seat int) error {
	// Someone whose work was removed starts again in a later seat, which a slow request must not undo.
	return l.edit(ctx, who, func(found *Learner) { found.Seats[assignment] = max(found.Seats[assignment], seat) })
}

// NoteRoom records that a learner has a seat in a room.
func (l *List) NoteRoom(ctx context.Context, who Learner, room uuid.UUID) error {
	code := people.CompletionCodeOf(people.SeatToken(room, who.Secret))
	if who.Rooms[room] == code {
		return nil
	}
	return l.edit(ctx, who, func(found *Learner) { found.Rooms[room] = code })
}

func (l *List) edit(ctx context.Context, who Learner, change func(*Learner)) error {
	return l.of(who.Course).Update(ctx, who.ID, func(found *Learner) (*Learner, error) {
		if found == nil {
			return nil, ErrUnknown
		}
		if found.Seats == nil {
			found.Seats = map[uuid.UUID]int{}
		}
		if found.Rooms == nil {
			found.Rooms = map[uuid.UUID]string{}
		}
		change(found)
		return found, nil
	})
}
