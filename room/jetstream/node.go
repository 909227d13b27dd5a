package jetstream

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/sync/errgroup"
)

const (
	// heartbeatLife is how long a dead node's rooms wait. Safety never rests on it, but on the journal's fence.
	heartbeatLife = 3 * time.Second
	beatEvery     = time.Second
	// A heartbeat that ran out during an election is simply written again. After this long,
	// the node's rooms may well be running elsewhere, so their screens are let go.
	giveUpAfter = patience + 6*time.Second
	// leasesPerCheck are read again each second, in turn. That finds even a claim which a frozen node made very late.
	leasesPerCheck = 16

	// A node is asked on this subject, with its name added, whether it still holds a lease.
	holdsPrefix = "chalknet.holds."
	askWithin   = 500 * time.Millisecond
)

// node is this process as the others see it: one heartbeat in the bucket, for any number of leases.
type node struct {
	name string
	stop context.CancelFunc

	mu     sync.Mutex        // guards the fields below
	leases map[string]*lease // by address
	// returned is when the heartbeat last came back after running out. Any lease may have been taken before then.
	returned time.Time
}

// startNode returns once other nodes can ask about this one's leases.
func (s *Store) startNode() error {
	ctx, stop := context.WithCancel(context.Background())
	s.node = &node{name: rand.Text(), stop: stop, leases: map[string]*lease{}}
	_, err := s.conn.Subscribe(holdsPrefix+s.node.name, func(question *nats.Msg) {
		_ = question.Respond(strconv.AppendBool(nil, s.node.holds(string(question.Data)))) // if this is lost, the heartbeat decides
	})
	if err == nil {
		s.chores.Go(func() { s.keepBeating(ctx) })
		s.chores.Go(func() { s.node.keepChecking(ctx) })
	}
	return err
}

// isHeld asks the node that an address names. One that does not answer keeps its leases until its heartbeat runs out.
func (s *Store) isHeld(ctx context.Context, address string) (isHeld bool, _ error) {
	name, _, isLease := strings.Cut(address, ".")
	if !isLease {
		return false, nil // the log was last written by whoever made or copied the room
	}
	brief, cancel := context.WithTimeout(ctx, askWithin)
	defer cancel()
	if answer, err := s.conn.RequestWithContext(brief, holdsPrefix+name, []byte(address)); err == nil {
		return strconv.ParseBool(string(answer.Data))
	}
	err := s.retry(ctx, func(ctx context.Context) error {
		last, err := s.readLast(ctx, "KV_"+bucketName, "$KV."+bucketName+"."+name)
		isHeld = err == nil && len(last.Data) > 0
		return err
	})
	return isHeld, err
}

// keepBeating takes the heartbeat away when ctx ends, so that no node waits for it to run out.
func (s *Store) keepBeating(ctx context.Context) {
	for lastBeat, ticks := time.Now(), time.Tick(beatEvery); ctx.Err() == nil; {
		var asked time.Time
		err := s.retry(ctx, func(ctx context.Context) error {
			asked = time.Now()
			_, err := s.heartbeats.PutString(ctx, s.node.name, "alive")
			return err
		})
		switch silence := time.Since(lastBeat); {
		case err == nil:
			if lastBeat = asked; silence >= heartbeatLife {
				s.node.noteReturn()
			}
		case errors.Is(err, errUnreachable) && silence > giveUpAfter:
			for _, l := range s.node.claimed() {
				l.end(errUnreachable)
			}
		}
		select {
		case <-ticks:
		case <-ctx.Done():
		}
	}
	brief, cancel := context.WithTimeout(context.Background(), askWithin)
	defer cancel()
	_ = s.heartbeats.Delete(brief, s.node.name) // or else it runs out
}

func (n *node) keepChecking(ctx context.Context) {
	for ticks := time.Tick(beatEvery); ; {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
		var checks errgroup.Group
		checks.SetLimit(leasesPerCheck)
		for _, l := range n.dueForCheck() {
			checks.Go(func() error {
				l.check()
				return nil
			})
		}
		_ = checks.Wait() // none of them fails
	}
}

// dueForCheck returns the leases that have waited longest, and all that have not been checked since the heartbeat returned.
func (n *node) dueForCheck() []*lease {
	leases := n.claimed()
	n.mu.Lock()
	defer n.mu.Unlock()
	slices.SortFunc(leases, func(a, b *lease) int { return a.checked.Compare(b.checked) })
	due := min(leasesPerCheck, len(leases))
	for due < len(leases) && leases[due].checked.Before(n.returned) {
		due++
	}
	return leases[:due]
}

// claimed returns the leases that are in their rooms' logs, and have not ended.
func (n *node) claimed() []*lease {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Values(n.leases)), func(l *lease) bool { return l.checked.IsZero() || l.held.Err() != nil })
}

func (n *node) holds(address string) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.leases[address] != nil
}

func (n *node) add(l *lease) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.leases[l.address] = l
}

func (n *node) remove(l *lease) {
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.leases, l.address)
}

func (n *node) noteChecked(l *lease, at time.Time) {
	n.mu.Lock()
	defer n.mu.Unlock()
	l.checked = at
}

func (n *node) noteReturn() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.returned = time.Now()
}
