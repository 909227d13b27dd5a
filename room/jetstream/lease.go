package jetstream

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/nats-io/nats.go"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/registry"
)

// lease is this node's claim in a room's log. It costs no write to keep, since it lasts as long as the node's heartbeat.
type lease struct {
	store   *Store
	id      uuid.UUID
	address string
	held    context.Context
	end     context.CancelCauseFunc
	// checked is when the log was last seen to name it, and zero until it has been claimed. The node's mu guards it.
	checked time.Time
}

// Claim implements registry.Cluster.
func (s *Store) Claim(ctx context.Context, id uuid.UUID) (_ registry.Lease, holder string, err error) {
	l := &lease{store: s, id: id, address: s.node.name + "." + rand.Text()}
	l.held, l.end = context.WithCancelCause(context.Background())
	s.node.add(l) // first, since another node may ask about it as soon as it is in the log
	for err = errConflict; errors.Is(err, errConflict); {
		holder, err = l.take(ctx)
	}
	if err != nil || holder != l.address {
		l.Release()
		return nil, holder, err
	}
	return l, holder, nil
}

// take claims the log unless a living node holds it, and returns whose it is.
func (l *lease) take(ctx context.Context) (holder string, _ error) {
	asked := time.Now()
	now, guard, err := l.store.standing(ctx, l.id)
	if err != nil {
		return "", err
	}
	if now.Owner != l.address {
		if isHeld, err := l.store.isHeld(ctx, now.Owner); err != nil || isHeld {
			return now.Owner, err
		}
	}
	now.Owner = l.address
	if err := l.store.write(ctx, logOf(l.id), nil, guard, func(bool) nats.Header { return now.header() }); err != nil {
		return "", err
	}
	l.store.node.noteChecked(l, asked)
	return l.address, nil
}

// Holder implements registry.Cluster.
func (s *Store) Holder(ctx context.Context, id uuid.UUID) (string, error) {
	now, _, err := s.standing(ctx, id)
	return now.Owner, err
}

// standing returns how a room's log stands, and the fence that keeps a write from following any later one.
func (s *Store) standing(ctx context.Context, id uuid.UUID) (standing, *fence, error) {
	last, err := s.last(ctx, logOf(id))
	if err != nil {
		return standing{}, nil, err
	}
	if last.Sequence == 0 {
		return standing{}, nil, registry.ErrDeleted
	}
	now, err := standingOf(last)
	return now, &fence{logOf(id), last.Sequence}, err
}

// check ends the lease if the room has been deleted, or claimed by another node. If the log cannot be read, it stays due for a check.
func (l *lease) check() {
	asked := time.Now()
	switch holder, err := l.store.Holder(l.held, l.id); {
	case holder == l.address:
		l.store.node.noteChecked(l, asked)
	case err == nil || errors.Is(err, registry.ErrDeleted):
		l.end(room.ErrTakenOver)
	}
}

// bound returns a context that also ends with the lease. A nil lease is always held.
func (l *lease) bound(ctx context.Context) (context.Context, func()) {
	if l == nil {
		return ctx, func() {}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(l.held, func() { cancel(errors.Join(room.ErrTakenOver, context.Cause(l.held))) })
	return ctx, func() {
		stop()
		cancel(nil)
	}
}

func (l *lease) Address() string       { return l.address }
func (l *lease) Held() context.Context { return l.held }

func (l *lease) Journal() room.Journal {
	return &journal{store: l.store, id: l.id, owner: l.address, lease: l, hasClaimed: true}
}

func (l *lease) Release() {
	l.end(nil)
	l.store.node.remove(l)
}
