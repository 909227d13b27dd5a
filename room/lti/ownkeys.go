package lti

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"errors"
	"slices"
	"time"

	"github.com/go-jose/go-jose/v4"

	"github.com/chalknet/chalknet/room/document"
)

const (
	keyBits = 2048
	// keyLife is how long a key signs before the next takes over.
	keyLife = 90 * 24 * time.Hour
	// keyNotice is the least time for which a key is published before it signs, since platforms cache the list.
	keyNotice = time.Hour
	// keyGrace is how long a key stays published after it has stopped signing.
	keyGrace = 24 * time.Hour

	ringName = "ring"
)

// ownKey is a private key, with the time at which it starts to sign.
type ownKey struct {
	Key  jose.JSONWebKey `json:"key"`
	From time.Time       `json:"from"`
	// Earliest is how far a rotation may bring From forward.
	Earliest time.Time `json:"earliest"`
}

// keyRing holds the keys in the order in which they sign. The last is still to come.
// Since the clock alone says which one signs, all nodes change over together and need no timer.
type keyRing []ownKey

func (r keyRing) hasNext(now time.Time) bool { return len(r) > 0 && r[len(r)-1].From.After(now) }

func (r keyRing) signing(now time.Time) ownKey {
	for len(r) > 1 && !r[1].From.After(now) {
		r = r[1:]
	}
	return r[0]
}

func (r keyRing) published(now time.Time) keyRing {
	for len(r) > 1 && now.Sub(r[1].From) > keyGrace {
		r = r[1:]
	}
	return r
}

// withNext drops the keys that are no longer published, and adds one that is still to come.
func (r keyRing) withNext(now time.Time) (keyRing, error) {
	starts, earliest := []time.Time{now.Add(keyLife)}, now.Add(keyNotice)
	if len(r) == 0 { // no platform can have cached a list without these two
		starts, earliest = []time.Time{now, now.Add(keyLife)}, now
	}
	r = r.published(now)
	for _, from := range starts {
		private, err := rsa.GenerateKey(rand.Reader, keyBits)
		if err != nil {
			return nil, err
		}
		r = append(r, ownKey{jose.JSONWebKey{Key: private, KeyID: rand.Text(), Algorithm: string(jose.RS256), Use: "sig"}, from, earliest})
	}
	return r, nil
}

// ring returns the tool's keys, and makes those that are missing.
func (t *Tool) ring(ctx context.Context) (keyRing, error) {
	ring, err := t.ownKeys.Get(ctx, ringName)
	if ring.hasNext(time.Now()) || err != nil && !errors.Is(err, document.ErrNotFound) {
		return ring, err
	}
	t.makingKey.Lock()
	defer t.makingKey.Unlock()
	err = t.ownKeys.Update(context.WithoutCancel(ctx), ringName, func(stored *keyRing) (_ *keyRing, err error) {
		if ring = nil; stored != nil {
			ring = *stored
		}
		if now := time.Now().UTC(); !ring.hasNext(now) {
			ring, err = ring.withNext(now)
		}
		return &ring, err
	})
	return ring, err
}

// PublicKeys returns the key that signs, then the next, and for a while the last.
func (t *Tool) PublicKeys(ctx context.Context) (set jose.JSONWebKeySet, _ error) {
	ring, err := t.ring(ctx)
	if err != nil {
		return set, err
	}
	now := time.Now()
	signing := ring.signing(now).Key
	set.Keys = append(set.Keys, signing.Public())
	for _, each := range ring.published(now) {
		if each.Key.KeyID != signing.KeyID {
			set.Keys = append(set.Keys, each.Key.Public())
		}
	}
	return set, nil
}

// KeySchedule says when the key that signs began to, and when the next will.
type KeySchedule struct {
	Since time.Time `json:"since"`
	Next  time.Time `json:"next,omitzero"`
}

// KeySchedule makes no key, and returns nil if none has been needed yet.
func (t *Tool) KeySchedule(ctx context.Context) (*KeySchedule, error) {
	ring, err := t.ownKeys.Get(ctx, ringName)
	if errors.Is(err, document.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	now := time.Now()
	schedule := &KeySchedule{Since: ring.signing(now).From}
	if ring.hasNext(now) {
		schedule.Next = ring[len(ring)-1].From
	}
	return schedule, nil
}

// Rotate makes the next key sign now, or else as soon as it has been published for long enough.
func (t *Tool) Rotate(ctx context.Context) error {
	if _, err := t.ring(ctx); err != nil {
		return err
	}
	err := t.ownKeys.Update(ctx, ringName, func(ring *keyRing) (*keyRing, error) {
		if now := time.Now().UTC(); ring != nil && ring.hasNext(now) {
			next := &(*ring)[len(*ring)-1]
			next.From = slices.MaxFunc([]time.Time{now, next.Earliest}, time.Time.Compare)
		}
		return ring, nil
	})
	if err == nil {
		_, err = t.ring(ctx)
	}
	return err
}
