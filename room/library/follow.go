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
	// A room that was given a file has no link. The row that the file made has its hash as its id, or else as its base.
	id, mayConcern := edit.ID, held.ID == edit.Base || held.ID == edit.ID
	if held.ListID != "" && (edit == Edit{} || edit.ID == held.ListID) {
		id, mayConcern = held.ListID, true
	}
	if !mayConcern || IsBuiltIn(held.ListID) {
		return nil, nil
	}
	rows, err := l.store.Lessons(ctx)
	if err != nil {
		return nil, err
	}
	row, found := rowByID(rows, id)
	isOwnRow := held.ListID == "" || held.ListID == row.ID || held.ListID == row.Origin
	_, isCurrent := rowAt(rows, held.ListID, held.ID)
	if held.ListID == "" && row.ID == held.ID && edit.Base == held.ID {
		isCurrent = row.Revision == held.ID // what is still at that revision is only a copy
	}
	if !found || !isOwnRow || isCurrent {
		return nil, nil
	}
	return l.read(ctx, row)
}
