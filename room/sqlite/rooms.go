package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/registry"
)

const selectRooms = `SELECT id, code, join_key, replay_key, created FROM rooms `

// Create implements registry.Store.
func (s *Store) Create(ctx context.Context, identity room.Identity, first room.Entry) error {
	return s.writer.do(ctx, func(ctx context.Context, tx *sql.Tx) error {
		var number int64
		err := tx.QueryRowContext(ctx, `
			INSERT INTO rooms (id, code, join_key, replay_key, created, position) VALUES (?, ?, ?, ?, ?, ?)
			ON CONFLICT (code) DO NOTHING RETURNING number`,
			identity.ID, identity.Code, identity.JoinKey, identity.ReplayKey, identity.Created.UnixMilli(), first.Position,
		).Scan(&number)
		if errors.Is(err, sql.ErrNoRows) {
			return declined{registry.ErrCodeTaken}
		}
		if err != nil {
			return err
		}
		return insertEntry(ctx, tx, number, first)
	})
}

// ByCode implements registry.Store.
func (s *Store) ByCode(ctx context.Context, code string) (room.Identity, error) {
	return only(query(ctx, s.reader, scanIdentity, selectRooms+`WHERE code = ?`, code))
}

// ByReplayKey implements registry.Store.
func (s *Store) ByReplayKey(ctx context.Context, key string) (room.Identity, error) {
	return only(query(ctx, s.reader, scanIdentity, selectRooms+`WHERE replay_key = ?`, key))
}

// Recent implements registry.Store.
func (s *Store) Recent(ctx context.Context, limit int) ([]room.Identity, error) {
	return query(ctx, s.reader, scanIdentity, selectRooms+`ORDER BY number DESC LIMIT ?`, limit)
}

func scanIdentity(rows *sql.Rows, identity *room.Identity) error {
	var created int64
	err := rows.Scan(&identity.ID, &identity.Code, &identity.JoinKey, &identity.ReplayKey, &created)
	identity.Created = time.UnixMilli(created)
	return err
}

func only(found []room.Identity, err error) (room.Identity, error) {
	if err == nil && len(found) == 0 {
		err = registry.ErrNotFound
	}
	if err != nil {
		return room.Identity{}, err
	}
	return found[0], nil
}

// query reads every row at once, so that no caller holds a connection for long.
func query[T any](ctx context.Context, db *sql.DB, scan func(*sql.Rows, *T) error, text string, args ...any) ([]T, error) {
	rows, err := db.QueryContext(ctx, text, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var row T
		if err := scan(rows, &row); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}
