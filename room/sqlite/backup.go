package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Backup copies one moment of a database, which a server may be writing to, into a new file.
// The file appears only once it is whole.
func Backup(ctx context.Context, path, target string) error {
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("there is no database to copy: %w", err)
	}
	if err := checkLogHasDatabase(path); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if _, err := os.Lstat(target); err == nil {
		return fmt.Errorf("%s exists already; choose a new name", target)
	}
	partial, err := os.CreateTemp(filepath.Dir(target), ".chalknet-backup-")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	defer partial.Close()
	db, err := sql.Open("sqlite", addressOf(path)+"&mode=ro")
	if err != nil {
		return err
	}
	defer db.Close()
	if _, err := db.ExecContext(ctx, `VACUUM INTO ?`, partial.Name()); err != nil {
		return err
	}
	if err := errors.Join(partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), target)
}

// OpenCopy opens a new copy of a backup, and leaves the backup as it is.
func OpenCopy(ctx context.Context, backup, target string) (*Store, error) {
	if info, err := os.Stat(backup); err == nil && info.Size() == 0 {
		return nil, errors.New("the file is empty")
	}
	if err := Backup(ctx, backup, target); err != nil {
		return nil, err
	}
	return Open(ctx, target)
}
