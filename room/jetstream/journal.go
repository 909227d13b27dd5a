package jetstream

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/nats-io/nats.go"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/registry"
)

// journal claims a room when it is first used, and ends when another does. It takes one call at a time.
type journal struct {
	store *Store
	id    uuid.UUID
	owner string
	lease *lease // nil if the caller knows that it is alone

	hasClaimed bool
	guard      *fence // nil until it has loaded, and after a failure
	summary    summary
	position   uint64
	endedSeq   uint64
	erased     people.Erasures
	unpaged    []byte // the log's updates
}

// Journal implements registry.Store.
func (s *Store) Journal(id uuid.UUID) room.Journal {
	return &journal{store: s, id: id, owner: rand.Text()}
}

// Load claims the log first. That fences the last owner, and any append of this one's that timed out.
func (j *journal) Load(ctx context.Context) ([]room.Entry, error) {
	ctx, cancel := j.lease.bound(ctx)
	defer cancel()
	err := errConflict
	for errors.Is(err, errConflict) {
		err = j.claim(ctx)
	}
	var found log
	if err == nil {
		found, err = j.store.readLog(ctx, j.id)
	}
	if err == nil && (len(found.entries) == 0 || found.entries[len(found.entries)-1].Position != j.position) {
		err = room.ErrTakenOver
	}
	if err != nil {
		j.guard = nil
		return nil, err
	}
	j.erased, j.unpaged = found.erased, found.updates()
	return found.entries, nil
}

func (j *journal) claim(ctx context.Context) error {
	now, guard, err := j.store.standing(ctx, j.id)
	if errors.Is(err, registry.ErrDeleted) || err == nil && j.hasClaimed && now.Owner != j.owner {
		return room.ErrTakenOver
	} else if err != nil {
		return err
	}
	j.guard, j.position, j.summary, j.endedSeq = guard, now.Position, now.Summary, now.EndedSeq
	now.Owner = j.owner
	err = j.store.write(ctx, logOf(j.id), nil, j.guard, func(bool) nats.Header { return now.header() })
	// A full store has no room for a new claim, and the room must still learn what it holds, to refuse the rest. The log is
	// this owner's already. If a late append does arrive, the next one meets a conflict, and the room is opened afresh.
	if j.hasClaimed && errors.Is(err, errFull) {
		return nil
	}
	j.hasClaimed = j.hasClaimed || err == nil
	return err
}

func (j *journal) Append(ctx context.Context, entry room.Entry) error {
	if j.guard == nil {
		if _, err := j.Load(ctx); err != nil {
			return err
		}
	}
	if entry.Position != j.position+1 {
		return fmt.Errorf("position %d is not the journal's next", entry.Position)
	}
	ctx, cancel := j.lease.bound(ctx)
	defer cancel()
	err := j.append(ctx, entry)
	if err != nil {
		j.guard = nil
	}
	if errors.Is(err, errConflict) {
		return room.ErrTakenOver
	}
	return err
}

func (j *journal) append(ctx context.Context, entry room.Entry) error {
	// What must not be missing once the entry counts goes first. It does no harm if the entry fails.
	for _, save := range entry.Lessons {
		if err := j.saveLesson(ctx, entry.OtherOwners, save); err != nil {
			return err
		}
	}
	if err := j.store.addUse(ctx, newUseOf(library.RoomUser(j.id)), use{Names: entry.Pictures}, j.guard); err != nil {
		return err
	}
	for _, each := range entry.Documents {
		if err := j.store.putDocument(ctx, each, j.guard); err != nil {
			return err
		}
	}
	head := entryHead{Position: entry.Position, Checkpoint: entry.Checkpoint, UpdateBytes: len(entry.Updates), Erased: entry.Erased}
	erased, before := j.erased.With(entry.Erased), j.guard.seq
	if entry.DropsUpdates {
		j.unpaged = nil
	}
	if entry.Checkpoint && len(j.unpaged) > 0 {
		if err := j.store.write(ctx, pagesOf(j.id), j.unpaged, j.guard, nil); err != nil {
			return err
		}
		j.unpaged = nil
	}
	if entry.Checkpoint {
		head.Erased = erased
	}
	next := summary(entry.Summary)
	next.Length, next.Heads, next.Scene = max(next.Length, j.summary.Length), max(next.Heads, j.summary.Heads), cmp.Or(j.summary.Scene, next.Scene)
	next.IsVersion2 = next.IsVersion2 || j.summary.IsVersion2
	endedSeq := j.endedSeq
	if j.summary.Ended && !next.Ended {
		endedSeq = j.summary.Seq
	}
	err := j.store.write(ctx, logOf(j.id), slices.Concat(protocol.Line(head), entry.Updates, entry.Private), j.guard, func(isLast bool) nats.Header {
		if isLast {
			return standing{j.owner, entry.Position, next, endedSeq}.header()
		}
		return standing{j.owner, j.position, j.summary, j.endedSeq}.header()
	})
	if err != nil {
		return err
	}
	j.position, j.summary, j.endedSeq, j.erased, j.unpaged = entry.Position, next, endedSeq, erased, append(j.unpaged, entry.Updates...)
	j.tidy(entry, before)
	return nil
}

// tidy removes what a stored entry has made needless. If that fails, it only takes up room.
func (j *journal) tidy(entry room.Entry, lastBefore uint64) {
	if entry.Checkpoint && lastBefore > 0 {
		j.store.chores.Go(func() { // apart, since the room is waiting
			ctx, cancel := context.WithTimeout(context.Background(), time.Second)
			defer cancel()
			_ = j.store.purge(ctx, logOf(j.id), lastBefore+1)
		})
	}
}
