package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/protocol"
)

type journal struct {
	store *Store
	id    uuid.UUID
}

// Journal implements registry.Store.
func (s *Store) Journal(id uuid.UUID) room.Journal { return journal{s, id} }

func (j journal) Append(ctx context.Context, entry room.Entry) error {
	return j.store.writer.do(ctx, func(ctx context.Context, tx *sql.Tx) error { return j.store.tails.append(ctx, tx, j.id, entry) })
}

func notNext(entry room.Entry) error {
	return noChangeError{fmt.Errorf("position %d is not the journal's next", entry.Position)}
}

// fileEntry writes an entry into its room's own rows, if those end at the position after. It returns the room's number.
func fileEntry(ctx context.Context, tx *sql.Tx, id uuid.UUID, after uint64, entry room.Entry) (number int64, _ error) {
	err := tx.QueryRowContext(ctx, `
		UPDATE rooms SET position = ?1, seq = ?3, length = max(length, ?4), heads = max(heads, ?5), ended = ?6,
			title = iif(title = '', ?7, title), ended_seq = iif(ended AND NOT ?6, seq, ended_seq), is_version_2 = is_version_2 OR ?8
		WHERE id = ?2 AND position = ?9 AND NOT unfinished RETURNING number`,
		entry.Position, id, entry.Summary.Seq, entry.Summary.Length, entry.Summary.Heads, entry.Summary.Ended, entry.Summary.Scene, entry.Summary.IsVersion2, int64(after),
	).Scan(&number)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, whyNotFiled(ctx, tx, id, entry)
	}
	if err != nil {
		return 0, err
	}
	return number, insertEntry(ctx, tx, id, number, entry)
}

// whyNotFiled tells a deletion from a fault, so that a room which is deleted in the middle of a class stops quietly.
func whyNotFiled(ctx context.Context, tx *sql.Tx, id uuid.UUID, entry room.Entry) error {
	var exists bool
	if err := tx.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM rooms WHERE id = ? AND NOT unfinished)`, id).Scan(&exists); err != nil {
		return err
	}
	if !exists {
		return noChangeError{room.ErrTakenOver}
	}
	return notNext(entry)
}

func insertEntry(ctx context.Context, tx *sql.Tx, id uuid.UUID, number int64, entry room.Entry) error {
	if entry.Checkpoint {
		if _, err := tx.ExecContext(ctx, `DELETE FROM privates WHERE room = ?`, number); err != nil {
			return err
		}
	}
	if entry.DropsUpdates {
		if _, err := tx.ExecContext(ctx, `DELETE FROM updates WHERE room = ?`, number); err != nil {
			return err
		}
	}
	for _, each := range entry.Documents {
		if err := putDocument(ctx, tx, each); err != nil {
			return err
		}
	}
	if !entry.Erased.IsZero() {
		if _, err := tx.ExecContext(ctx, `INSERT INTO erasures VALUES (?, ?, ?)`, number, entry.Position, string(protocol.Line(entry.Erased))); err != nil {
			return err
		}
	}
	for _, save := range entry.Lessons {
		if err := saveForRoom(ctx, tx, number, entry.OtherOwners, save); err != nil {
			return err
		}
	}
	if err := addUses(ctx, tx, library.RoomUser(id), time.Time{}, entry.Pictures); err != nil {
		return err
	}
	var seq *uint64
	if len(entry.Updates) > 0 {
		seq = &entry.Summary.Seq
		if _, err := tx.ExecContext(ctx, `INSERT INTO updates VALUES (?, ?, ?)`, number, seq, entry.Updates); err != nil {
			return err
		}
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO privates VALUES (?, ?, ?, ifnull(?, x''))`, number, entry.Position, seq, entry.Private)
	return err
}

func (j journal) Load(ctx context.Context) ([]room.Entry, error) {
	end := j.store.tails.of(j.id)
	entries, err := query(ctx, j.store.reader,
		func(rows *sql.Rows, entry *room.Entry) error {
			return rows.Scan(&entry.Position, &entry.Updates, &entry.Private)
		}, `
		SELECT position, line, data FROM privates LEFT JOIN updates USING (room, seq)
		WHERE room = (SELECT number FROM rooms WHERE id = ? AND NOT unfinished) ORDER BY position`, j.id)
	if err != nil || len(entries) == 0 {
		return nil, err
	}
	entries[0].Checkpoint = true
	if end != nil && end.position > entries[len(entries)-1].Position {
		entries = append(entries, end.joined())
	}
	return entries, nil
}
