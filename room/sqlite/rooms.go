package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/registry"
)

const selectListings = `
	SELECT id, ifnull(code, ''), join_key, ifnull(replay_key, ''), title, created, seq, length, heads, ended, cut_short, staff_since, staff_era, ended_seq, is_version_2, assignment, owner, course
	FROM rooms WHERE NOT unfinished `

// Create implements registry.Store.
func (s *Store) Create(ctx context.Context, l registry.Listing, first room.Entry) error {
	return s.writer.do(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if err := checkCodeFree(ctx, tx, l.Code); err != nil {
			return err
		}
		var number int64
		err := tx.QueryRowContext(ctx, `
			INSERT INTO rooms (id, code, join_key, replay_key, title, created, position, seq, assignment, owner, course)
			VALUES (?, ?, ?, nullif(?, ''), ?, ?, ?, ?, ?, ?, ?)
			RETURNING number`,
			l.ID, l.Code, l.JoinKey, l.ReplayKey, l.Title, l.Created.UnixMilli(), first.Position, first.Summary.Seq,
			uuid.NullUUID{UUID: l.Assignment, Valid: l.Assignment != uuid.Nil}, l.Owner, l.Course,
		).Scan(&number)
		if err == nil {
			_, err = tx.ExecContext(ctx, `INSERT INTO codes VALUES (?, ?)`, l.Code, number)
		}
		if err != nil {
			return err
		}
		return insertEntry(ctx, tx, l.ID, number, first)
	})
}

func (j journal) SetJoinCodes(ctx context.Context, codes room.JoinCodes) error {
	return j.store.writer.do(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if err := checkCodeFree(ctx, tx, codes.Code); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `
			INSERT INTO codes SELECT ?2, number FROM rooms WHERE id = ?1;
			UPDATE rooms SET code = ?2, join_key = ?3 WHERE id = ?1`, j.id, codes.Code, codes.JoinKey)
		return err
	})
}

func checkCodeFree(ctx context.Context, tx *sql.Tx, code string) error {
	var taken bool
	err := tx.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM codes WHERE code = ?)`, code).Scan(&taken)
	if taken {
		return noChangeError{registry.ErrCodeTaken}
	}
	return err
}

// ByID implements registry.Store.
func (s *Store) ByID(ctx context.Context, id uuid.UUID) (registry.Listing, error) {
	return only(s.listings(ctx, `AND id = ?`, id))
}

// ByCode implements registry.Store.
func (s *Store) ByCode(ctx context.Context, code string) (registry.Listing, error) {
	return only(s.listings(ctx, `AND number = (SELECT room FROM codes WHERE code = ?)`, code))
}

// ByReplayKey implements registry.Store.
func (s *Store) ByReplayKey(ctx context.Context, key string) (registry.Listing, error) {
	return only(s.listings(ctx, `AND (replay_key = ?1 OR student_key = ?1)`, key))
}

// List implements registry.Store.
func (s *Store) List(ctx context.Context) ([]registry.Listing, error) {
	return s.listings(ctx, `AND assignment IS NULL ORDER BY number DESC`)
}

// SetOwnership implements registry.Store.
func (s *Store) SetOwnership(ctx context.Context, id uuid.UUID, ownership account.Ownership) error {
	return s.writer.exec(ctx, `UPDATE rooms SET owner = ?, course = ? WHERE id = ?`, ownership.Owner, ownership.Course, id)
}

// Rename implements registry.Store.
func (s *Store) Rename(ctx context.Context, id uuid.UUID, title string) error {
	return s.writer.exec(ctx, `UPDATE rooms SET title = ? WHERE id = ?`, title, id)
}

// SetReplayKey implements registry.Store.
func (s *Store) SetReplayKey(ctx context.Context, id uuid.UUID, key string) error {
	return s.writer.exec(ctx, `UPDATE rooms SET replay_key = nullif(?, ''), student_key = NULL WHERE id = ?`, key, id)
}

// AddStudentKey implements registry.Store.
func (s *Store) AddStudentKey(ctx context.Context, id uuid.UUID, replayKey string) error {
	return s.writer.exec(ctx, `UPDATE rooms SET student_key = ? WHERE id = ? AND replay_key = ?`, registry.StudentKey(replayKey), id, replayKey)
}

// NextStaffEra implements registry.Store.
func (s *Store) NextStaffEra(ctx context.Context, id uuid.UUID) (era int, _ error) {
	err := s.writer.do(ctx, func(ctx context.Context, tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, `UPDATE rooms SET staff_era = staff_era + 1 WHERE id = ? RETURNING staff_era`, id).Scan(&era)
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		return err
	})
	return era, err
}

// RevokeStaff ends every teacher's and projector's token made so far. No room may be loaded.
func (s *Store) RevokeStaff(ctx context.Context) error {
	return s.writer.exec(ctx, `UPDATE rooms SET staff_since = ?`, time.Now().UnixMilli())
}

// listings returns those that a clause picks, each brought up to date by its tail.
func (s *Store) listings(ctx context.Context, clause string, args ...any) ([]registry.Listing, error) {
	tails := s.tails.all()
	found, err := query(ctx, s.reader, scanListing, selectListings+clause, args...)
	for k, l := range found {
		if end := tails[l.ID]; end != nil {
			found[k].Seq, found[k].Length = max(l.Seq, end.summary.Seq), max(l.Length, end.summary.Length)
		}
	}
	return found, err
}

func scanListing(rows *sql.Rows, l *registry.Listing) error {
	var created, staffSince int64
	err := rows.Scan(&l.ID, &l.Code, &l.JoinKey, &l.ReplayKey, &l.Title, &created, &l.Seq, &l.Length, &l.Heads, &l.Ended, &l.CutShort, &staffSince, &l.StaffEra, &l.EndedSeq, &l.IsVersion2, &l.Assignment, &l.Owner, &l.Course)
	l.Created = time.UnixMilli(created)
	if staffSince > 0 {
		l.StaffSince = time.UnixMilli(staffSince)
	}
	return err
}

func only[T any](found []T, err error) (first T, _ error) {
	if err == nil && len(found) == 0 {
		err = registry.ErrNotFound
	}
	if err != nil {
		return first, err
	}
	return found[0], nil
}

// querier is a database or a transaction.
type querier interface {
	QueryContext(ctx context.Context, text string, args ...any) (*sql.Rows, error)
}

// query reads every row at once, so that no caller holds a connection for long.
func query[T any](ctx context.Context, db querier, scan func(*sql.Rows, *T) error, text string, args ...any) ([]T, error) {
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
