package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room"
)

// A slow download reads a page at a time, so that it never pins SQLite's log.
const updatesPerPage = 1000

type journal struct {
	store *Store
	id    uuid.UUID
}

// Journal implements registry.Store.
func (s *Store) Journal(id uuid.UUID) room.Journal { return journal{s, id} }

func (j journal) Append(ctx context.Context, entry room.Entry) error {
	return j.store.writer.do(ctx, func(ctx context.Context, tx *sql.Tx) error {
		var number int64
		err := tx.QueryRowContext(ctx, `UPDATE rooms SET position = ?1 WHERE id = ?2 AND position = ?1 - 1 RETURNING number`,
			entry.Position, j.id).Scan(&number)
		if errors.Is(err, sql.ErrNoRows) {
			return declined{fmt.Errorf("position %d is not the journal's next", entry.Position)}
		}
		if err != nil {
			return err
		}
		return insertEntry(ctx, tx, number, entry)
	})
}

func insertEntry(ctx context.Context, tx *sql.Tx, number int64, entry room.Entry) error {
	if entry.Checkpoint {
		if _, err := tx.ExecContext(ctx, `DELETE FROM privates WHERE room = ?`, number); err != nil {
			return err
		}
	}
	if len(entry.Update) > 0 {
		if _, err := tx.ExecContext(ctx, `INSERT INTO updates VALUES (?, ?, ?)`, number, entry.Position, entry.Update); err != nil {
			return err
		}
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO privates VALUES (?, ?, ?)`, number, entry.Position, entry.Private)
	return err
}

func (j journal) Load(ctx context.Context) ([]room.Entry, error) {
	entries, err := query(ctx, j.store.reader,
		func(rows *sql.Rows, entry *room.Entry) error {
			return rows.Scan(&entry.Position, &entry.Update, &entry.Private)
		}, `
		SELECT position, line, data FROM privates LEFT JOIN updates USING (room, position)
		WHERE room = (SELECT number FROM rooms WHERE id = ?) ORDER BY position`, j.id)
	if len(entries) > 0 {
		entries[0].Checkpoint = true
	}
	return entries, err
}

// Updates implements registry.Store.
func (s *Store) Updates(ctx context.Context, id uuid.UUID) iter.Seq2[[]byte, error] {
	scan := func(rows *sql.Rows, entry *room.Entry) error { return rows.Scan(&entry.Position, &entry.Update) }
	return func(yield func([]byte, error) bool) {
		for after := uint64(0); ; {
			page, err := query(ctx, s.reader, scan, `
				SELECT position, line FROM updates
				WHERE room = (SELECT number FROM rooms WHERE id = ?) AND position > ? ORDER BY position LIMIT ?`,
				id, after, updatesPerPage)
			if err != nil {
				yield(nil, err)
				return
			}
			for _, entry := range page {
				if !yield(entry.Update, nil) {
					return
				}
				after = entry.Position
			}
			if len(page) < updatesPerPage {
				return
			}
		}
	}
}
