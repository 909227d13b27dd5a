package score

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/document"
)

const (
	renewLeaseEvery = 2 * time.Second
	// leaseLife is how long another node must see a lease unrenewed before it takes over. It goes by its own clock alone.
	leaseLife = 8 * time.Second
)

var errLeased = errors.New("another node is sending this course's scores")

// lease makes one node a course's sender. It only spares the LMS: the ledger keeps two senders from doing harm.
type lease struct {
	Holder   string `json:"holder"`
	Renewals int    `json:"renewals"`
}

// sighting is another node's lease, and when this node first saw it so.
type sighting struct {
	lease
	since time.Time
}

// whileLeased runs send as the course's one sender, or returns errLeased. It first stores the work's standing, for whoever has to take over.
// Calling renew proves that the lease is still held.
func (q *Queue) whileLeased(ctx context.Context, courseID string, work uuid.UUID, before standing, send func(ctx context.Context, renew func() error) error) error {
	holder := rand.Text()
	err := q.editOwed(ctx, courseID, func(o *owed) error {
		if q.isAlive(courseID, o.Lease) {
			return errLeased
		}
		o.Lease, o.Works[work] = lease{Holder: holder}, before
		return nil
	})
	if err != nil {
		return err
	}
	editLease := func(ctx context.Context, change func(*lease)) error {
		return q.editOwed(ctx, courseID, func(o *owed) error {
			if o.Lease.Holder != holder {
				return errLeased
			}
			change(&o.Lease)
			return nil
		})
	}
	held, end := context.WithCancelCause(ctx)
	renew := func() error { return editLease(held, func(l *lease) { l.Renewals++ }) }
	renewing := make(chan struct{})
	go func() {
		defer close(renewing)
		for q.rooms.IsCluster() && pause(held, renewLeaseEvery) {
			if err := renew(); err != nil {
				end(err)
			}
		}
	}()
	defer func() {
		end(nil)
		<-renewing
		brief, cancel := context.WithTimeout(context.WithoutCancel(ctx), renewLeaseEvery)
		defer cancel()
		_ = editLease(brief, func(l *lease) { *l = lease{} }) // one that is not given back lapses
	}()
	err = send(held, renew)
	return cmp.Or(context.Cause(held), err)
}

// checkLease spares a node the reading of a whole sheet while another is sending.
func (q *Queue) checkLease(ctx context.Context, courseID string) error {
	o, err := q.owing().Get(ctx, courseID)
	if err == nil && q.isAlive(courseID, o.Lease) {
		return errLeased
	} else if errors.Is(err, document.ErrNotFound) {
		return nil
	}
	return err
}

// isAlive reports whether a lease must be respected. On a single server, any that a pass finds was left by a crash.
func (q *Queue) isAlive(courseID string, found lease) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if found == (lease{}) || !q.rooms.IsCluster() {
		delete(q.leases, courseID)
		return false
	}
	if q.leases[courseID].lease != found {
		q.leases[courseID] = sighting{found, q.now()}
	}
	return q.now().Sub(q.leases[courseID].since) < leaseLife
}
