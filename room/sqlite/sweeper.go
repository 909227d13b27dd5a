package sqlite

import (
	"context"
	"database/sql"
	"log/slog"
	"maps"
	"math"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	sweepEvery = 500 * time.Millisecond
	// A busy room files its own tail when it is due, so the sweeper leaves it this long.
	sweepAfter   = time.Second
	tailsPerStep = 16
)

// startSweeper keeps the table recent small. It files the tails of rooms that have gone quiet,
// and deletes the rows that no tail needs. With no tails it sleeps.
func startSweeper(w *writer) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		var next <-chan time.Time
		complaints := rate.Sometimes{Interval: time.Hour}
		for {
			changed := w.tails.changed
			if next != nil {
				changed = nil
			}
			select {
			case <-changed:
				next = time.After(sweepEvery)
			case <-next:
				next = nil
				if err := sweep(ctx, w); err != nil && ctx.Err() == nil {
					complaints.Do(func() { slog.Warn("cannot tidy the latest entries away yet", "error", err) })
					next = time.After(tailLife)
				} else if len(w.tails.all()) > 0 {
					next = time.After(sweepEvery)
				}
			case <-ctx.Done():
				return
			}
		}
	})
	return func() {
		cancel()
		running.Wait()
	}
}

func sweep(ctx context.Context, w *writer) (err error) {
	for more := true; more && err == nil; {
		err = w.do(ctx, func(ctx context.Context, tx *sql.Tx) (err error) {
			more, err = w.tails.sweepSome(ctx, tx, time.Now().Add(-sweepAfter))
			return err
		})
	}
	return err
}

// sweepSome files a few of the tails that were due by some time, and reports whether there are more.
func (t *tails) sweepSome(ctx context.Context, tx *sql.Tx, dueBy time.Time) (more bool, _ error) {
	all, filed, firstNeeded := t.all(), 0, int64(math.MaxInt64)
	var spared []int64
	maps.Copy(all, t.staged)
	for id, end := range all {
		switch {
		case end == nil:
		case t.damaged[id]:
			spared = append(spared, end.room)
		case end.due.Before(dueBy) && filed < tailsPerStep:
			if err := t.file(ctx, tx, id, end); err != nil {
				t.damaged[id] = !mayBeFull(err) // to go on trying would fail the live edits that share its transaction
				return false, err
			}
			filed++
		case !end.isEmpty():
			firstNeeded = min(firstNeeded, end.firstRow)
		}
	}
	_, err := tx.ExecContext(ctx, `DELETE FROM recent WHERE number < ? AND room NOT IN (SELECT value FROM json_each(?))`, firstNeeded, jsonList(spared))
	return filed == tailsPerStep, err
}
