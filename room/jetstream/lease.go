package jetstream

import (
	"context"
	"crypto/rand"
	"errors"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/registry"
)

const (
	// leaseLife is how long a dead node's rooms wait. Safety never rests on it, but on the journal's fence.
	leaseLife  = 3 * time.Second
	renewEvery = time.Second
	// A lease that ran out during an election is simply taken again. After this long,
	// the room may well be running elsewhere, so its screens are let go.
	giveUpAfter = patience + 6*time.Second
)

// lease is a key that holds its owner's address. A nil one is always held.
type lease struct {
	store   *Store
	id      uuid.UUID
	address string
	held    context.Context
	end     context.CancelCauseFunc

	confirmed atomic.Pointer[time.Time]
	turn      chan struct{} // guards revision, and can be waited for with a deadline
	revision  uint64
}

// Claim implements registry.Cluster.
func (s *Store) Claim(ctx context.Context, id uuid.UUID) (_ registry.Lease, holder string, err error) {
	l := &lease{store: s, id: id, address: rand.Text(), turn: make(chan struct{}, 1)}
	err = s.retry(ctx, func(ctx context.Context) (err error) {
		holder, err = l.take(ctx)
		return err
	})
	if err != nil || holder != l.address {
		return nil, holder, err
	}
	l.held, l.end = context.WithCancelCause(context.Background())
	s.chores.Go(l.keep)
	return l, holder, nil
}

// take takes or renews the lease if it can, and returns whose it is.
func (l *lease) take(ctx context.Context) (holder string, err error) {
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	for {
		asked := time.Now()
		revision, err := l.store.leases.Update(ctx, l.id.String(), []byte(l.address), l.revision)
		if err == nil {
			l.revision = revision
			l.confirmed.Store(&asked)
			return l.address, nil
		}
		if !isWrongSequence(err) {
			return "", err
		}
		last, readErr := l.store.readLast(ctx, "KV_"+bucketName, "$KV."+bucketName+"."+l.id.String())
		switch {
		case readErr != nil || last.Sequence == l.revision:
			return "", err
		case len(last.Data) > 0 && string(last.Data) != l.address:
			return string(last.Data), nil
		case len(last.Data) == 0 && l.held != nil:
			// Another node may have run the room meanwhile, and let it go again.
			if writer, err := l.lastWriter(ctx); err != nil || writer != l.address {
				return writer, err
			}
		}
		l.revision = last.Sequence // it ran out, was released, or was renewed by a try that timed out
	}
}

func (l *lease) lastWriter(ctx context.Context) (string, error) {
	last, err := l.store.readLast(ctx, streamName, logOf(l.id))
	if err != nil || last.Sequence == 0 {
		return "", err
	}
	now, err := standingOf(last)
	return now.Owner, err
}

// confirm makes sure that the lease was held no longer ago than within.
func (l *lease) confirm(ctx context.Context, within time.Duration) error {
	if l == nil || l.held.Err() == nil && time.Since(*l.confirmed.Load()) < within {
		return nil
	}
	return l.store.retry(ctx, func(ctx context.Context) error {
		if l.held.Err() != nil {
			return permanentError{room.ErrTakenOver}
		}
		holder, err := l.take(ctx)
		if err == nil && holder != l.address {
			l.end(room.ErrTakenOver)
			return permanentError{room.ErrTakenOver}
		}
		return err
	})
}

func (l *lease) keep() {
	for ticks := time.Tick(renewEvery); ; {
		select {
		case <-ticks:
		case <-l.held.Done():
			return
		}
		if err := l.confirm(l.held, 0); errors.Is(err, errUnreachable) && time.Since(*l.confirmed.Load()) > giveUpAfter {
			l.end(errUnreachable)
		}
	}
}

// bound returns a context that also ends with the lease.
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
	return &journal{store: l.store, id: l.id, owner: l.address, lease: l}
}

func (l *lease) Release() {
	if l.held.Err() != nil {
		return
	}
	l.end(nil)
	l.turn <- struct{}{}
	defer func() { <-l.turn }()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = l.store.leases.Delete(ctx, l.id.String(), jetstream.LastRevision(l.revision)) // or else it runs out
}
