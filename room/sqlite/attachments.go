package sqlite

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"github.com/chalknet/chalknet/room/library"
)

// isStored is the condition that the attachment named wanted.value is whole and has a user.
const isStored = `(
	(SELECT count(*) = min(parts) FROM attachments WHERE name = wanted.value) IS TRUE
	AND EXISTS (SELECT 1 FROM attachment_uses WHERE name = wanted.value))`

// PutAttachment implements library.Store. Each part has a write of its own, which lets live rooms' appends in between.
// The use is stored with the first, and the cleaner touches nothing that has one.
func (s *Store) PutAttachment(ctx context.Context, user library.User, until time.Time, name string, data []byte) error {
	parts := max((len(data)+bytesPerStep-1)/bytesPerStep, 1)
	for place := range parts {
		part := data[place*bytesPerStep : min((place+1)*bytesPerStep, len(data))]
		err := s.writer.do(ctx, func(ctx context.Context, tx *sql.Tx) error {
			if place == 0 {
				if err := addUses(ctx, tx, user, until, []string{name}); err != nil {
					return err
				}
			}
			_, err := tx.ExecContext(ctx, `INSERT INTO attachments VALUES (?, ?, ?, ifnull(?, x'')) ON CONFLICT DO NOTHING`, name, place, parts, part)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// addUses never shortens a use, and leaves one that does not change unwritten.
func addUses(ctx context.Context, tx *sql.Tx, user library.User, until time.Time, names []string) error {
	if len(names) == 0 {
		return nil
	}
	_, err := tx.ExecContext(ctx, `
		INSERT INTO attachment_uses SELECT ?, value, ? FROM json_each(?) WHERE true
		ON CONFLICT DO UPDATE SET until = max(until, excluded.until) WHERE until IS NOT NULL`,
		user, sql.NullInt64{Int64: until.UnixMilli(), Valid: !until.IsZero()}, jsonList(names))
	return err
}

func jsonList[T string | int64](values []T) string {
	list, _ := json.Marshal(append([]T{}, values...)) // these always encode
	return string(list)
}

// Attachment implements library.Store.
func (s *Store) Attachment(ctx context.Context, name string) ([]byte, error) {
	parts, err := query(ctx, s.reader, scanBytes, `
		SELECT data FROM (SELECT ? AS value) AS wanted JOIN attachments ON name = wanted.value WHERE `+isStored+` ORDER BY place`, name)
	if err == nil && len(parts) == 0 {
		err = library.ErrNotFound
	}
	return bytes.Join(parts, nil), err
}

// MissingAttachments implements library.Store.
func (s *Store) MissingAttachments(ctx context.Context, names []string) ([]string, error) {
	return query(ctx, s.reader, scanText, `SELECT value FROM json_each(?) AS wanted WHERE NOT `+isStored+` ORDER BY key`, jsonList(names))
}

// Release implements library.Store.
func (s *Store) Release(ctx context.Context, user library.User) error {
	return s.deleteAndClean(ctx, `DELETE FROM attachment_uses WHERE user = ?`, user)
}

// ReleaseNamed implements library.Store.
func (s *Store) ReleaseNamed(ctx context.Context, user library.User, names []string) error {
	return s.deleteAndClean(ctx, `DELETE FROM attachment_uses WHERE user = ? AND name IN (SELECT value FROM json_each(?))`, user, jsonList(names))
}

// ReleaseExpired implements library.Store.
func (s *Store) ReleaseExpired(ctx context.Context, now time.Time) error {
	return s.deleteAndClean(ctx, `DELETE FROM attachment_uses WHERE until <= ?`, now.UnixMilli())
}

// deleteAndClean gets through on a full disk. If the last statement deletes anything, the cleaner then takes what has no user left.
func (s *Store) deleteAndClean(ctx context.Context, statements string, args ...any) error {
	var deleted int64
	err := s.cleaner.write(context.WithoutCancel(ctx), func(ctx context.Context, tx *sql.Tx) error {
		result, err := tx.ExecContext(ctx, statements, args...)
		if err == nil {
			deleted, err = result.RowsAffected()
		}
		return err
	})
	if err == nil && deleted > 0 {
		s.cleaner.remove(nil)
	}
	return err
}

// overwriteUnused deletes the attachments that have no user, a part at a time. Each step checks again, for a new one.
func (c *cleaner) overwriteUnused(ctx context.Context) error {
	names, err := query(ctx, c.reader, scanText, `SELECT name FROM attachments EXCEPT SELECT name FROM attachment_uses`)
	for _, name := range names {
		if err != nil {
			break
		}
		err = c.repeat(ctx, func(ctx context.Context, tx *sql.Tx) (more bool, _ error) {
			left, err := query(ctx, tx, scanNumber, `
				DELETE FROM attachments WHERE name = ?1 AND place = (SELECT max(place) FROM attachments WHERE name = ?1)
				AND NOT EXISTS (SELECT 1 FROM attachment_uses WHERE name = ?1) RETURNING place`, name)
			return len(left) > 0 && left[0] > 0, err
		})
	}
	return err
}
