package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"
)

// Reading every page of a larger file would keep a hall waiting after a restart.
// There, only the recordings and the attachments go unchecked, and damage to one fails its own replay or picture.
const largestFullCheck = 128 << 20

// inspect refuses a database that must not be written to, and changes none of its files.
func inspect(ctx context.Context, path string) error {
	if err := checkLogHasDatabase(path); err != nil {
		return err
	}
	file, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && file.Size() == 0 {
		return nil
	} else if err != nil {
		return err
	}
	address := addressOf(path) + "&mode=ro"
	if _, err := os.Stat(path + "-wal"); err != nil {
		address += "&immutable=1" // or SQLite would leave a log behind
	}
	db, err := sql.Open("sqlite", address)
	if err != nil {
		return err
	}
	defer db.Close()

	tables, err := query(ctx, db, scanText, `SELECT name FROM sqlite_schema WHERE type = 'table'`)
	if err != nil {
		return damaged(err)
	}
	if len(tables) == 0 {
		return nil
	}
	if err := checkVersion(ctx, db, tables); err != nil {
		return err
	}
	check := func(text string, args ...any) error {
		verdicts, err := query(ctx, db, scanText, text, args...)
		if err != nil || !slices.Equal(verdicts, []string{"ok"}) {
			return damaged(cmp.Or(err, errors.New(strings.Join(verdicts, "; "))))
		}
		return nil
	}
	if file.Size() <= largestFullCheck {
		return check(`PRAGMA quick_check`)
	}
	for _, table := range slices.DeleteFunc(tables, func(name string) bool { return name == "updates" || name == "attachments" }) {
		if err := check(`SELECT * FROM pragma_quick_check(?)`, table); err != nil {
			return err
		}
	}
	return nil
}

// checkLogHasDatabase keeps SQLite from taking a lost database for a new one, and deleting the log that may be all that is left of it.
func checkLogHasDatabase(path string) error {
	sizeOf := func(path string) int64 {
		if file, err := os.Stat(path); err == nil {
			return file.Size()
		}
		return 0
	}
	// SQLite writes the database's first page before it starts a log.
	if sizeOf(path) < pageBytes && sizeOf(path+"-wal") > 0 {
		return damaged(fmt.Errorf("it is empty or missing, but its log %s-wal is not", filepath.Base(path)))
	}
	return nil
}

func damaged(cause error) error {
	if mayBeFull(cause) {
		return cause
	}
	return fmt.Errorf("it is damaged (%.200s), and has been left as it is; restore a backup, or choose another folder with --data", cause.Error())
}

func checkVersion(ctx context.Context, db *sql.DB, tables []string) error {
	if !slices.Contains(tables, goose.DefaultTablename) {
		return errors.New("it is another program's database")
	}
	provider, err := migrator(db)
	if err != nil {
		return err
	}
	var stored int64
	if err := db.QueryRowContext(ctx, `SELECT ifnull(max(version_id), 0) FROM `+goose.DefaultTablename).Scan(&stored); err != nil {
		return damaged(err)
	}
	sources := provider.ListSources()
	if known := sources[len(sources)-1].Version; stored > known {
		return fmt.Errorf("a newer Chalknet wrote this database (version %d, and this one reads up to %d)", stored, known)
	}
	return nil
}

func scanText(rows *sql.Rows, text *string) error { return rows.Scan(text) }
