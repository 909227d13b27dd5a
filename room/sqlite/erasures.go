package sqlite

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/people"
)

// foldedErasures is a room's erasures up to a position. Rows are only ever added
// after it, so each download folds in just those that are new.
type foldedErasures struct {
	people.Erasures
	position uint64
	bytes    int
}

// Erasures implements registry.Store.
func (s *Store) Erasures(ctx context.Context, id uuid.UUID) (people.Erasures, error) {
	number, err := s.Edition(ctx, id)
	if err != nil {
		return people.Erasures{}, err
	}
	all, _ := s.erasures.Get(number)
	parts, err := query(ctx, s.reader, func(rows *sql.Rows, part *foldedErasures) error {
		var text []byte
		if err := rows.Scan(&part.position, &text); err != nil {
			return err
		}
		part.bytes = len(text)
		return json.Unmarshal(text, &part.Erasures)
	}, `SELECT position, erased FROM erasures WHERE room = ? AND position > ? ORDER BY position`, number, all.position)
	if err != nil {
		return people.Erasures{}, err
	}
	inOrder := []people.Erasures{all.Erasures}
	for _, part := range parts {
		inOrder, all.position, all.bytes = append(inOrder, part.Erasures), part.position, all.bytes+part.bytes
	}
	all.Erasures = people.FoldErasures(inOrder)
	s.erasures.Put(number, all, all.bytes)
	return all.Erasures, nil
}

func scanNumber(rows *sql.Rows, number *int64) error { return rows.Scan(number) }
