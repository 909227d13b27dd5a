// Package seal lets a browser carry a value for the server, unread and unaltered, so that a login which has only
// begun needs no row in the store, and can end on another node or after a restart.
package seal

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"sync/atomic"
	"time"

	"github.com/go-jose/go-jose/v4"

	"github.com/chalknet/chalknet/room/document"
)

// The ways in which a token or a nonce is refused. Callers word them for their own pages.
var (
	ErrForged  = errors.New("this server did not seal the token for that purpose")
	ErrExpired = errors.New("the sealed token has expired")
	ErrSpent   = errors.New("the nonce has been used")
)

const (
	keyBytes = 32
	keyName  = "key"
	// spentLists bounds the number of documents, since a cluster keeps a trace of each that is deleted.
	spentLists = 64
	// clockSlack keeps a nonce spent for a node whose clock is behind.
	clockSlack = 5 * time.Minute
)

// Box seals and opens tokens with a key that all nodes share. It is safe for concurrent use.
type Box struct {
	keys document.Folder[[]byte]
	key  atomic.Pointer[[]byte]
	// Each of spent maps the hashes of nonces to the Unix time at which they may be forgotten.
	spent document.Folder[map[string]int64]
}

// New returns the box of a store, and writes nothing until it is used.
func New(store document.Store) *Box {
	return &Box{
		keys:  document.Folder[[]byte]{Store: store, Owner: document.Server, Kind: "seal"},
		spent: document.Folder[map[string]int64]{Store: store, Owner: document.Server, Kind: "spent"},
	}
}

type contents struct {
	Purpose string          `json:"p"`
	Expires time.Time       `json:"e"`
	Value   json.RawMessage `json:"v"`
}

// Seal returns a value as a token that is safe in a URL or a cookie, and that opens only for the same purpose.
func (b *Box) Seal(ctx context.Context, purpose string, value any, life time.Duration) (token string, _ error) {
	key, keyErr := b.sharedKey(ctx)
	encoded, valueErr := json.Marshal(value)
	plain, err := json.Marshal(contents{purpose, time.Now().Add(life).UTC().Truncate(time.Second), encoded})
	if err := errors.Join(keyErr, valueErr, err); err != nil {
		return "", err
	}
	encrypter, err := jose.NewEncrypter(jose.A256GCM, jose.Recipient{Algorithm: jose.DIRECT, Key: key}, nil)
	if err != nil {
		return "", err
	}
	sealed, err := encrypter.Encrypt(plain)
	if err != nil {
		return "", err
	}
	return sealed.CompactSerialize()
}

// Open decodes a token's value. It does so even with ErrExpired, so that a page can offer to start again.
func (b *Box) Open(ctx context.Context, purpose, token string, into any) error {
	sealed, err := jose.ParseEncryptedCompact(token, []jose.KeyAlgorithm{jose.DIRECT}, []jose.ContentEncryption{jose.A256GCM})
	if err != nil {
		return ErrForged
	}
	key, err := b.sharedKey(ctx)
	if err != nil {
		return err
	}
	var found contents
	plain, err := sealed.Decrypt(key)
	if err != nil || json.Unmarshal(plain, &found) != nil || found.Purpose != purpose {
		return ErrForged
	}
	if err := json.Unmarshal(found.Value, into); err != nil || time.Now().Before(found.Expires) {
		return err
	}
	return ErrExpired
}

// Spend returns ErrSpent if any node has been given the nonce before, and remembers it until a time.
// Call it only for a request whose signature has been verified, so that strangers can write nothing.
func (b *Box) Spend(ctx context.Context, purpose, nonce string, until time.Time) error {
	listName, name := placeOf(purpose, nonce)
	now := time.Now().Unix()
	return b.spent.Update(ctx, listName, func(list *map[string]int64) (*map[string]int64, error) {
		if list == nil {
			list = &map[string]int64{}
		}
		maps.DeleteFunc(*list, func(_ string, forget int64) bool { return forget < now })
		if _, isSpent := (*list)[name]; isSpent {
			return nil, ErrSpent
		}
		(*list)[name] = until.Add(clockSlack).Unix()
		return list, nil
	})
}

// IsSpent writes nothing, so it can name a replay early. Only Spend settles which of two requests is first.
func (b *Box) IsSpent(ctx context.Context, purpose, nonce string) (bool, error) {
	listName, name := placeOf(purpose, nonce)
	list, err := b.spent.Get(ctx, listName)
	if errors.Is(err, document.ErrNotFound) {
		return false, nil
	}
	_, isSpent := list[name]
	return isSpent, err
}

func placeOf(purpose, nonce string) (listName, name string) {
	hash := sha256.Sum256([]byte(purpose + " " + nonce))
	return fmt.Sprint(hash[0] % spentLists), hex.EncodeToString(hash[1:13])
}

// sharedKey makes the key if no node has yet.
func (b *Box) sharedKey(ctx context.Context) ([]byte, error) {
	if known := b.key.Load(); known != nil {
		return *known, nil
	}
	var key []byte
	err := b.keys.Update(ctx, keyName, func(stored *[]byte) (*[]byte, error) {
		if stored == nil {
			stored = new(make([]byte, keyBytes))
			rand.Read(*stored)
		}
		key = *stored
		return stored, nil
	})
	if err == nil {
		b.key.Store(&key)
	}
	return key, err
}
