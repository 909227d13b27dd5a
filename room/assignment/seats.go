package assignment

import (
	"cmp"
	"context"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/refusal"
)

// seatCount is shared by every node. A seat's number is never given twice, so neither is an alias.
type seatCount struct {
	Given int `json:"given"`
	Freed int `json:"freed,omitempty"`
}

func (l *List) changeSeats(ctx context.Context, id uuid.UUID, change func(*seatCount) error) error {
	return document.Folder[seatCount]{Store: l.store, Owner: id.String(), Kind: "seats"}.Update(ctx, "count", func(count *seatCount) (*seatCount, error) {
		count = cmp.Or(count, &seatCount{})
		return count, change(count)
	})
}

// CancelSeat gives back a seat whose room could not be made, though its row may have been stored.
func (l *List) CancelSeat(ctx context.Context, id uuid.UUID, seat int) error {
	if err := l.students(id).Delete(ctx, strconv.Itoa(seat)); err != nil {
		return err
	}
	return l.freeSeat(ctx, id)
}

// freeSeat lets one more student join.
func (l *List) freeSeat(ctx context.Context, id uuid.UUID) error {
	return l.changeSeats(ctx, id, func(count *seatCount) error {
		count.Freed++
		return nil
	})
}

// seatQueue gives out one assignment's seats on one node. All who wait share one write, since a
// whole class may follow the link at once. Its zero value is ready, and it is safe for concurrent use.
type seatQueue struct {
	waiting atomic.Int64

	mu sync.Mutex // guards the fields below
	// The seats after taken and up to reserved are for those who are waiting.
	taken, reserved int
}

// take returns the number of a new seat, unless the assignment is full.
func (q *seatQueue) take(ctx context.Context, list *List, a Assignment) (int, error) {
	q.waiting.Add(1)
	q.mu.Lock()
	defer q.mu.Unlock()
	defer q.waiting.Add(-1)
	if q.taken == q.reserved {
		var before, after int
		err := list.changeSeats(context.WithoutCancel(ctx), a.ID, func(count *seatCount) error {
			free := a.MaxStudents - count.Given + count.Freed
			if free <= 0 {
				return refusal.New(refusal.Full, "assignment.full", "most", a.MaxStudents)
			}
			before, after = count.Given, count.Given+min(int(q.waiting.Load()), free)
			count.Given = after
			return nil
		})
		if err != nil {
			return 0, err
		}
		q.taken, q.reserved = before, after
	}
	q.taken++
	return q.taken, nil
}
