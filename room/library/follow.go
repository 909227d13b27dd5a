package library

import (
	"context"

	"github.com/chalknet/chalknet/demos"
)

// Edit is the news that a row of the list has moved on from the revision Base. The zero Edit stands for any that
// may have been missed. It holds no content, so that news which arrives late or out of order can do no harm.
type Edit struct {
	ID   string `json:"id"`
	Base string `json:"base"`
}

// Newer returns the revision that should take the place of a room's lesson after an edit, or nil if there is none.
// The room's own edits must have been stored.
func (l *Library) Newer(ctx context.Context, held *demos.Lesson, edit Edit) (*demos.Lesson, error) {
	isLinked := held.ListID != "" && (edit == Edit{} || edit.ID == held.ListID)
	if IsBuiltIn(held.ListID) || !isLinked && held.ID != edit.Base {
		return nil, nil
	}
	rows, err := l.store.Lessons(ctx)
	if err != nil {
		return nil, err
	}
	id := held.ListID
	if !isLinked {
		id = edit.ID
	}
	row, found := rowByID(rows, id)
	_, isCurrent := rowAt(rows, held.ListID, held.ID)
	switch {
	case !found || row.Revision == held.ID:
	case held.ListID == "":
		// A room that was given a file follows the row that the file made, and not a copy of that.
		if row.ID == held.ID || !isCurrent {
			return l.read(ctx, row)
		}
	case !isCurrent && (isLinked || row.Origin == held.ListID):
		return l.read(ctx, row)
	}
	return nil, nil
}
