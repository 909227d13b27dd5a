package assignment

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// The limits on what an assignment's rooms hold on disk.
const (
	// maxBytes is for all of them together.
	maxBytes = 1_000_000_000
	// fairBytes is what each may hold even when that is used up, so that a few students cannot stop the rest.
	fairBytes = maxBytes / protocol.MaxAssignmentStudents
)

// countBytesEvery spares the store, since a count reads every student's row.
const countBytesEvery = 20 * time.Second

var (
	errClosed  = refusal.New(refusal.Closed, "assignment.closed")
	errNoSpace = refusal.New(refusal.Full, "assignment.noSpace")
)

// Live is what a node knows of an assignment that students are working on. It is safe for concurrent use.
type Live struct {
	list    *List
	lesson  *demos.Lesson
	current atomic.Pointer[Assignment]
	bytes   atomic.Int64
	counted atomic.Pointer[time.Time]
	seats   seatQueue
}

// Open reads what an assignment's rooms share.
func (l *List) Open(ctx context.Context, a Assignment) (_ *Live, err error) {
	live := &Live{list: l}
	live.current.Store(&a)
	if live.lesson, err = l.Lesson(ctx, a); err != nil {
		return nil, err
	}
	return live, live.countBytes(ctx)
}

// Refresh takes in what has changed through any node. It returns ErrNotFound once the assignment has been deleted.
func (l *Live) Refresh(ctx context.Context) error {
	a, err := l.list.Get(ctx, l.current.Load().ID)
	if err != nil {
		return err
	}
	l.current.Store(&a)
	if time.Since(*l.counted.Load()) < countBytesEvery {
		return nil
	}
	return l.countBytes(ctx)
}

func (l *Live) countBytes(ctx context.Context) error {
	students, err := l.list.Students(ctx, l.current.Load().ID)
	if err != nil {
		return err
	}
	var total int64
	for _, each := range students {
		total += int64(each.Bytes)
	}
	l.bytes.Store(total)
	l.counted.Store(new(time.Now()))
	return nil
}

// Lesson returns nil for a practice lab.
func (l *Live) Lesson() *demos.Lesson { return l.lesson }

// Terms returns those that hold now.
func (l *Live) Terms() protocol.Terms { return l.current.Load().Terms(time.Now()) }

// CheckSpace refuses to let a student's room grow that holds so many bytes on disk.
func (l *Live) CheckSpace(bytes int) error {
	if l.bytes.Load() > maxBytes && bytes > fairBytes {
		return errNoSpace
	}
	return nil
}

// TakeSeat returns the number of a newcomer's seat. It goes by the assignment as the caller has just read it.
func (l *Live) TakeSeat(ctx context.Context, a Assignment) (int, error) {
	switch {
	case a.Terms(time.Now()).Closed:
		return 0, errClosed
	case l.bytes.Load() > maxBytes:
		return 0, errNoSpace
	}
	return l.seats.take(ctx, l.list, a)
}
