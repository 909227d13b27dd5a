package assignment

import (
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/document"
)

const trialName = "teacher"

// trials holds the code of the room in which the teacher is trying an assignment.
func (l *List) trials(id uuid.UUID) document.Folder[string] {
	return document.Folder[string]{Store: l.store, Owner: id.String(), Kind: "trial"}
}

func (l *List) trialCode(ctx context.Context, id uuid.UUID) (string, error) {
	code, err := l.trials(id).Get(ctx, trialName)
	if errors.Is(err, document.ErrNotFound) {
		return "", nil
	}
	return code, err
}

// SetTrial leaves a room out of the results and out of the limit on students, as the teacher's own.
// It returns the seat of the trial before, which the caller must remove, or 0.
func (l *List) SetTrial(ctx context.Context, id uuid.UUID, roomCode string) (earlierSeat int, _ error) {
	var earlier *string
	err := l.trials(id).Update(ctx, trialName, func(code *string) (*string, error) {
		earlier = code
		return &roomCode, nil
	})
	if err != nil {
		return 0, err
	}
	if earlier == nil {
		return 0, l.freeSeat(ctx, id) // each later trial gets the place of the one that it replaces
	}
	students, err := l.Students(ctx, id)
	if k := slices.IndexFunc(students, func(s Student) bool { return s.RoomCode == *earlier }); k >= 0 {
		return students[k].Seat, err
	}
	return 0, err
}
