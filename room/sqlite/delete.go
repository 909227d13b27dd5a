package sqlite

import (
	"context"
	"database/sql"
	"errors"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/library"
)

// Delete implements registry.Store. The room is gone at once, and its rows are then overwritten.
func (s *Store) Delete(ctx context.Context, id uuid.UUID) error {
	numbers, err := s.hideRooms(ctx, `id = ?`, id)
	if err == nil {
		s.cleaner.remove(numbers)
	}
	return err
}

// DeleteRoomsOf implements registry.Store.
func (s *Store) DeleteRoomsOf(ctx context.Context, assignment uuid.UUID) error {
	const roomsPerStep = 50
	var all []int64
	defer func() { s.cleaner.remove(all) }()
	for {
		numbers, err := s.hideRooms(ctx, `assignment = ? LIMIT ?`, assignment, roomsPerStep)
		if all = append(all, numbers...); err != nil || len(numbers) < roomsPerStep {
			return err
		}
	}
}

// hideRooms makes the rooms that a clause picks unfinished, and returns their numbers for the cleaner.
func (s *Store) hideRooms(ctx context.Context, clause string, args ...any) (numbers []int64, _ error) {
	type row struct {
		id     uuid.UUID
		number int64
	}
	err := s.cleaner.write(context.WithoutCancel(ctx), func(ctx context.Context, tx *sql.Tx) error {
		rooms, err := query(ctx, tx, func(rows *sql.Rows, r *row) error { return rows.Scan(&r.id, &r.number) }, `SELECT id, number FROM rooms WHERE `+clause, args...)
		numbers = nil
		for _, each := range rooms {
			s.tails.staged[each.id], numbers = nil, append(numbers, each.number)
			_, hideErr := tx.ExecContext(ctx, `
				UPDATE rooms SET unfinished = 1, id = 'deleted ' || number, code = NULL, replay_key = NULL, student_key = NULL, assignment = NULL WHERE number = ?1;
				DELETE FROM codes WHERE room = ?1`, each.number)
			if err = errors.Join(hideErr, deleteBelongings(ctx, tx, each.id)); err != nil {
				break
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return numbers, nil
}

// deleteBelongings deletes a room's documents, and releases its attachments.
func deleteBelongings(ctx context.Context, tx *sql.Tx, id uuid.UUID) error {
	_, err := tx.ExecContext(ctx, `DELETE FROM attachment_uses WHERE user = ?1; DELETE FROM documents WHERE owner = ?2`, library.RoomUser(id), id)
	return err
}
