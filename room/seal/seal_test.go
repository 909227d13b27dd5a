package seal_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chalknet/chalknet/room/seal"
	"github.com/chalknet/chalknet/room/sqlite"
)

func TestAnotherNodeOpensATokenAndKnowsASpentNonceUntilItExpires(t *testing.T) {
	ctx := t.Context()
	store, err := sqlite.Open(ctx, filepath.Join(t.TempDir(), "rooms.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	one, other := seal.New(store), seal.New(store)
	token, err := one.Seal(ctx, "login", "a value", time.Minute)
	var value string
	past, future := time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
	for k, each := range [][2]error{
		{err, nil},
		{other.Open(ctx, "login", token, &value), nil},
		{other.Open(ctx, "pass", token, &value), seal.ErrForged},
		{other.Open(ctx, "login", token[:strings.LastIndex(token, ".")+1]+strings.Repeat("A", 22), &value), seal.ErrForged},
		{one.Spend(ctx, "login", "nonce", past), nil},
		{other.Spend(ctx, "login", "nonce", future), nil},
		{one.Spend(ctx, "login", "nonce", future), seal.ErrSpent},
		{one.Spend(ctx, "pass", "nonce", future), nil},
	} {
		if !errors.Is(each[0], each[1]) || value != "a value" {
			t.Errorf("step %d gave %v and %q, want %v", k, each[0], value, each[1])
		}
	}
}
