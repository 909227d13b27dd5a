package room

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chalknet/chalknet/room/protocol"
)

const queryTime = 5 * time.Millisecond

// timeToAsk returns how long a member waits for the answer to a query.
func timeToAsk(ctx context.Context, a allowance, from protocol.Member) time.Duration {
	start := time.Now()
	_ = a.forQuery(ctx, from, func() error {
		time.Sleep(queryTime)
		return nil
	})
	return time.Since(start)
}

func TestAFloodOfQueriesCostsOnlyItsSenders(t *testing.T) {
	for tokens, maxTime := range map[int]time.Duration{1: 4 * time.Second, 200: 33 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			flooded := newClassAllowance()
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			var (
				flood sync.WaitGroup
				spent time.Duration
			)
			for k := range 200 {
				flood.Go(func() {
					for ctx.Err() == nil {
						_ = flooded.forQuery(ctx, protocol.Member{Number: 10 + k%tokens, Role: protocol.Student}, func() error {
							time.Sleep(queryTime)
							spent += queryTime
							return nil
						})
					}
				})
			}
			time.Sleep(30 * time.Second)
			student, teacher := protocol.Member{Number: 3, Role: protocol.Student}, protocol.Member{Number: 1, Role: protocol.Teacher}
			if elsewhere, console := timeToAsk(ctx, newClassAllowance(), student), timeToAsk(ctx, flooded, teacher); max(elsewhere, console) > queryTime {
				t.Errorf("with %d tokens, another room waited for %v and the teacher for %v", tokens, elsewhere, console)
			}
			if classmate := timeToAsk(ctx, flooded, student); classmate > time.Duration(2*tokens+1)*queryTime {
				t.Errorf("with %d tokens, a classmate waited for %v", tokens, classmate)
			}
			if flood.Wait(); spent > maxTime {
				t.Errorf("%d tokens took %v of a minute", tokens, spent)
			}
		})
	}
}

func TestAWholeClassThatAsksAtOnceIsNotSlowed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		class, start := newClassAllowance(), time.Now()
		var asking sync.WaitGroup
		for number := range 300 {
			asking.Go(func() { timeToAsk(t.Context(), class, protocol.Member{Number: number, Role: protocol.Student}) })
		}
		if asking.Wait(); time.Since(start) != 300*queryTime {
			t.Errorf("it took %v", time.Since(start))
		}
	})
}

func TestALongQueryHoldsUpNoStudentsShortOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		class := newClassAllowance()
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		var asking sync.WaitGroup
		asking.Go(func() {
			_ = class.forLongQuery(ctx, func(ctx context.Context) error {
				for ctx.Err() == nil {
					time.Sleep(time.Millisecond)
				}
				return nil
			})
		})
		time.Sleep(30 * time.Second)
		if waited := timeToAsk(ctx, class, protocol.Member{Number: 3, Role: protocol.Student}); waited > 50*time.Millisecond {
			t.Errorf("the student waited for %v", waited)
		}
		asking.Wait()
	})
}
