package jetstream

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/protocol"
)

const (
	// Each use is a record on a subject of its own, below its user's.
	useKind = "use"
	// newestUse is written after each new use. A pointer is deleted only if it has not been since the uses were read.
	newestUse = stored + "newestuse"
	// Whoever deletes waits this long for the attachments to go. After that it goes on without them.
	longestWait = 3 * time.Second
)

// use keeps some attachments until a time, or for good if that is zero.
type use struct {
	Names []string  `json:"names"`
	Until time.Time `json:"until,omitzero"`
}

type storedUse struct {
	use
	subject string
}

func usesOf(user library.User) string   { return subjectOfText(useKind, string(user)) }
func newUseOf(user library.User) string { return usesOf(user) + "." + rand.Text() }

func (s *Store) addUse(ctx context.Context, subject string, added use, guard *fence) error {
	if len(added.Names) == 0 {
		return nil
	}
	if err := s.write(ctx, subject, protocol.Line(added), guard, nil); err != nil {
		return err
	}
	return s.put(ctx, newestUse, subject, nil)
}

func (s *Store) uses(ctx context.Context, subjects string) iter.Seq2[storedUse, error] {
	return func(yield func(storedUse, error) bool) {
		for each, err := range s.records(ctx, subjects) {
			found := storedUse{subject: each.subject}
			if err == nil {
				err = json.Unmarshal(each.data, &found.use)
			}
			if !yield(found, err) || err != nil {
				return
			}
		}
	}
}

// Release implements library.Store.
func (s *Store) Release(ctx context.Context, user library.User) error {
	subjects := usesOf(user) + ".*"
	if last, err := s.last(ctx, subjects); err != nil || last.Sequence == 0 {
		return err
	}
	if err := s.purge(ctx, subjects, 0); err != nil {
		return err
	}
	return s.collectSoon(ctx)
}

// ReleaseNamed implements library.Store.
func (s *Store) ReleaseNamed(ctx context.Context, user library.User, names []string) error {
	for each, err := range s.uses(ctx, usesOf(user)+".*") {
		if err == nil && len(each.Names) == 1 && slices.Contains(names, each.Names[0]) {
			err = s.purge(ctx, each.subject, 0)
		}
		if err != nil {
			return err
		}
	}
	return s.collectSoon(ctx)
}

// collectSoon waits for collect, unless that takes long.
func (s *Store) collectSoon(ctx context.Context) error {
	collected := make(chan error, 1)
	s.chores.Go(func() { collected <- s.collect(context.WithoutCancel(ctx)) })
	select {
	case err := <-collected:
		return err
	case <-time.After(longestWait):
		return nil // ReleaseExpired finds whatever is left
	}
}

// ReleaseExpired implements library.Store.
func (s *Store) ReleaseExpired(ctx context.Context, now time.Time) error {
	for each, err := range s.uses(ctx, stored+useKind+".>") {
		if err == nil && !each.Until.IsZero() && !each.Until.After(now) {
			err = s.purge(ctx, each.subject, 0)
		}
		if err != nil {
			return err
		}
	}
	if err := s.collect(ctx); err != nil {
		return err
	}
	return s.removeStrayObjects(ctx, now)
}

// collect deletes the attachments that have no user. It starts again whenever anything gains one.
func (s *Store) collect(ctx context.Context) error {
	err := errConflict
	for errors.Is(err, errConflict) {
		err = s.tryToCollect(ctx)
	}
	return err
}

func (s *Store) tryToCollect(ctx context.Context) error {
	newest, err := s.last(ctx, newestUse)
	if err != nil {
		return err
	}
	// The pointers are read first, since each one's use was stored before it.
	pointers, err := s.all[pointer](ctx, pointerKind)
	if err != nil {
		return err
	}
	isUsed := map[string]bool{}
	for each, err := range s.uses(ctx, stored+useKind+".>") {
		if err != nil {
			return err
		}
		for _, name := range each.Names {
			isUsed[name] = true
		}
	}
	for _, each := range pointers {
		if s.isHurried.Load() {
			return nil // a node that is stopping leaves the rest to ReleaseExpired
		} else if isUsed[each.Name] {
			continue
		}
		subject := subjectOfText(pointerKind, each.Name)
		err := s.put(ctx, subject, nil, &fence{newestUse, newest.Sequence})
		if errors.Is(err, errFull) {
			err = s.purge(ctx, subject, 0) // with no space left, no new use can be stored either
		}
		if err == nil {
			err = s.removeObject(ctx, each)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
