package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/time/rate"
	codes "modernc.org/sqlite/lib"
)

const (
	// A step is all that a live room's edit can find in its way.
	bytesPerStep = 256 << 10
	// Whoever deletes waits this long for the room to be overwritten. After that it goes on without them.
	longestWait = 3 * time.Second
	retryAfter  = time.Second
)

// errLogInUse says that a reader, such as a backup, still needs the old pages.
var errLogInUse = errors.New("the log is being read")

// cleaner overwrites the rows of deleted rooms and unused attachments, and gives their space back to the disk. It works in
// small steps between live rooms' commits, stands aside during a backup, and goes on after a restart.
type cleaner struct {
	reader  *sql.DB
	writer  *writer
	reserve *reserve

	mu      sync.Mutex
	rooms   []int64       // by number
	passEnd chan struct{} // closed when the next pass to begin has ended
	woken   chan struct{}

	stop    context.CancelFunc
	running sync.WaitGroup
}

func startCleaner(reader *sql.DB, writer *writer, reserve *reserve) *cleaner {
	ctx, stop := context.WithCancel(context.Background())
	c := &cleaner{reader: reader, writer: writer, reserve: reserve, passEnd: make(chan struct{}), woken: make(chan struct{}, 1), stop: stop}
	c.running.Go(func() { c.run(ctx) })
	return c
}

func (c *cleaner) close() {
	c.stop()
	c.running.Wait()
}

// remove returns once the rooms have left no trace, or when that is going to take a while.
func (c *cleaner) remove(rooms []int64) {
	c.mu.Lock()
	c.rooms = append(c.rooms, rooms...)
	passEnd := c.passEnd
	c.mu.Unlock()
	select {
	case c.woken <- struct{}{}:
	default:
	}
	select {
	case <-passEnd:
	case <-time.After(longestWait):
	}
}

func (c *cleaner) run(ctx context.Context) {
	var (
		rooms      []int64
		retry      <-chan time.Time
		complaints = rate.Sometimes{Interval: time.Hour}
	)
	for {
		select {
		case <-c.woken:
		case <-retry:
		case <-ctx.Done():
			return
		}
		c.mu.Lock()
		passEnd := c.passEnd
		rooms, c.rooms, c.passEnd = append(rooms, c.rooms...), nil, make(chan struct{})
		c.mu.Unlock()

		err := c.pass(ctx, rooms)
		close(passEnd)
		if err == nil {
			rooms, retry = nil, nil
			continue
		}
		retry = time.After(retryAfter)
		if !errors.Is(err, errLogInUse) && ctx.Err() == nil {
			complaints.Do(func() { slog.Warn("cannot clear deleted rooms out of the database yet", "error", err) })
		}
	}
}

// pass overwrites before it shrinks, or rows at the end of the file would be cut off as they are.
func (c *cleaner) pass(ctx context.Context, rooms []int64) error {
	for _, number := range rooms {
		if err := ignoreCorruption(c.overwrite(ctx, number)); err != nil {
			return err
		}
	}
	if err := ignoreCorruption(c.overwriteUnused(ctx)); err != nil {
		return err
	}
	if err := ignoreCorruption(c.repeat(ctx, shrinkSome)); err != nil {
		return err
	}
	// The file's own pages have been zeroed, but the log still holds old copies.
	if err := c.reserve.retryWithSpace(func() error { return c.writer.emptyLog(ctx) }); err != nil {
		return err
	}
	c.reserve.refill()
	return nil
}

// ignoreCorruption gives up on work that cannot succeed. To go on trying would hold up
// every later deletion, and fail the live edits that share its transaction.
func ignoreCorruption(err error) error {
	if !hasCode(err, codes.SQLITE_CORRUPT) {
		return err
	}
	slog.Warn("the database is damaged, so part of what was deleted stays in it", "error", err)
	return nil
}

func (c *cleaner) overwrite(ctx context.Context, number int64) error {
	for _, table := range roomTables {
		if err := c.repeat(ctx, table.deleteSome(number)); err != nil {
			return err
		}
	}
	return c.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `DELETE FROM codes WHERE room = ?`, number); err != nil {
			return err
		}
		ids, err := query(ctx, tx, scanText, `DELETE FROM rooms WHERE number = ? RETURNING id`, number)
		if err != nil || len(ids) == 0 {
			return err
		}
		// An upload that a crash broke off still has its id, and its pictures.
		if id, notAnID := uuid.Parse(ids[0]); notAnID == nil {
			err = deleteBelongings(ctx, tx, id)
		}
		return err
	})
}

// step does a little of some work, and reports whether there may be more.
type step func(ctx context.Context, tx *sql.Tx) (more bool, err error)

// repeat copies the log into the database before each step, which keeps the log small enough for a full disk.
func (c *cleaner) repeat(ctx context.Context, next step) (err error) {
	for more := true; more && err == nil; {
		if err = c.reserve.retryWithSpace(func() error { return c.writer.copyLog(ctx) }); err == nil {
			err = c.write(ctx, func(ctx context.Context, tx *sql.Tx) (err error) {
				more, err = next(ctx, tx)
				return err
			})
		}
	}
	return err
}

// write is the writer's do, for a write that must get through on a full disk.
func (c *cleaner) write(ctx context.Context, run func(context.Context, *sql.Tx) error) error {
	return c.reserve.retryWithSpace(func() error { return c.writer.do(ctx, run) })
}

// roomTable is one that can hold much of a room. The key puts the room's rows in order.
type roomTable struct{ name, key, content string }

var roomTables = []roomTable{{"updates", "seq", "line"}, {"privates", "position", "data"}, {"erasures", "position", "erased"}, {"recent", "number", "updates"}}

func (t roomTable) deleteSome(number int64) step {
	return func(ctx context.Context, tx *sql.Tx) (more bool, _ error) {
		rows, err := tx.QueryContext(ctx, fmt.Sprintf(`SELECT %s, ifnull(length(%s), 0) FROM %s WHERE room = ? ORDER BY 1`, t.key, t.content, t.name), number)
		if err != nil {
			return false, err
		}
		defer rows.Close()
		var last, total int64
		for count := 0; count < rowsPerPage && total < bytesPerStep && rows.Next(); count++ {
			var size int64
			if err := rows.Scan(&last, &size); err != nil {
				return false, err
			}
			total, more = total+size, true
		}
		if err := errors.Join(rows.Err(), rows.Close()); err != nil || !more {
			return false, err
		}
		_, err = tx.ExecContext(ctx, fmt.Sprintf(`DELETE FROM %s WHERE room = ? AND %s <= ?`, t.name, t.key), number, last)
		return true, err
	}
}

// shrinkSome moves pages from the end of the file into free ones, and cuts the end off.
func shrinkSome(ctx context.Context, tx *sql.Tx) (more bool, _ error) {
	const pagesPerStep = bytesPerStep / pageBytes
	// It gives a row for each page, and goes only as far as it is read.
	freed, err := query(ctx, tx, func(*sql.Rows, *struct{}) error { return nil }, fmt.Sprintf(`PRAGMA incremental_vacuum(%d)`, pagesPerStep))
	return len(freed) == pagesPerStep, err
}
