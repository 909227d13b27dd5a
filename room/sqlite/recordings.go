package sqlite

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"iter"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/registry"
)

// Long reads and writes go a page at a time, so that they hold little memory,
// never pin SQLite's log, and let live rooms' appends in between.
const (
	rowsPerPage  = 1000
	bytesPerPage = 512 << 10
)

const numberOfID = `(SELECT number FROM rooms WHERE id = ?1)`

type storedUpdate struct {
	seq  uint64
	line []byte
}

// Updates implements registry.Store.
func (s *Store) Updates(ctx context.Context, id uuid.UUID, after, until uint64) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		for after < until {
			page, err := s.readPage(ctx, id, after)
			if err != nil {
				yield(nil, err)
				return
			}
			for _, row := range page {
				for line := range bytes.Lines(row.line) {
					if seq := room.SeqOf(line); seq > after && seq <= until && !yield(line, nil) {
						return
					}
				}
				after = row.seq
			}
		}
	}
}

func (s *Store) readPage(ctx context.Context, id uuid.UUID, after uint64) ([]storedUpdate, error) {
	rows, err := s.reader.QueryContext(ctx, `
		SELECT seq, line FROM updates WHERE room = (SELECT number FROM rooms WHERE id = ? AND NOT unfinished)
		AND seq > ? ORDER BY seq`, id, after)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var page []storedUpdate
	for size := 0; size < bytesPerPage && rows.Next(); {
		var update storedUpdate
		if err := rows.Scan(&update.seq, &update.line); err != nil {
			return nil, err
		}
		page, size = append(page, update), size+len(update.line)
	}
	if rows.Err() == nil && len(page) == 0 {
		return nil, registry.ErrNotFound // it was deleted meanwhile
	}
	return page, rows.Err()
}

// Erasures implements registry.Store.
func (s *Store) Erasures(ctx context.Context, id uuid.UUID) (all room.Erasures, err error) {
	parts, err := query(ctx, s.reader, func(rows *sql.Rows, part *room.Erasures) error {
		var text []byte
		if err := rows.Scan(&text); err != nil {
			return err
		}
		return json.Unmarshal(text, part)
	}, `SELECT erased FROM erasures WHERE room = `+numberOfID, id)
	for _, part := range parts {
		all = all.With(part)
	}
	return all, err
}

// Import implements registry.Store.
func (s *Store) Import(ctx context.Context, id uuid.UUID, updates iter.Seq2[room.Update, error], describe func() registry.Listing) (err error) {
	if err := s.writer.exec(ctx, `INSERT INTO rooms (id, unfinished) VALUES (?, 1)`, id); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, s.Delete(ctx, id))
		}
	}()
	var page []storedUpdate
	size := 0
	for update, err := range updates {
		if err != nil {
			return err
		}
		line := room.Line(update)
		if page, size = append(page, storedUpdate{update.Seq, line}), size+len(line); len(page) < rowsPerPage && size < bytesPerPage {
			continue
		}
		if err := s.writePage(ctx, id, page); err != nil {
			return err
		}
		page, size = page[:0], 0
	}
	if err := s.writePage(ctx, id, page); err != nil {
		return err
	}
	l := describe()
	return s.writer.exec(ctx, `
		UPDATE rooms SET replay_key = ?, title = ?, created = ?, seq = ?, length = ?, heads = ?, ended = ?, cut_short = ?, unfinished = 0
		WHERE id = ?`, l.ReplayKey, l.Title, l.Created.UnixMilli(), l.Seq, l.Length, l.Heads, l.Ended, l.CutShort, id)
}

func (s *Store) writePage(ctx context.Context, id uuid.UUID, page []storedUpdate) error {
	return s.writer.do(ctx, func(ctx context.Context, tx *sql.Tx) error {
		insert, err := tx.PrepareContext(ctx, `INSERT INTO updates VALUES (`+numberOfID+`, ?2, ?3)`)
		if err != nil {
			return err
		}
		defer insert.Close()
		for _, update := range page {
			if _, err := insert.ExecContext(ctx, id.String(), update.seq, update.line); err != nil {
				return err
			}
		}
		return nil
	})
}

// Delete implements registry.Store. Once begun it goes on, even if ctx ends.
func (s *Store) Delete(ctx context.Context, id uuid.UUID) error {
	ctx = context.WithoutCancel(ctx)
	if err := s.writer.exec(ctx, `UPDATE rooms SET unfinished = 1 WHERE id = ?`, id); err != nil {
		return err
	}
	for deleted := int64(rowsPerPage); deleted == rowsPerPage; {
		err := s.writer.do(ctx, func(ctx context.Context, tx *sql.Tx) error {
			result, err := tx.ExecContext(ctx, `
				DELETE FROM updates WHERE room = `+numberOfID+` AND seq IN (SELECT seq FROM updates WHERE room = `+numberOfID+` LIMIT ?2)`,
				id, rowsPerPage)
			if err == nil {
				deleted, err = result.RowsAffected()
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	if err := s.writer.exec(ctx, `
		DELETE FROM privates WHERE room = `+numberOfID+`; DELETE FROM erasures WHERE room = `+numberOfID+`;
		DELETE FROM codes WHERE room = `+numberOfID+`; DELETE FROM rooms WHERE id = ?1`, id); err != nil {
		return err
	}
	// The file's own pages have been zeroed, but the log still holds old copies.
	_, err := s.writer.db.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	return err
}

// removeUnfinished clears up after a crash during an upload or a deletion.
func (s *Store) removeUnfinished(ctx context.Context) error {
	ids, err := query(ctx, s.reader, func(rows *sql.Rows, id *uuid.UUID) error { return rows.Scan(id) }, `SELECT id FROM rooms WHERE unfinished`)
	for _, id := range ids {
		err = errors.Join(err, s.Delete(ctx, id))
	}
	return err
}
