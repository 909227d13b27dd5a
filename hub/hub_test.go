package hub

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// source publishes lines that are their own numbers.
type source struct {
	*Hub
	seq atomic.Uint64
}

func newSource() *source {
	s := &source{}
	s.seq.Store(1)
	s.Hub = New(1, func() (uint64, []byte) {
		seq := s.seq.Load()
		return seq, fmt.Appendf(nil, "snapshot %d\n", seq)
	})
	return s
}

func (s *source) publish(padding int) {
	seq := s.seq.Add(1)
	s.Publish(seq, fmt.Appendf(nil, "%d%s\n", seq, strings.Repeat(" ", padding)))
}

func expect(t *testing.T, subscriber *Subscriber, want string, after time.Duration) {
	t.Helper()
	start := time.Now()
	got, err := subscriber.Next()
	if waited := time.Since(start); string(got) != want || err != nil || waited != after {
		t.Fatalf("got %.40q, %v after %v; want %q after %v", got, err, waited, want, after)
	}
}

func TestALoneLineLeavesAtOnceAndTheNextWaitForThePulse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSource()
		subscriber := s.Subscribe(Options{})
		expect(t, subscriber, "snapshot 1\n", 0)
		s.publish(0)
		expect(t, subscriber, "2\n", 0)
		s.publish(0)
		s.publish(0)
		expect(t, subscriber, "3\n4\n", ShortestGap(fastestPulse)-fastestPulse/2)
		s.publish(0)
		expect(t, subscriber, "5\n", ShortestGap(fastestPulse))
	})
}

func TestAFullHallPulsesSlowlyButStaffAndAnUnevenPublisherDoNotWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSource()
		for range largeAudience {
			s.Subscribe(Options{})
		}
		student, staff := s.Subscribe(Options{Since: 1}), s.Subscribe(Options{Since: 1, Staff: true})
		s.publish(0)
		synctest.Wait()
		expect(t, student, "2\n", 0)
		expect(t, staff, "2\n", 0)
		s.publish(0)
		expect(t, staff, "3\n", 12*time.Millisecond)
		expect(t, student, "3\n", 28*time.Millisecond)

		for k, gap := range []time.Duration{140, 60, 125, 75} {
			time.Sleep(gap * time.Millisecond)
			s.publish(0)
			expect(t, student, fmt.Sprintln(k+4), 0)
		}
	})
}

func TestResumingGivesWhatWasMissedOrElseASnapshot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSource()
		s.publish(0)
		s.publish(0)
		expect(t, s.Subscribe(Options{Since: 2}), "3\n", 0)
		expect(t, s.Subscribe(Options{Since: 99}), "snapshot 3\n", 0)
		s.seq.Add(1) // a gap
		s.publish(0)
		expect(t, s.Subscribe(Options{Since: 3}), "snapshot 5\n", 0)
	})
}

func TestAFrozenSubscriberDelaysNobodyAndHoldsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSource()
		frozen, lively := s.Subscribe(Options{Since: 1}), s.Subscribe(Options{Since: 1})
		for seq := 2; seq <= 3000; seq++ {
			time.Sleep(time.Second)
			s.publish(1000)
			expect(t, lively, fmt.Sprintf("%d%1000s\n", seq, ""), 0)
		}
		if held, size := len(s.ring.bytes), 2*ringPerSubscriber; held > 2*size || held < size {
			t.Errorf("the ring holds %d bytes", held)
		}
		expect(t, frozen, "snapshot 3000\n", 0)
	})
}

func TestOneLargeBunchOfLinesFitsInASmallRoomsRing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, bunch := newSource(), "2\n"+strings.Repeat("3", 3*ringPerSubscriber)+"\n4\n"
		subscriber := s.Subscribe(Options{Since: 1})
		s.Publish(2, []byte(bunch))
		expect(t, subscriber, bunch, 0)
	})
}

func TestAHallThatHasDroppedOutCanResumeFromFarBack(t *testing.T) {
	s := newSource()
	var hall []*Subscriber
	for range largeAudience {
		hall = append(hall, s.Subscribe(Options{}))
	}
	for _, subscriber := range hall {
		subscriber.Close()
	}
	for range 2999 {
		s.publish(1000)
	}
	if missed, _ := s.Subscribe(Options{Since: 2750}).Next(); !bytes.HasPrefix(missed, []byte("2751 ")) || bytes.Count(missed, []byte("\n")) != 250 {
		t.Errorf("resuming from 2750 gave %.20q", missed)
	}
	if held := len(s.ring.bytes); held > 2*largestRing {
		t.Errorf("the ring holds %d bytes", held)
	}
}

func TestAPrivateLineFollowsItsUpdateInTheSameMessage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSource()
		sender, other := s.Subscribe(Options{Since: 1}), s.Subscribe(Options{Since: 1})
		sender.Send(2, []byte("ack\n"))
		sender.Send(0, []byte("refusal\n"))
		expect(t, sender, "refusal\n", 0)
		s.publish(0)
		expect(t, sender, "2\nack\n", 0)
		expect(t, other, "2\n", 0)
	})
}

func TestASubscriberThatIgnoresItsPrivateLinesIsDropped(t *testing.T) {
	subscriber := newSource().Subscribe(Options{})
	for range 3 {
		subscriber.Send(0, make([]byte, maxBacklog/2))
	}
	if _, err := subscriber.Next(); !errors.Is(err, ErrClosed) {
		t.Errorf("got %v, want ErrClosed", err)
	}
}

func TestClosingTheHubDeliversWhatIsWaitingFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSource()
		subscriber := s.Subscribe(Options{Since: 1})
		s.publish(0)
		s.Close()
		expect(t, subscriber, "2\n", 0)
		if _, err := subscriber.Next(); !errors.Is(err, ErrClosed) {
			t.Errorf("got %v, want ErrClosed", err)
		}
	})
}

func TestSubscribersShareOneCopyOfALine(t *testing.T) {
	s := newSource()
	a, b := s.Subscribe(Options{Since: 1}), s.Subscribe(Options{Since: 1})
	s.publish(0)
	first, _ := a.Next()
	second, _ := b.Next()
	if &first[0] != &second[0] {
		t.Error("each subscriber got a copy")
	}
}

func TestPushedSubscribersThatAreStuckOrFailDelayNoOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, unstuck := newSource(), make(chan struct{})
		heard, endings := make([]string, 30), make(chan any, 30)
		for k := range heard {
			s.Subscribe(Options{Since: 1}).Push(func(message []byte) error {
				switch k % 3 {
				case 0:
					<-unstuck
				case 1:
					panic("a fault")
				}
				heard[k] += string(message)
				return nil
			}, func(fault any) { endings <- fault })
		}
		for range 2 {
			s.publish(0)
			time.Sleep(time.Second)
		}
		synctest.Wait()
		if got := strings.Join(heard, ""); got != strings.Repeat("2\n3\n", 10) || len(endings) != 10 {
			t.Errorf("%d have ended, and the rest heard %q", len(endings), got)
		}
		s.publish(0)
		s.Close()
		close(unstuck)
		synctest.Wait()
		if got := strings.Join(heard, ""); got != strings.Repeat("2\n3\n4\n", 20) || len(endings) != 30 || <-endings != "a fault" {
			t.Errorf("in the end they heard %q", got)
		}
	})
}

func TestALineCostsAPushedSubscriberNoAllocation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSource()
		defer s.Close()
		for range 1000 {
			s.Subscribe(Options{Since: 1}).Push(func([]byte) error { return nil }, func(any) {})
		}
		if allocations := testing.AllocsPerRun(20, func() {
			s.publish(0)
			time.Sleep(time.Second)
		}); allocations > 100 {
			t.Errorf("a line to 1,000 took %v allocations", allocations)
		}
	})
}

func TestLinesThatSomebodyAwaitsOvertakeThoseThatNobodyDoes(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that one writer takes them in turn
	synctest.Test(t, func(t *testing.T) {
		const rooms, students = 20, 10
		var (
			sources []*source
			mu      sync.Mutex
			written []int
		)
		for room := range rooms {
			sources = append(sources, newSource())
			for range students {
				sources[room].Subscribe(Options{Since: 1}).Push(func([]byte) error {
					mu.Lock()
					defer mu.Unlock()
					if written = append(written, room); len(written) == 1 {
						sources[rooms-1].Publish(3, []byte("3\n"))
					}
					return nil
				}, func(any) {})
			}
		}
		synctest.Wait()
		for _, s := range sources {
			s.PublishWhenFree(2, []byte("2\n"))
		}
		synctest.Wait()
		if turn := slices.Index(written, rooms-1); turn > 2*students || len(written) != rooms*students {
			t.Errorf("the awaited line was message %d of %d", turn, len(written))
		}
	})
}

func TestAHugeHallIsPublishedToOftenAndStillWrittenToSeldom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const audience = 10_000
		s := newSource()
		defer s.Close()
		for range audience {
			s.Subscribe(Options{})
		}
		var messages, lines atomic.Int64
		s.Subscribe(Options{Since: 1}).Push(func(message []byte) error {
			messages.Add(1)
			lines.Add(int64(bytes.Count(message, []byte("\n"))))
			return nil
		}, func(any) {})
		for start := time.Now(); time.Since(start) < time.Second; time.Sleep(s.Pace(audience)) {
			s.publish(0)
		}
		if lines.Load() < 30 || messages.Load() > 8 {
			t.Errorf("a second brought %d lines in %d messages", lines.Load(), messages.Load())
		}
	})
}
