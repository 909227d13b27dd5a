package assignment

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// Student is one row of an assignment's results. It is stored with the entries of their room.
type Student struct {
	Seat           int       `json:"seat"` // from 1, in the order of joining
	Alias          string    `json:"alias"`
	CompletionCode string    `json:"completionCode"`
	Joined         time.Time `json:"joined"`
	// Active is when the row was last written, which it is whenever their progress changes.
	Active time.Time `json:"active"`
	protocol.Progress

	RoomID   uuid.UUID `json:"roomId"`
	RoomCode string    `json:"roomCode"`
	Bytes    int       `json:"bytes"`
}

func (l *List) students(id uuid.UUID) document.Folder[Student] {
	return document.Folder[Student]{Store: l.store, Owner: id.String(), Kind: "student"}
}

// Row returns a student as their room's journal is to store them.
func (l *List) Row(id uuid.UUID, student Student) (document.Document, error) {
	return l.students(id).Encode(strconv.Itoa(student.Seat), student)
}

// Students returns everyone who has joined, in that order.
func (l *List) Students(ctx context.Context, id uuid.UUID) ([]Student, error) {
	all, err := l.students(id).All(ctx)
	return slices.SortedFunc(maps.Values(all), func(a, b Student) int { return cmp.Compare(a.Seat, b.Seat) }), err
}

// Student returns whoever has a seat.
func (l *List) Student(ctx context.Context, id uuid.UUID, seat int) (Student, error) {
	student, err := l.students(id).Get(ctx, strconv.Itoa(seat))
	if errors.Is(err, document.ErrNotFound) {
		err = refusal.New(refusal.NotFound, "assignment.noStudent")
	}
	return student, err
}

// RemoveStudent takes a student's row away once their room is gone, and lets another join in their place.
func (l *List) RemoveStudent(ctx context.Context, id uuid.UUID, seat int) error {
	var wasThere bool
	err := l.students(id).Update(ctx, strconv.Itoa(seat), func(student *Student) (*Student, error) {
		wasThere = student != nil
		return nil, nil
	})
	if err != nil || !wasThere {
		return err
	}
	return l.freeSeat(ctx, id)
}
