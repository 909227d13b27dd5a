package registry

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/relay"
)

// Cluster is a Store that several nodes share. It decides which of them runs each room, and connects the others to it.
type Cluster interface {
	Store
	// Claim returns a lease on a room, or else the address of the node that holds one.
	Claim(ctx context.Context, id uuid.UUID) (lease Lease, holder string, err error)
	// Holder returns the address that last had a room's lease, whether or not it still has.
	Holder(ctx context.Context, id uuid.UUID) (address string, err error)
	// Listen calls accept for each node that dials the address, one at a time, until stop is called.
	Listen(address string, accept func(io.ReadWriteCloser)) (stop func(), err error)
	// Dial returns ErrNotFound if nobody listens. Reads fail if anything is lost, or the other end falls silent.
	Dial(ctx context.Context, address string) (io.ReadWriteCloser, error)
	// AnnounceEdit tells every node of an edit of a lesson, and does not wait for them.
	AnnounceEdit(edit library.Edit)
	// WatchEdits calls follow for each edit that is announced, and with the zero Edit when some may have been missed.
	WatchEdits(follow func(library.Edit)) (stop func(), err error)
}

// Lease is the right to run a room. It lasts until it is released, unless its node falls silent.
type Lease interface {
	Address() string
	Journal() room.Journal
	// Held ends, with the cause, when the lease is lost or released.
	Held() context.Context
	Release()
}

const (
	// Longer than a dead node keeps its leases, so that whoever asks for a dead node's room waits and is then served.
	waitForOwner = 8 * time.Second
	redialAfter  = 100 * time.Millisecond
)

var errNoOwner = refusal.New(refusal.Unavailable, "server.noOwner")

// claimOrFollow runs the room here, unless another node does.
func (g *Registry) claimOrFollow(ctx context.Context, id uuid.UUID) (Room, error) {
	for deadline := time.Now().Add(waitForOwner); time.Now().Before(deadline); {
		lease, holder, err := g.cluster.Claim(ctx, id)
		if err != nil {
			return nil, err
		}
		if lease != nil {
			return g.runLeased(ctx, id, lease)
		}
		if follower, err := g.follow(ctx, holder); err == nil {
			return follower, nil
		}
		select {
		case <-time.After(redialAfter):
		case <-g.closing.Done():
			return nil, errClosed
		}
	}
	return nil, errNoOwner
}

func (g *Registry) runLeased(ctx context.Context, id uuid.UUID, lease Lease) (Room, error) {
	var r *room.Room
	defer func() { // also after a panic, or no node could ever have the room
		if r == nil {
			lease.Release()
		}
	}()
	r, err := g.run(ctx, id, lease.Journal())
	if err != nil {
		return nil, err
	}
	g.log.Info("this node now runs a room", "room", id)
	context.AfterFunc(lease.Held(), func() { r.CloseFor(refusal.From(context.Cause(lease.Held()))) })
	running, err := g.share(r, lease.Address(), lease.Release)
	if err != nil {
		return nil, err
	}
	if err := g.rereadListing(ctx, running); err != nil {
		running.Close()
		return nil, err
	}
	return running, nil
}

func (g *Registry) follow(ctx context.Context, address string) (*relay.Follower, error) {
	conn, err := g.cluster.Dial(ctx, address)
	if err != nil {
		return nil, err
	}
	return relay.Follow(ctx, conn, g.log)
}

// followFork tries more than once, since news of a new fork takes a moment to cross the cluster.
func (g *Registry) followFork(ctx context.Context, id uuid.UUID) (Room, error) {
	for range 3 {
		follower, err := g.follow(ctx, id.String())
		if err == nil {
			return follower, nil
		}
		if !errors.Is(err, ErrNotFound) {
			return nil, errNoOwner
		}
		time.Sleep(redialAfter)
	}
	return nil, errForkGone
}

// closerElsewhere returns what stops a room on the node that runs it now, and can be called after its log has gone.
// A node that cannot be reached is fenced by its journal.
func (g *Registry) closerElsewhere(ctx context.Context, id uuid.UUID) (closeRoom func()) {
	if g.cluster == nil {
		return func() {}
	}
	holder, err := g.cluster.Holder(ctx, id)
	return func() {
		if err != nil {
			return
		}
		if follower, err := g.follow(ctx, holder); err == nil {
			follower.CloseRoom(ctx)
			follower.Close()
		}
	}
}

// shared is a room that other nodes may follow.
type shared struct {
	*room.Room
	followers atomic.Int64
	released  chan struct{}
}

// share calls release once the room has stopped, and its followers have been sent its last answers.
func (g *Registry) share(r *room.Room, address string, release func()) (Room, error) {
	s := &shared{Room: r, released: make(chan struct{})}
	var serving sync.WaitGroup
	stop, err := g.cluster.Listen(address, func(conn io.ReadWriteCloser) {
		serving.Go(func() {
			s.followers.Add(1)
			defer s.followers.Add(-1)
			relay.Serve(r, conn, g.log)
		})
	})
	if err != nil {
		r.Close()
		release()
		return nil, err
	}
	go func() {
		defer close(s.released)
		<-r.Stopped()
		stop()
		serving.Wait()
		release()
	}()
	return s, nil
}

func (s *shared) IsBusy() bool { return s.Room.IsBusy() || s.followers.Load() > 0 }

func (s *shared) Close() {
	s.Room.Close()
	<-s.released
}
