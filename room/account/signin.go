package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/chalknet/chalknet/room/refusal"
)

// maxSignIns keeps a teacher's document small. One more ends the oldest.
const maxSignIns = 100

// The ways in which a credential is refused.
var (
	ErrNoKey     = refusal.New(refusal.Unauthorized, "server.needsHostKey")
	ErrSignedOut = refusal.New(refusal.Unauthorized, "account.signedOut")
)

// Terms say how long a sign-in lasts, and under which name.
type Terms struct {
	// Name is the instructor's own, where several share an account.
	Name string        `json:"name,omitempty"`
	Life time.Duration `json:"life,omitempty"`
	// Renews counts the life from the last day of use.
	Renews bool `json:"renews,omitempty"`
}

// SignIn lets one browser act as a teacher until it expires.
type SignIn struct {
	Hash    string    `json:"hash"`
	Expires time.Time `json:"expires"`
	Terms
}

func (s SignIn) hasExpired() bool { return !time.Now().Before(s.Expires) }

// newCredential starts with its teacher's id, so that checking it takes one read. Only its hash is stored.
func newCredential(teacherID string) string { return teacherID + "." + rand.Text() }

func hashOf(secret string) string {
	hash := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(hash[:])
}

// holderOf returns the teacher whom a credential names, without checking the rest of it.
func (l *List) holderOf(ctx context.Context, credential string, unknown error) (Teacher, error) {
	id, _, hasID := strings.Cut(credential, ".")
	if !hasID {
		return Teacher{}, unknown
	}
	t, err := l.Get(ctx, id)
	if errors.Is(err, ErrNotFound) {
		err = unknown
	}
	return t, err
}

func (t *Teacher) addSignIn(token string, terms Terms) {
	t.LastSeen = time.Now().UTC()
	t.SignIns = slices.DeleteFunc(t.SignIns, SignIn.hasExpired)
	t.SignIns = append(t.SignIns[max(len(t.SignIns)+1-maxSignIns, 0):], SignIn{hashOf(token), t.LastSeen.Add(terms.Life), terms})
}

// signIn returns nil if there is none that has yet to expire.
func (t *Teacher) signIn(hash string) *SignIn {
	place := slices.IndexFunc(t.SignIns, func(each SignIn) bool { return each.Hash == hash && !each.hasExpired() })
	if place < 0 {
		return nil
	}
	return &t.SignIns[place]
}

// CountSignIns returns how many have yet to expire.
func (t Teacher) CountSignIns() int {
	return len(slices.DeleteFunc(slices.Clone(t.SignIns), SignIn.hasExpired))
}

func (t *Teacher) endSignIn(hash string) {
	t.SignIns = slices.DeleteFunc(t.SignIns, func(each SignIn) bool { return each.Hash == hash })
}

// Authenticate returns the teacher whose key or sign-in this is.
func (l *List) Authenticate(ctx context.Context, credential string) (Caller, error) {
	t, err := l.holderOf(ctx, credential, ErrNoKey)
	if err != nil {
		return Caller{}, err
	}
	caller, hash := Caller{Owner: t.ID, Name: t.Name, Course: t.Course}, hashOf(credential)
	signIn := t.signIn(hash)
	if t.IsRemoved() || hash != t.KeyHash && signIn == nil {
		return Caller{}, ErrSignedOut
	}
	if signIn != nil {
		caller.Name = cmp.Or(signIn.Name, t.Name)
		l.renew(ctx, t.ID, *signIn)
	}
	return caller, nil
}

// renew writes at most once a day for each sign-in.
func (l *List) renew(ctx context.Context, id string, used SignIn) {
	if !used.Renews || used.Life-time.Until(used.Expires) < 24*time.Hour {
		return
	}
	// If this fails, the sign-in is still good, and the next request tries again.
	_ = l.edit(ctx, id, func(t *Teacher) error {
		if signIn := t.signIn(used.Hash); signIn != nil {
			t.LastSeen = time.Now().UTC()
			signIn.Expires = t.LastSeen.Add(signIn.Life)
		}
		return nil
	})
}

// SignOut ends one sign-in. It leaves a key as it is.
func (l *List) SignOut(ctx context.Context, id, token string) error {
	return l.edit(ctx, id, func(t *Teacher) error {
		t.endSignIn(hashOf(token))
		return nil
	})
}

// SignOutEverywhere ends a teacher's sign-ins and unused links, all but the one sign-in spared, which may be empty.
func (l *List) SignOutEverywhere(ctx context.Context, id, spared string) error {
	return l.edit(ctx, id, func(t *Teacher) error {
		t.Tickets, t.SignIns = nil, slices.DeleteFunc(t.SignIns, func(each SignIn) bool { return each.Hash != hashOf(spared) })
		return nil
	})
}
