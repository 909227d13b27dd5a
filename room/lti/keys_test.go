package lti

import (
	"crypto/rand"
	"crypto/rsa"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-jose/go-jose/v4"

	"github.com/chalknet/chalknet/room/refusal"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTheClockAloneRotatesTheToolsKeys(t *testing.T) {
	start := time.Now()
	ring := keyRing{{Key: jose.JSONWebKey{KeyID: "first"}, From: start}, {Key: jose.JSONWebKey{KeyID: "second"}, From: start.Add(keyLife)}}
	for _, c := range []struct {
		after     time.Duration
		signing   string
		published int
		hasNext   bool
	}{
		{-time.Second, "first", 2, true}, // on a node whose clock is behind
		{keyLife - time.Second, "first", 2, true},
		{keyLife, "second", 2, false},
		{keyLife + keyGrace + time.Second, "second", 1, false},
	} {
		now := start.Add(c.after)
		if got := ring.signing(now).Key.KeyID; got != c.signing || len(ring.published(now)) != c.published || ring.hasNext(now) != c.hasNext {
			t.Errorf("after %v, %s signs and %d are published", c.after, got, len(ring.published(now)))
		}
	}
	// A server that was off for a year goes on with the key that platforms know, and gives notice of another.
	now := start.Add(4 * keyLife)
	ring = must(ring.withNext(now))
	if len(ring) != 2 || ring.signing(now).Key.KeyID != "second" || ring[1].Earliest.Sub(now) != keyNotice {
		t.Errorf("got %d keys, of which %s signs", len(ring), ring.signing(now).Key.KeyID)
	}
}

func TestAPlatformsKeysAreFetchedSeldomAndOutliveAnOutage(t *testing.T) {
	private := must(rsa.GenerateKey(rand.Reader, 1024))
	signedBy := func(id string) *jose.JSONWebSignature {
		signer := must(jose.NewSigner(jose.SigningKey{Algorithm: jose.RS256, Key: jose.JSONWebKey{Key: private, KeyID: id}}, nil))
		return must(jose.ParseSignedCompact(must(must(signer.Sign([]byte("{}"))).CompactSerialize()), []jose.SignatureAlgorithm{jose.RS256}))
	}
	synctest.Test(t, func(t *testing.T) {
		cache := newKeyCache()
		published := make(chan string, 1) // empty while the platform hangs
		expect := func(id, wantKey string, wantFetches int, wantWait time.Duration) {
			t.Helper()
			began, gotKey := time.Now(), ""
			_, err := cache.verify(t.Context(), signedBy(id), func() ([]jose.JSONWebKey, error) {
				select {
				case id := <-published:
					published <- id
					return []jose.JSONWebKey{{Key: &private.PublicKey, KeyID: id}}, nil
				case <-time.After(10 * time.Second):
					return nil, errors.New("no answer")
				}
			})
			if err != nil {
				gotKey = refusal.From(err).Key
			}
			if fetches := cache.current().fetches; gotKey != wantKey || fetches != wantFetches || time.Since(began) != wantWait {
				t.Fatalf("got %q after %d fetches and %v", gotKey, fetches, time.Since(began))
			}
		}
		published <- "old"
		expect("old", "", 1, 0)
		expect("old", "", 1, 0)
		for k := range 20 {
			expect("new", "lti.forged", min(k+2, fetchBurst), 0)
		}
		<-published
		published <- "new"
		time.Sleep(fetchEvery)
		expect("new", "", fetchBurst+1, 0)
		expect("old", "lti.forged", fetchBurst+1, 0)

		<-published
		time.Sleep(keysFresh)
		expect("new", "", fetchBurst+1, refreshPatience)
		expect("new", "", fetchBurst+1, 0)
		time.Sleep(keysUsable)
		expect("new", "lti.keysUnavailable", fetchBurst+3, 10*time.Second)
	})
}
