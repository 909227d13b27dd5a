package sqlite

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"iter"
	"math"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/protocol"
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
					if seq := protocol.SeqOf(line); seq > after && seq <= until && !yield(line, nil) {
						return
					}
				}
				after = row.seq
			}
		}
	}
}

func (s *Store) readPage(ctx context.Context, id uuid.UUID, after uint64) ([]storedUpdate, error) {
	end := s.tails.of(id)
	page, err := pageOf(s.reader.QueryContext(ctx, `
		SELECT seq, line FROM updates WHERE room = (SELECT number FROM rooms WHERE id = ? AND NOT unfinished)
		AND seq > ? ORDER BY seq`, id, after))
	switch {
	case err != nil || len(page) > 0:
		return page, err
	case end != nil && end.summary.Seq > after:
		return []storedUpdate{{end.summary.Seq, end.joined().Updates}}, nil
	}
	return nil, registry.ErrNotFound // it was deleted meanwhile
}

// pageOf reads the first page of a query's rows.
func pageOf(rows *sql.Rows, err error) ([]storedUpdate, error) {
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
	return page, rows.Err()
}

// Discard implements registry.Store. The journal needs the rows that its private parts point to.
func (s *Store) Discard(ctx context.Context, id uuid.UUID, after, until uint64) error {
	next := after
	err := s.cleaner.repeat(ctx, func(ctx context.Context, tx *sql.Tx) (more bool, _ error) {
		rows, err := needlessRows(ctx, tx, id, next)
		for _, row := range rows {
			if more = protocol.SeqOf(row.line) <= until; !more || err != nil {
				break
			}
			next, err = row.seq, trimRow(ctx, tx, id, row, after, until)
		}
		return more, err
	})
	if err == nil {
		s.cleaner.remove(nil)
	}
	return err
}

// needlessRows returns a step's worth of the rows after a seq that no restart would read.
func needlessRows(ctx context.Context, tx *sql.Tx, id uuid.UUID, after uint64) ([]storedUpdate, error) {
	return pageOf(tx.QueryContext(ctx, `
		SELECT seq, line FROM updates WHERE room = `+numberOfID+` AND seq > ?2
		AND seq < ifnull((SELECT min(seq) FROM privates WHERE room = `+numberOfID+`), ?3) ORDER BY seq`, id, after, math.MaxInt64))
}

// trimRow takes some of a row's lines out of it. What is left keeps its key, which is still past its last line.
func trimRow(ctx context.Context, tx *sql.Tx, id uuid.UUID, row storedUpdate, after, until uint64) error {
	var kept []byte
	for line := range bytes.Lines(row.line) {
		if seq := protocol.SeqOf(line); seq <= after || seq > until {
			kept = append(kept, line...)
		}
	}
	statement, args := `DELETE FROM updates`, []any{id, row.seq}
	if kept != nil {
		statement, args = `UPDATE updates SET line = ?3`, append(args, kept)
	}
	_, err := tx.ExecContext(ctx, statement+` WHERE room = `+numberOfID+` AND seq = ?2`, args...)
	return err
}

// Edition implements registry.Store with the room's number, which unlike its id is never used again.
func (s *Store) Edition(ctx context.Context, id uuid.UUID) (int64, error) {
	return only(query(ctx, s.reader, scanNumber, `SELECT number FROM rooms WHERE id = ? AND NOT unfinished`, id))
}

// Import implements registry.Store.
func (s *Store) Import(ctx context.Context, id uuid.UUID, updates iter.Seq2[protocol.Update, error], describe func() registry.Listing) (err error) {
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
		line := protocol.Line(update)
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
		UPDATE rooms SET replay_key = nullif(?, ''), title = ?, created = ?, seq = ?, length = ?, heads = ?, ended = ?, ended_seq = ?,
			cut_short = ?, is_version_2 = ?, owner = ?, course = ?, unfinished = 0
		WHERE id = ?`, l.ReplayKey, l.Title, l.Created.UnixMilli(), l.Seq, l.Length, l.Heads, l.Ended, l.EndedSeq, l.CutShort, l.IsVersion2, l.Owner, l.Course, id)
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
