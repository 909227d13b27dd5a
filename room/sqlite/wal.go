package sqlite

import (
	"context"
	"errors"
	"fmt"
)

const (
	pageBytes = 4096 // SQLite's default
	// SQLite copies its log into the database whenever the log has this many pages.
	checkpointPages = 512
	// A log that a backup has made grow is cut back to this, once it has been copied.
	largestIdleLog = 2 * checkpointPages * pageBytes
	busyTimeout    = 5000 // milliseconds
)

// copyLog copies the log into the database as far as readers allow, and fails if one holds much of it back.
func (w *writer) copyLog(ctx context.Context) error {
	var busy, pages, copied int
	err := w.db.QueryRowContext(ctx, `PRAGMA wal_checkpoint(PASSIVE)`).Scan(&busy, &pages, &copied)
	if err == nil && pages-copied > checkpointPages {
		return errLogInUse
	}
	return err
}

// emptyLog copies all of the log and cuts it to nothing. No room can commit meanwhile,
// so it waits for readers only as long as one of the store's own reads takes.
func (w *writer) emptyLog(ctx context.Context) error {
	conn, err := w.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	setTimeout := func(milliseconds int) error {
		_, err := conn.ExecContext(context.WithoutCancel(ctx), fmt.Sprintf(`PRAGMA busy_timeout = %d`, milliseconds))
		return err
	}
	var busy, pages, copied int
	if err = setTimeout(10); err == nil {
		err = conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &pages, &copied)
	}
	if err == nil && busy != 0 {
		err = errLogInUse
	}
	return errors.Join(err, setTimeout(busyTimeout))
}
