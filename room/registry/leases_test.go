package registry_test

import (
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/chalknet/chalknet/room/registry"
)

// givesEachRoomOneLease needs two nodes of one cluster.
func givesEachRoomOneLease(t *testing.T, nodes [2]registry.Cluster) {
	t.Helper()
	listing := listingWith("LEASED", "")
	must(0, nodes[0].Create(t.Context(), listing, entry(1, 0)))

	var claims sync.WaitGroup
	granted, holders := make(chan registry.Lease, 8), make([]string, 8)
	for k := range holders {
		claims.Go(func() {
			lease, holder, err := nodes[k%2].Claim(t.Context(), listing.ID)
			if holders[k] = must(holder, err); lease != nil {
				granted <- lease
			}
		})
	}
	if claims.Wait(); len(granted) != 1 {
		t.Fatalf("%d of the claims were granted", len(granted))
	}
	first := <-granted
	for _, holder := range holders {
		if holder != first.Address() {
			t.Errorf("a claim was sent to %q, and the holder is %q", holder, first.Address())
		}
	}

	first.Release()
	second, _, err := nodes[1].Claim(t.Context(), listing.ID)
	if second == nil {
		t.Fatal("a lease that was released could not be taken at once:", err)
	}
	defer second.Release()

	must(0, nodes[0].Delete(t.Context(), listing.ID))
	select {
	case <-second.Held().Done():
	case <-time.After(20 * time.Second):
		t.Error("a node that nobody told still holds a deleted room")
	}
	if _, _, err := nodes[0].Claim(t.Context(), listing.ID); !errors.Is(err, registry.ErrDeleted) {
		t.Errorf("a claim of a deleted room got %v", err)
	}
}
