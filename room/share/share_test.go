package share

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// work stands for so much computing, in a turn.
func work(ctx context.Context, s *Share, length time.Duration) error {
	return s.Do(ctx, func() error {
		time.Sleep(length)
		return nil
	})
}

// keepBusy has one goroutine work in each share until the returned function is called, which gives the time that each got.
func keepBusy(t *testing.T, length time.Duration, shares ...*Share) (stop func() []time.Duration) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	var busy sync.WaitGroup
	got := make([]time.Duration, len(shares))
	for k, s := range shares {
		busy.Go(func() {
			for ctx.Err() == nil && work(ctx, s, length) == nil {
				got[k] += length
			}
		})
	}
	return func() []time.Duration {
		cancel()
		busy.Wait()
		return got
	}
}

func partsOf(parent *Share, count int) (parts []*Share) {
	for range count {
		parts = append(parts, parent.Part(Limit{}))
	}
	return parts
}

func checkNear(t *testing.T, what string, got, want time.Duration) {
	t.Helper()
	if (got - want).Abs() > want/10 {
		t.Errorf("%s: %v, want about %v", what, got, want)
	}
}

func TestOwnersGetEqualTimeHoweverManyPartsTheyHaveAndHoweverLongTheirTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		all := New(Limit{Cores: 0.5})
		stopCrowd := keepBusy(t, 20*time.Millisecond, partsOf(all.Part(Limit{}), 99)...)
		stopLoner := keepBusy(t, time.Millisecond, partsOf(all.Part(Limit{}), 1)...)
		time.Sleep(100 * time.Second)
		loner, crowd := stopLoner()[0], stopCrowd()
		checkNear(t, "the loner's time", loner, 25*time.Second)
		for _, each := range crowd {
			checkNear(t, "the time of one in the crowd", each, 25*time.Second/99)
		}
	})
}

func TestANewcomerWaitsForOneTurnAndNotForTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		all := New(Limit{})
		defer keepBusy(t, 20*time.Millisecond, partsOf(all.Part(Limit{}), 99)...)()
		time.Sleep(time.Second)
		start := time.Now()
		if err := work(t.Context(), all.Part(Limit{}), 0); err != nil || time.Since(start) > 20*time.Millisecond {
			t.Errorf("waited for %v: %v", time.Since(start), err)
		}
	})
}

func TestALongJobLetsOthersInAndIsChargedInFull(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		all, start := New(Limit{Cores: 0.5}), time.Now()
		var job sync.WaitGroup
		job.Go(func() {
			_ = all.Part(Limit{}).DoLong(t.Context(), func(ctx context.Context) error {
				for k := 0; k < 4000 && ctx.Err() == nil; k++ {
					time.Sleep(time.Millisecond)
				}
				return nil
			})
		})
		time.Sleep(time.Second)
		if err := work(t.Context(), all.Part(Limit{}), 0); err != nil || time.Since(start) > time.Second+2*timeSlice {
			t.Errorf("got a turn after %v: %v", time.Since(start), err)
		}
		job.Wait()
		checkNear(t, "4 s of work on half a core", time.Since(start), 8*time.Second)
	})
}

func TestAnOwnerGetsOneBurstHoweverItSpacesItsTurnsAndIsThenForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		owners, start := Owners[string]{Each: Limit{Cores: 0.1, Burst: time.Second}}, time.Now()
		for k := range 300 {
			_ = owners.Do(t.Context(), "one", func() error {
				time.Sleep(10 * time.Millisecond)
				return nil
			})
			if k == 99 {
				checkNear(t, "the burst", time.Since(start), time.Second)
			}
		}
		checkNear(t, "3 s of work", time.Since(start), 20*time.Second)
		time.Sleep(11 * time.Second)
		owners.mu.Lock()
		defer owners.mu.Unlock()
		if len(owners.byKey) > 0 {
			t.Error("an idle owner is remembered")
		}
	})
}

func TestNoTurnIsLostToAFullQueueACancellationOrAPanic(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		all := New(Limit{})
		own := all.Part(Limit{Queue: 1})
		go func() { _ = work(t.Context(), all, time.Minute) }()
		synctest.Wait()
		impatient, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		results := make(chan error)
		for range 3 { // one waits above, one in its own queue, and one does not fit
			go func() { results <- work(impatient, own, 0) }()
		}
		for _, want := range []error{ErrTooMany, context.DeadlineExceeded, context.DeadlineExceeded} {
			if err := <-results; !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
		}
		func() {
			defer func() { _ = recover() }()
			_ = own.Do(t.Context(), func() error { panic("a fault") })
		}()
		if err := work(t.Context(), own, 0); err != nil {
			t.Error(err)
		}
	})
}
