package account

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chalknet/chalknet/room/document"
)

// memory is the part of a store that one teacher needs. Unlike a real one, it runs on a fake clock.
type memory struct {
	document.Store
	mu  sync.Mutex
	all map[document.Key][]byte
}

func (m *memory) Document(_ context.Context, key document.Key) ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.all[key] == nil {
		return nil, document.ErrNotFound
	}
	return m.all[key], nil
}

func (m *memory) SwapDocument(_ context.Context, key document.Key, old, data []byte) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !bytes.Equal(m.all[key], old) {
		return document.ErrChanged
	}
	m.all[key] = data
	return nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const day = 24 * time.Hour

// invited is a list with one teacher.
type invited struct {
	*List
	t             *testing.T
	ctx           context.Context
	id, key, link string
}

func withTeacher(t *testing.T, test func(invited)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		list := NewList(&memory{all: map[document.Key][]byte{}})
		teacher, key, link, err := list.Invite(t.Context(), " A \t teacher ")
		if err != nil || teacher.Name != "A teacher" {
			t.Fatal(teacher, err)
		}
		test(invited{list, t, t.Context(), teacher.ID, key, link})
	})
}

func (i invited) admits(what, credential string, want bool) {
	i.t.Helper()
	if _, err := i.Authenticate(i.ctx, credential); (err == nil) != want {
		i.t.Errorf("%s: got %v", what, err)
	}
}

func (i invited) isSpent(what, secret, attempt string) {
	i.t.Helper()
	_, previewErr := i.Invitee(i.ctx, secret, attempt)
	if _, err := i.Redeem(i.ctx, secret, attempt); !errors.Is(err, ErrLinkSpent) || !errors.Is(previewErr, ErrLinkSpent) {
		i.t.Errorf("%s: got %v and %v", what, previewErr, err)
	}
}

func TestALinkWorksOnceButOutlastsALostAnswer(t *testing.T) {
	withTeacher(t, func(i invited) {
		i.admits("a link as a key", i.link, false)
		must(i.Invitee(i.ctx, i.link, ""))
		lost := must(i.Redeem(i.ctx, i.link, "mine"))
		i.isSpent("another browser", i.link, "theirs")
		i.isSpent("no attempt", i.link, "")
		token := must(i.Redeem(i.ctx, i.link, "mine"))
		i.admits("the lost answer", lost, false)
		i.admits("the second answer", token, true)
		i.isSpent("a sign-in as a link", token, "")
		must(0, i.SignOut(i.ctx, i.id, token))
		i.isSpent("a retry after signing out", i.link, "mine")

		link, wins := must(i.NewInvitation(i.ctx, i.id)), atomic.Int32{}
		var racers sync.WaitGroup
		for range 8 {
			racers.Go(func() {
				if _, err := i.Redeem(i.ctx, link, ""); err == nil {
					wins.Add(1)
				}
			})
		}
		if racers.Wait(); wins.Load() != 1 {
			t.Errorf("%d browsers used one link", wins.Load())
		}
	})
}

func TestLinksAndSignInsExpire(t *testing.T) {
	withTeacher(t, func(i invited) {
		link, ticket := must(i.NewInvitation(i.ctx, i.id)), must(i.Ticket(i.ctx, i.id, "", time.Hour))
		i.isSpent("a replaced invitation", i.link, "")
		used, idle := must(i.Redeem(i.ctx, i.key, "")), must(i.Redeem(i.ctx, i.key, ""))
		brief := must(i.Redeem(i.ctx, must(i.Ticket(i.ctx, i.id, "An instructor", time.Hour)), ""))
		synctest.Sleep(55 * time.Minute)
		i.isSpent("an old ticket", ticket, "")
		passedOn := must(i.Redeem(i.ctx, must(i.PassOn(i.ctx, i.id, brief)), ""))
		if name := must(i.Authenticate(i.ctx, passedOn)).Name; name != "An instructor" {
			t.Errorf("a sign-in was passed on as %q", name)
		}
		late := must(i.PassOn(i.ctx, i.id, brief))
		synctest.Sleep(5 * time.Minute)
		i.admits("a provider's sign-in", brief, false)
		i.admits("one that was passed on from it", passedOn, false)
		i.isSpent("a link from it", late, "")

		synctest.Sleep(29 * day)
		i.isSpent("an old invitation", link, "")
		i.admits("a sign-in within its month", used, true)
		synctest.Sleep(2 * day)
		i.admits("a sign-in that is in use", used, true)
		i.admits("an idle sign-in", idle, false)
		i.admits("the key", i.key, true)
	})
}

func TestNothingFromBeforeARemovalComesBack(t *testing.T) {
	withTeacher(t, func(i invited) {
		token := must(i.Redeem(i.ctx, i.key, ""))
		must(i.Remove(i.ctx, i.id))
		if _, err := i.NewKey(i.ctx, i.id); !errors.Is(err, ErrRemoved) {
			t.Errorf("a removed teacher's new key: %v", err)
		}
		must(0, i.Restore(i.ctx, i.id))
		i.admits("the old key", i.key, false)
		i.admits("the old sign-in", token, false)
		i.isSpent("the old link", i.link, "")
		i.admits("a new key", must(i.NewKey(i.ctx, i.id)), true)
	})
}

func TestOnlyAnInvitedTeacherWithANameHasAKey(t *testing.T) {
	withTeacher(t, func(i invited) {
		for _, name := range []string{"", " \n", "a\x00b", strings.Repeat("é", maxNameLength+1)} {
			if _, _, _, err := i.Invite(i.ctx, name); !errors.Is(err, errBadName) {
				t.Errorf("the name %q: %v", name, err)
			}
		}
		must(0, i.Ensure(i.ctx, Teacher{ID: "other", Source: SingleSignOn}))
		if _, err := i.NewKey(i.ctx, "other"); !errors.Is(err, errNotInvited) {
			t.Errorf("a key for single sign-on: %v", err)
		}
	})
}
