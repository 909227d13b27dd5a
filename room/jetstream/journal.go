package jetstream

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/nats-io/nats.go"

	"github.com/chalknet/chalknet/room"
)

// A room's log holds its entries from the last checkpoint on, and an empty record for each
// claim. Before a checkpoint, the log's updates are copied to the room's pages, which stay.
func logOf(id uuid.UUID) string   { return stored + "log." + id.String() }
func pagesOf(id uuid.UUID) string { return stored + "pages." + id.String() }

// Every message in a log has this header, so the last one alone says how the room stands.
const standingHeader = "Chalknet-Standing"

type standing struct {
	Owner   string  `json:"owner"`
	Summary summary `json:"summary"`
}

type summary struct {
	Seq    uint64 `json:"seq"`
	Length int64  `json:"length"`
	Heads  int    `json:"heads"`
	Ended  bool   `json:"ended"`
	Scene  string `json:"scene"`
}

func (s standing) header() nats.Header {
	return nats.Header{standingHeader: {base64.StdEncoding.EncodeToString(room.Line(s))}}
}

func standingOf(last *nats.RawStreamMsg) (found standing, _ error) {
	text, err := base64.StdEncoding.DecodeString(last.Header.Get(standingHeader))
	if err == nil {
		err = json.Unmarshal(text, &found)
	}
	return found, err
}

// entryHead is the first line of an entry's record. Its updates follow, and then its private part.
type entryHead struct {
	Position    uint64        `json:"position"`
	Checkpoint  bool          `json:"checkpoint,omitempty"`
	UpdateBytes int           `json:"updateBytes"`
	Erased      room.Erasures `json:"erased,omitzero"` // in a checkpoint, all so far
}

// log is a room's entries from the last checkpoint on.
type log struct {
	entries []room.Entry
	erased  room.Erasures
}

func (s *Store) readLog(ctx context.Context, id uuid.UUID) (found log, _ error) {
	for each, err := range s.records(ctx, logOf(id)) {
		if err != nil {
			return found, err
		}
		if len(each.data) == 0 {
			continue
		}
		var head entryHead
		line, rest, _ := bytes.Cut(each.data, []byte("\n"))
		if err := json.Unmarshal(line, &head); err != nil || head.UpdateBytes > len(rest) {
			return found, fmt.Errorf("the log of room %s is damaged", id)
		}
		if head.Checkpoint {
			found.entries = nil
		}
		found.erased = found.erased.With(head.Erased)
		found.entries = append(found.entries, room.Entry{
			Position: head.Position, Checkpoint: head.Checkpoint, Updates: rest[:head.UpdateBytes], Private: rest[head.UpdateBytes:],
		})
	}
	for k, entry := range found.entries {
		if first := found.entries[0]; !first.Checkpoint || entry.Position != first.Position+uint64(k) {
			return found, fmt.Errorf("the log of room %s has a gap before entry %d", id, entry.Position)
		}
	}
	return found, nil
}

func (l log) updates() (lines []byte) {
	for _, entry := range l.entries {
		lines = append(lines, entry.Updates...)
	}
	return lines
}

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
	erased     room.Erasures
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
	if err == nil && len(found.entries) == 0 {
		err = room.ErrTakenOver
	}
	if err != nil {
		j.guard = nil
		return nil, err
	}
	j.position, j.erased, j.unpaged = found.entries[len(found.entries)-1].Position, found.erased, found.updates()
	return found.entries, nil
}

func (j *journal) claim(ctx context.Context) error {
	last, err := j.store.last(ctx, logOf(j.id))
	if err != nil {
		return err
	}
	if last.Sequence == 0 {
		return room.ErrTakenOver // by deletion
	}
	now, err := standingOf(last)
	if err != nil {
		return err
	}
	if j.hasClaimed && now.Owner != j.owner {
		return room.ErrTakenOver
	}
	// After the read, so that a node that was frozen meanwhile cannot claim on top of its successor.
	if err := j.lease.confirm(ctx, 0); err != nil {
		return err
	}
	j.guard, j.summary = &fence{logOf(j.id), last.Sequence}, now.Summary
	err = j.store.write(ctx, logOf(j.id), nil, j.guard, func(bool) nats.Header { return standing{j.owner, j.summary}.header() })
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
	err := j.lease.confirm(ctx, leaseLife)
	if err == nil {
		err = j.append(ctx, entry)
	}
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
		if err := j.store.addLesson(ctx, save.Lesson, j.guard); err != nil {
			return err
		}
	}
	head := entryHead{Position: entry.Position, Checkpoint: entry.Checkpoint, UpdateBytes: len(entry.Updates), Erased: entry.Erased}
	erased, before := j.erased.With(entry.Erased), j.guard.seq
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
	err := j.store.write(ctx, logOf(j.id), slices.Concat(room.Line(head), entry.Updates, entry.Private), j.guard, func(isLast bool) nats.Header {
		if isLast {
			return standing{j.owner, next}.header()
		}
		return standing{j.owner, j.summary}.header()
	})
	if err != nil {
		return err
	}
	j.position, j.summary, j.erased, j.unpaged = entry.Position, next, erased, append(j.unpaged, entry.Updates...)
	j.tidy(ctx, entry, before)
	return nil
}

// tidy removes what a stored entry has made needless. If that fails, it only takes up room.
func (j *journal) tidy(ctx context.Context, entry room.Entry, lastBefore uint64) {
	for k, save := range entry.Lessons {
		if !slices.ContainsFunc(entry.Lessons[k:], func(later room.LessonSave) bool { return later.ID == save.Replaces }) {
			_ = j.store.removeReplaced(ctx, save)
		}
	}
	if entry.Checkpoint && lastBefore > 0 {
		j.store.chores.Go(func() { // apart, since the room is waiting
			ctx, cancel := context.WithTimeout(context.Background(), time.Second)
			defer cancel()
			_ = j.store.purge(ctx, logOf(j.id), lastBefore+1)
		})
	}
}
