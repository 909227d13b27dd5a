package score

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/document"
)

// owed is stored only for a course that has something outstanding, so one read tells any node all that there is to do.
type owed struct {
	Works map[uuid.UUID]standing `json:"works,omitempty"`
	Lease lease                  `json:"lease,omitzero"`
}

// standing is how a piece of work stood after its last pass.
type standing struct {
	Due     time.Time `json:"due"`
	Waiting int       `json:"waiting,omitempty"`
	Refused int       `json:"refused,omitempty"`
}

func (q *Queue) owing() document.Folder[owed] {
	return document.Folder[owed]{Store: q.store, Owner: document.Server, Kind: "scores-owed"}
}

func (q *Queue) editOwed(ctx context.Context, courseID string, change func(*owed) error) error {
	return q.owing().Update(ctx, courseID, func(o *owed) (*owed, error) {
		if o = cmp.Or(o, &owed{}); o.Works == nil {
			o.Works = map[uuid.UUID]standing{}
		}
		if err := change(o); err != nil || len(o.Works) == 0 && o.Lease == (lease{}) {
			return nil, err
		}
		return o, nil
	})
}

func (q *Queue) noteStanding(ctx context.Context, courseID string, work uuid.UUID, now standing) error {
	return q.editOwed(ctx, courseID, func(o *owed) error {
		if !q.isAlive(courseID, o.Lease) {
			o.Lease = lease{}
		}
		if o.Works[work] = now; now.Due.IsZero() {
			delete(o.Works, work)
		}
		return nil
	})
}

// adoptOwed books what is overdue, whichever node left it. At a start it books all that is outstanding.
func (q *Queue) adoptOwed(ctx context.Context, isStart bool) error {
	all, err := q.owing().All(ctx)
	for courseID, o := range all {
		for work, last := range o.Works {
			if isStart || q.now().Sub(last.Due) > renewLeaseEvery {
				q.schedule(courseID, work, appointment{q.now(), isStart})
			}
		}
	}
	return err
}

// Outstanding counts the scores of every course that the LMS lacks, as they stood after their last passes.
func (q *Queue) Outstanding(ctx context.Context) (waiting, refused int, _ error) {
	all, err := q.owing().All(ctx)
	for courseID, o := range all {
		for work, each := range o.Works {
			if _, _, err := q.find(ctx, courseID, work); !errors.Is(err, errNoWork) { // what has been deleted stays listed until it is next due
				waiting, refused = waiting+each.Waiting, refused+each.Refused
			}
		}
	}
	return waiting, refused, err
}

// Tries counts the scores that this node has posted since it started, by how that went.
func (q *Queue) Tries() (accepted, refused, failed int64) {
	return q.accepted.Load(), q.refused.Load(), q.failed.Load()
}
