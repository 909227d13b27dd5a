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

// SignIn lets one browser act as a teacher until it expires.
type SignIn struct {
	Hash    string    `json:"hash"`
	Expires time.Time `json:"expires"`
	// Name is the instructor's own, where several share an account.
	Name string `json:"name,omitempty"`
}

// newCredential starts with its teacher's id, so that checking it takes one read. Only its hash is stored.
func newCredential(teacherID string) string { return teacherID + "." + rand.Text() }

func hashOf(secret string) string {
	hash := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(hash[:])
}

// SignIn returns a credential for a browser, which lasts for a time. The name may be empty.
func (l *List) SignIn(ctx context.Context, id, name string, life time.Duration) (token string, _ error) {
	token = newCredential(id)
	return token, l.edit(ctx, id, func(t *Teacher) error { return t.addSignIn(token, name, life) })
}

func (t *Teacher) addSignIn(token, name string, life time.Duration) error {
	if t.IsRemoved() {
		return ErrRemoved
	}
	now := time.Now().UTC()
	t.SignIns = slices.DeleteFunc(t.SignIns, func(each SignIn) bool { return !now.Before(each.Expires) })
	t.SignIns = append(t.SignIns[max(len(t.SignIns)+1-maxSignIns, 0):], SignIn{hashOf(token), now.Add(life), name})
	return nil
}

// Authenticate returns the teacher whose key or sign-in this is.
func (l *List) Authenticate(ctx context.Context, credential string) (Caller, error) {
	id, _, hasID := strings.Cut(credential, ".")
	if !hasID {
		return Caller{}, ErrNoKey
	}
	t, err := l.Get(ctx, id)
	if errors.Is(err, ErrNotFound) {
		return Caller{}, ErrNoKey
	} else if err != nil {
		return Caller{}, err
	}
	caller, hash := Caller{Scope{Owner: t.ID}, t.Name, t.Course}, hashOf(credential)
	signIn := slices.IndexFunc(t.SignIns, func(each SignIn) bool { return each.Hash == hash && time.Now().Before(each.Expires) })
	if t.IsRemoved() || hash != t.KeyHash && signIn < 0 {
		return Caller{}, ErrSignedOut
	}
	if signIn >= 0 {
		caller.Name = cmp.Or(t.SignIns[signIn].Name, t.Name)
	}
	return caller, nil
}
