package room

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestRoomsTogetherGetNoMoreThanTheirAllowance(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		allowance, began := NewAllowance(0.5), time.Now()
		var rooms sync.WaitGroup
		for range 10 {
			rooms.Go(func() {
				for range 500 {
					start := time.Now()
					time.Sleep(workSlice) // stands for a slice of training
					allowance.pay(t.Context(), start)
				}
			})
		}
		rooms.Wait()
		if took := time.Since(began); took < 19*time.Second || took > 21*time.Second {
			t.Errorf("10 s of work on half a core took %v", took)
		}
	})
}
