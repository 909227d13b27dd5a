package lti

import (
	"context"
	"crypto/rsa"
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"github.com/go-jose/go-jose/v4"
	"golang.org/x/time/rate"

	"github.com/chalknet/chalknet/room/outbound"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	// keysFresh is how long a key that a platform has withdrawn is still believed.
	keysFresh = 10 * time.Minute
	// keysUsable is how long the keys serve while they cannot be fetched again.
	keysUsable = 24 * time.Hour
	// refreshPatience is how long a launch waits for fresh keys when the old ones would do.
	refreshPatience = time.Second
	// Anyone can send a token with an unknown key, so fetches are limited.
	fetchBurst = 5
	fetchEvery = 5 * time.Second
)

var errForged = refusal.New(refusal.Unauthorized, "lti.forged")

// keyCache holds one platform's public keys.
type keyCache struct {
	limit *rate.Limiter

	mu       sync.Mutex // guards the fields below, and is never held during a fetch
	latest   keySet
	fetching *keyFetch
}

func newKeyCache() *keyCache {
	return &keyCache{limit: rate.NewLimiter(rate.Every(fetchEvery), fetchBurst)}
}

// keySet is what is known after a fetch. One that failed leaves the earlier keys.
type keySet struct {
	keys    []jose.JSONWebKey
	fetched time.Time
	failure error
	// fetches counts the attempts, so that a launch can tell whether there has been one since it looked.
	fetches int
}

type keyFetch struct {
	started time.Time
	done    chan struct{}
}

// verify returns a token's payload if one of the platform's keys signed it.
func (t *Tool) verify(ctx context.Context, p Platform, token *jose.JSONWebSignature) ([]byte, error) {
	found, _ := t.platformKeys.LoadOrStore(p.JWKSURL, newKeyCache())
	return found.(*keyCache).verify(ctx, token, func() ([]jose.JSONWebKey, error) { return p.fetchKeys(context.WithoutCancel(ctx)) })
}

func (c *keyCache) verify(ctx context.Context, token *jose.JSONWebSignature, fetch func() ([]jose.JSONWebKey, error)) ([]byte, error) {
	known := c.current()
	payload, isSigned := known.verify(token)
	if isSigned && time.Since(known.fetched) < keysFresh {
		return payload, nil
	}
	if running := c.refresh(known, fetch); running != nil {
		var impatient <-chan time.Time
		if isSigned {
			impatient = time.After(refreshPatience - time.Since(running.started))
		}
		select {
		case <-running.done:
		case <-impatient:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	known = c.current()
	if payload, isSigned = known.verify(token); isSigned {
		return payload, nil
	} else if known.failure != nil {
		return nil, refusal.New(refusal.Unavailable, "lti.keysUnavailable", "cause", known.failure)
	}
	return nil, errForged
}

func (c *keyCache) current() keySet {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.latest
}

// refresh returns the fetch that is under way, and starts one unless it is too soon or the keys are newer than those seen.
func (c *keyCache) refresh(seen keySet, fetch func() ([]jose.JSONWebKey, error)) *keyFetch {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.fetching != nil || c.latest.fetches != seen.fetches || !c.limit.Allow() {
		return c.fetching
	}
	c.fetching = &keyFetch{time.Now(), make(chan struct{})}
	go func() {
		keys, err := fetch()
		c.mu.Lock()
		defer c.mu.Unlock()
		if err == nil {
			c.latest.keys, c.latest.fetched = keys, time.Now()
		}
		c.latest.failure = err
		c.latest.fetches++
		close(c.fetching.done)
		c.fetching = nil
	}()
	return c.fetching
}

func (s keySet) verify(token *jose.JSONWebSignature) (payload []byte, isSigned bool) {
	if time.Since(s.fetched) > keysUsable {
		return nil, false
	}
	id := token.Signatures[0].Header.KeyID
	for _, key := range s.keys {
		if id == "" || key.KeyID == "" || id == key.KeyID {
			if payload, err := token.Verify(key.Key); err == nil {
				return payload, true
			}
		}
	}
	return nil, false
}

// fetchKeys skips the keys that it cannot use, so that one of a new kind does not spoil the rest.
func (p Platform) fetchKeys(ctx context.Context) (usable []jose.JSONWebKey, _ error) {
	var set struct {
		Keys []json.RawMessage `json:"keys"`
	}
	if err := callJSON(ctx, p.Client(), call{method: http.MethodGet, url: p.JWKSURL}, &set); err != nil {
		return nil, err
	}
	for _, encoded := range set.Keys {
		var key jose.JSONWebKey
		err := key.UnmarshalJSON(encoded)
		if _, isRSA := key.Key.(*rsa.PublicKey); err == nil && isRSA && key.Use != "enc" {
			usable = append(usable, key)
		}
	}
	if len(usable) == 0 {
		return nil, refusal.New(refusal.Unavailable, "lti.noUsableKeys", "origin", outbound.Origin(p.JWKSURL))
	}
	return usable, nil
}
