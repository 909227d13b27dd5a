package room_test

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/refusal"
)

func TestAFloodOfJoinsKeepsNobodyOutAndIsClearedInOneAction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		early := c.student()
		c.accept(early, addBlue)
		time.Sleep(time.Second)
		floodBegan := time.Now()
		var flood sync.WaitGroup
		for range 1010 {
			flood.Go(func() {
				for range 50 {
					must(c.Join(t.Context(), room.Joining{}))
				}
			})
		}
		flood.Wait()
		late := c.student()
		c.accept(late, addBlue)
		if late.Number > 50_000 {
			t.Errorf("the room has grown to %d people", late.Number)
		}

		c.accept(c.teacher, `"type":"removeNewcomers","seconds":%f`, time.Since(floodBegan).Seconds()+0.8)
		c.restart()
		c.refuse(refusal.Removed, late, addBlue)
		c.accept(early, addBlue)
		if _, err := c.Join(t.Context(), room.Joining{}); c.State().Total != 26 || refusal.From(err).Code != refusal.Locked {
			t.Errorf("%d points are left, and a newcomer got %v", c.State().Total, err)
		}
	})
}
