package jetstream

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/registry"
)

// The kinds of value. A code and a replay key each hold the id of a room record.
const (
	roomRecordKind = "card"
	codeKind       = "code"
	replayKind     = "replay"
)

// roomRecord is what is stored of a room or an uploaded recording, beside its log and pages.
type roomRecord struct {
	ID         uuid.UUID `json:"id"`
	Stored     time.Time `json:"stored"`
	Created    int64     `json:"created"` // Unix milliseconds, as is StaffSince
	StaffSince int64     `json:"staffSince,omitempty"`
	StaffEra   int       `json:"staffEra,omitempty"`
	Codes      []string  `json:"codes,omitempty"` // the present one last
	JoinKey    string    `json:"joinKey,omitempty"`
	ReplayKey  string    `json:"replayKey,omitempty"`
	Title      string    `json:"title"`
	CutShort   bool      `json:"cutShort,omitempty"`
	Summary    summary   `json:"summary,omitzero"`   // of an upload; a room's is in its log
	EndedSeq   uint64    `json:"endedSeq,omitempty"` // likewise
	Assignment uuid.UUID `json:"assignment,omitzero"`
	account.Ownership
	// Unfinished means half made or half deleted. Nobody sees it, and a later start removes it.
	Unfinished bool `json:"unfinished,omitempty"`
}

func roomRecordSubject(id uuid.UUID) string { return stored + roomRecordKind + "." + id.String() }

// Create implements registry.Store.
func (s *Store) Create(ctx context.Context, l registry.Listing, first room.Entry) error {
	if err := s.reserveCode(ctx, l.ID, l.Code); err != nil {
		return err
	}
	return s.add(ctx, roomRecord{ID: l.ID, Codes: []string{l.Code}, JoinKey: l.JoinKey, Assignment: l.Assignment, Ownership: l.Ownership}, func() (registry.Listing, error) {
		begun := &journal{store: s, id: l.ID, owner: rand.Text(), guard: &fence{subject: logOf(l.ID)}}
		return l, begun.Append(ctx, first)
	})
}

// add shows a room record only once fill has stored all that belongs to it.
func (s *Store) add(ctx context.Context, c roomRecord, fill func() (registry.Listing, error)) error {
	c.Stored, c.Unfinished = time.Now(), true
	if err := s.put(ctx, roomRecordSubject(c.ID), c, nil); err != nil {
		return err
	}
	l, err := fill()
	if err == nil {
		err = s.pointReplayKey(ctx, c.ID, l.ReplayKey)
	}
	if err != nil {
		return errors.Join(err, s.Delete(ctx, c.ID))
	}
	c.Created, c.ReplayKey, c.Title, c.CutShort = l.Created.UnixMilli(), l.ReplayKey, l.Title, l.CutShort
	c.Summary, c.EndedSeq, c.Ownership, c.Unfinished = summary(l.Summary), l.EndedSeq, l.Ownership, false
	return s.put(ctx, roomRecordSubject(c.ID), c, nil)
}

func (s *Store) reserveCode(ctx context.Context, id uuid.UUID, code string) error {
	subject := subjectOfText(codeKind, code)
	err := s.put(ctx, subject, id, &fence{subject: subject})
	if errors.Is(err, errConflict) {
		return registry.ErrCodeTaken
	}
	return err
}

func (s *Store) pointReplayKey(ctx context.Context, id uuid.UUID, key string) error {
	if key == "" {
		return nil
	}
	return s.put(ctx, subjectOfText(replayKind, key), id, nil)
}

// edit changes a room record, if there is one, and returns it as it was.
func (s *Store) edit(ctx context.Context, id uuid.UUID, change func(*roomRecord)) (roomRecord, error) {
	for {
		before, guard, err := s.get[roomRecord](ctx, roomRecordSubject(id))
		if errors.Is(err, registry.ErrNotFound) {
			return before, nil
		}
		if after := before; err == nil {
			change(&after)
			err = s.put(ctx, roomRecordSubject(id), after, guard)
		}
		if !errors.Is(err, errConflict) {
			return before, err
		}
	}
}

func (j *journal) SetJoinCodes(ctx context.Context, codes room.JoinCodes) error {
	err := j.store.reserveCode(ctx, j.id, codes.Code)
	if err == nil {
		_, err = j.store.edit(ctx, j.id, func(c *roomRecord) { c.Codes, c.JoinKey = append(c.Codes, codes.Code), codes.JoinKey })
	}
	return err
}

// SetOwnership implements registry.Store.
func (s *Store) SetOwnership(ctx context.Context, id uuid.UUID, ownership account.Ownership) error {
	_, err := s.edit(ctx, id, func(c *roomRecord) { c.Ownership = ownership })
	return err
}

// NextStaffEra implements registry.Store.
func (s *Store) NextStaffEra(ctx context.Context, id uuid.UUID) (era int, _ error) {
	_, err := s.edit(ctx, id, func(c *roomRecord) {
		c.StaffEra++
		era = c.StaffEra
	})
	return era, err
}

// Rename implements registry.Store.
func (s *Store) Rename(ctx context.Context, id uuid.UUID, title string) error {
	_, err := s.edit(ctx, id, func(c *roomRecord) { c.Title = title })
	return err
}

// SetReplayKey implements registry.Store.
func (s *Store) SetReplayKey(ctx context.Context, id uuid.UUID, key string) error {
	if err := s.pointReplayKey(ctx, id, key); err != nil {
		return err
	}
	before, err := s.edit(ctx, id, func(c *roomRecord) { c.ReplayKey = key })
	if err != nil || before.ReplayKey == key {
		return err
	}
	return s.purgeAll(ctx, pointersOf(before.ReplayKey))
}

// AddStudentKey implements registry.Store.
func (s *Store) AddStudentKey(ctx context.Context, id uuid.UUID, replayKey string) error {
	return s.pointReplayKey(ctx, id, registry.StudentKey(replayKey))
}

// pointersOf returns the subjects that lead from a replay key, and from its students' key, to a room record.
func pointersOf(replayKey string) []string {
	return []string{subjectOfText(replayKind, replayKey), subjectOfText(replayKind, registry.StudentKey(replayKey))}
}

// DeleteRoomsOf implements registry.Store. It takes one room at a time, since a purge holds up live rooms' writes.
func (s *Store) DeleteRoomsOf(ctx context.Context, assignment uuid.UUID) error {
	cards, err := s.all[roomRecord](ctx, roomRecordKind)
	for _, c := range cards {
		if err = cmp.Or(err, ctx.Err()); err == nil && c.Assignment == assignment {
			err = s.Delete(ctx, c.ID)
		}
	}
	return err
}

// ByID implements registry.Store.
func (s *Store) ByID(ctx context.Context, id uuid.UUID) (registry.Listing, error) {
	c, _, err := s.get[roomRecord](ctx, roomRecordSubject(id))
	if err != nil {
		return registry.Listing{}, err
	}
	return s.listingOf(ctx, c)
}

// ByCode implements registry.Store.
func (s *Store) ByCode(ctx context.Context, code string) (registry.Listing, error) {
	return s.byPointer(ctx, subjectOfText(codeKind, code))
}

// ByReplayKey implements registry.Store.
func (s *Store) ByReplayKey(ctx context.Context, key string) (registry.Listing, error) {
	listing, err := s.byPointer(ctx, subjectOfText(replayKind, key))
	if err == nil && key != listing.ReplayKey && (listing.ReplayKey == "" || key != registry.StudentKey(listing.ReplayKey)) {
		return registry.Listing{}, registry.ErrNotFound
	}
	return listing, err
}

func (s *Store) byPointer(ctx context.Context, subject string) (registry.Listing, error) {
	id, _, err := s.get[uuid.UUID](ctx, subject)
	if err != nil {
		return registry.Listing{}, err
	}
	return s.ByID(ctx, id)
}

// List implements registry.Store.
func (s *Store) List(ctx context.Context) ([]registry.Listing, error) {
	cards, err := s.all[roomRecord](ctx, roomRecordKind)
	if err != nil {
		return nil, err
	}
	cards = slices.DeleteFunc(cards, func(c roomRecord) bool { return c.Assignment != uuid.Nil })
	slices.SortFunc(cards, func(a, b roomRecord) int { return b.Stored.Compare(a.Stored) })
	listings := make([]registry.Listing, len(cards))
	reads, ctx := errgroup.WithContext(ctx)
	reads.SetLimit(32)
	for k, c := range cards {
		reads.Go(func() (err error) {
			if listings[k], err = s.listingOf(ctx, c); errors.Is(err, registry.ErrNotFound) {
				return nil
			}
			return err
		})
	}
	err = reads.Wait()
	return slices.DeleteFunc(listings, func(l registry.Listing) bool { return l.ID == uuid.Nil }), err
}

func (s *Store) listingOf(ctx context.Context, c roomRecord) (l registry.Listing, _ error) {
	if c.Unfinished {
		return l, registry.ErrNotFound
	}
	if len(c.Codes) > 0 {
		last, err := s.last(ctx, logOf(c.ID))
		if err != nil || last.Sequence == 0 {
			return l, cmp.Or(err, registry.ErrNotFound)
		}
		now, err := standingOf(last)
		if err != nil {
			return l, err
		}
		c.Summary, c.EndedSeq, l.JoinCodes = now.Summary, now.EndedSeq, room.JoinCodes{Code: c.Codes[len(c.Codes)-1], JoinKey: c.JoinKey}
	}
	l.ID, l.Created, l.ReplayKey, l.CutShort, l.EndedSeq = c.ID, time.UnixMilli(c.Created), c.ReplayKey, c.CutShort, c.EndedSeq
	l.Title, c.Summary.Scene, l.Assignment, l.Ownership = cmp.Or(c.Title, c.Summary.Scene), "", c.Assignment, c.Ownership
	if l.Summary, l.StaffEra = room.Summary(c.Summary), c.StaffEra; c.StaffSince > 0 {
		l.StaffSince = time.UnixMilli(c.StaffSince)
	}
	return l, nil
}
