package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"runtime"
)

// writer makes every write on one connection. Those that wait share a
// transaction, so a hundred busy rooms cost one sync to disk and not a hundred.
type writer struct {
	db       *sql.DB
	tails    *tails
	queue    chan write
	finished chan struct{}
}

type write struct {
	run    func(context.Context, *sql.Tx) error
	result chan error
}

// noChangeError is an error from a write that changed nothing, so the rest may go on.
type noChangeError struct{ error }

func startWriter(db *sql.DB, tails *tails) *writer {
	w := &writer{db: db, tails: tails, queue: make(chan write, 1024), finished: make(chan struct{})}
	go func() {
		defer close(w.finished)
		for first := range w.queue {
			runtime.Gosched() // so that rooms which are about to write can join
			group := []write{first}
			for range len(w.queue) {
				group = append(group, <-w.queue)
			}
			results := make([]error, len(group))
			failure := w.commit(group, results)
			tails.endTransaction(failure == nil)
			for i, each := range group {
				each.result <- errors.Join(results[i], failure)
			}
		}
	}()
	return w
}

// do returns once the write is on disk, or has failed.
func (w *writer) do(ctx context.Context, run func(context.Context, *sql.Tx) error) error {
	result := make(chan error, 1)
	select {
	case w.queue <- write{run, result}:
		return <-result
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (w *writer) exec(ctx context.Context, statement string, args ...any) error {
	return w.do(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, statement, args...)
		return err
	})
}

func (w *writer) commit(group []write, results []error) error {
	ctx := context.Background()
	tx, err := w.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	for i, each := range group {
		err := each.run(ctx, tx)
		if refused, ok := errors.AsType[noChangeError](err); ok {
			results[i] = refused.error
		} else if err != nil {
			_ = tx.Rollback() // SQLite may have rolled back already
			return err
		}
	}
	return tx.Commit()
}

func (w *writer) close() error {
	close(w.queue)
	<-w.finished
	return w.db.Close()
}
