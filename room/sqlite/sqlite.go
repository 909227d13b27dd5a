// Package sqlite keeps rooms, their journals, lessons and attachments in one SQLite file.
package sqlite

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"os"

	"github.com/pressly/goose/v3"

	"github.com/chalknet/chalknet/room/lru"
)

//go:embed migrations/*.sql
var migrations embed.FS

// Store is safe for concurrent use.
type Store struct {
	reader      *sql.DB
	writer      *writer
	tails       *tails
	cleaner     *cleaner
	stopSweeper func()
	erasures    *lru.Cache[int64, foldedErasures] // by the room's number
}

// Open opens the database at path, making it or bringing it up to date first.
func Open(ctx context.Context, path string) (*Store, error) {
	var db *sql.DB
	space := &reserve{path: path + "-reserve"}
	if err := space.retryWithSpace(func() (err error) {
		db, err = openForWriting(ctx, path)
		return err
	}); mayBeFull(err) {
		return nil, fmt.Errorf("%s: its disk seems to be full (%w); free a little space", path, err)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	tails, err := loadTails(ctx, db)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), db.Close())
	}
	reader, err := sql.Open("sqlite", addressOf(path)+"&_pragma=query_only(1)")
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	reader.SetMaxOpenConns(4)
	reader.SetMaxIdleConns(4)
	store := &Store{reader: reader, writer: startWriter(db, tails), tails: tails, erasures: lru.New[int64, foldedErasures](8 << 20)}
	store.cleaner, store.stopSweeper = startCleaner(reader, store.writer, space), startSweeper(store.writer)
	// These were being uploaded or deleted when the server last stopped.
	unfinished, err := query(ctx, reader, scanNumber, `SELECT number FROM rooms WHERE unfinished`)
	if err != nil {
		return nil, errors.Join(err, store.Close())
	}
	store.cleaner.remove(unfinished)
	return store, nil
}

func openForWriting(ctx context.Context, path string) (*sql.DB, error) {
	if err := inspect(ctx, path); err != nil {
		return nil, err
	}
	// SQLite would make the file readable by all, and its log copies that mode.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	if err := file.Close(); err != nil {
		return nil, err
	}
	// On macOS a plain fsync stops at the drive's cache, and only fullfsync reaches the disk.
	db, err := sql.Open("sqlite", addressOf(path)+"&_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=fullfsync(1)"+
		fmt.Sprintf("&_pragma=checkpoint_fullfsync(1)&_pragma=secure_delete(1)&_pragma=wal_autocheckpoint(%d)&_pragma=journal_size_limit(%d)", checkpointPages, largestIdleLog))
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	if err := migrate(ctx, db); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	if err := allowShrinking(ctx, db); err != nil {
		slog.Warn("the database could not be rewritten, so it will not shrink; the next start tries again", "error", err)
	}
	return db, nil
}

// allowShrinking rewrites the file, once, with the map of its pages that SQLite needs to move them.
func allowShrinking(ctx context.Context, db *sql.DB) error {
	var isAllowed bool
	err := db.QueryRowContext(ctx, `SELECT auto_vacuum > 0 FROM pragma_auto_vacuum`).Scan(&isAllowed)
	if err == nil && !isAllowed {
		// The log is emptied first. A rewrite that fills the disk could otherwise leave no room to do so.
		_, err = db.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE); PRAGMA auto_vacuum = INCREMENTAL; VACUUM`)
	}
	return err
}

// Close waits for the writes under way. No call may follow it.
func (s *Store) Close() error {
	s.cleaner.close()
	s.stopSweeper()
	return errors.Join(s.reader.Close(), s.writer.close())
}

func addressOf(path string) string {
	return fmt.Sprintf("file:%s?_pragma=busy_timeout(%d)", url.PathEscape(path), busyTimeout)
}

func migrator(db *sql.DB) (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(goose.DialectSQLite3, db, files)
}

func migrate(ctx context.Context, db *sql.DB) error {
	provider, err := migrator(db)
	if err == nil {
		_, err = provider.Up(ctx)
	}
	return err
}
