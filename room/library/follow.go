package library

import (
	"context"

	"github.com/chalknet/chalknet/demos"
)

// Edit is the news that a row of the list has moved on from the revision Base. The zero Edit stands for any that
// may have been missed. It holds no content, so that news which arrives late or out of order can do no harm.
type Edit struct {
	ID string `json:"id"`
	// Base is empty if the row was only a copy of another at that revision.
	Base string `json:"base"`
}

// editOf tells a copy from its original by the rows as they were before the edit. By the time that
// a room hears of it the original may have moved on too, and a room that was given the file would follow the copy.
func editOf(before []Listing, row Listing, base string) Edit {
	if original, found := rowAt(before, "", base); found && original.ID != row.ID {
		return Edit{ID: row.ID}
	}
	return Edit{ID: row.ID, Base: base}
}

// MayConcern reports whether an edit could be of a room's lesson, without reading anything.
func (e Edit) MayConcern(held *demos.Lesson) bool {
	_, mayConcern := e.rowOf(held)
	return mayConcern
}

func (e Edit) rowOf(held *demos.Lesson) (id string, mayConcern bool) {
	if held.ListID != "" && (e == Edit{} || e.ID == held.ListID) {
		return held.ListID, !IsBuiltIn(held.ListID)
	}
	// A room that was given a file has no link. The row that the file made has its hash as its id, or else as its base.
	return e.ID, (held.ID == e.Base || held.ID == e.ID) && !IsBuiltIn(held.ListID)
}

// Newer returns the revision that should take the place of a room's lesson after an edit, or nil if there is none.
// The room's own edits must have been stored.
func (l *Library) Newer(ctx context.Context, held *demos.Lesson, edit Edit) (*demos.Lesson, error) {
	id, mayConcern := edit.rowOf(held)
	if !mayConcern {
		return nil, nil
	}
	rows, err := l.rows(ctx)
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
