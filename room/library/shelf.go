package library

import (
	"context"
	"slices"
	"strings"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/refusal"
)

// The department's shelf is made of ordinary rows whose owner is in nobody's scope. So nothing can edit them,
// and their pictures are kept, backed up and imported like any lesson's. A row's Origin is the lesson that it copies.
const shelfPrefix = "department:"

var (
	errNotOnShelf   = refusal.New(refusal.NotFound, "department.notOnShelf")
	errNotSharer    = refusal.New(refusal.Forbidden, "department.notSharer")
	errShareBuiltIn = refusal.New(refusal.Forbidden, "department.builtIn")
)

// ShelfOwner returns the Owner of the rows that a teacher has shared.
func ShelfOwner(teacher string) string { return shelfPrefix + teacher }

// SharedCopy is a lesson on the department's shelf, as one teacher sees it.
type SharedCopy struct {
	Listing
	Sharer      string `json:"-"`
	MayWithdraw bool   `json:"mayWithdraw"`
	// Original is the id of the lesson that was shared, if that is in this library. IsBehind is set if it has been edited since.
	Original string `json:"original,omitempty"`
	IsBehind bool   `json:"isBehind,omitempty"`
}

// Shelf returns every teacher's shared copies, the last shared first.
func (l *Library) Shelf(ctx context.Context) ([]SharedCopy, error) {
	all, err := l.store.Lessons(ctx)
	return l.shelfIn(all), err
}

func (l *Library) shelfIn(all []Listing) (shelf []SharedCopy) {
	own := rowsIn(l.scope, all)
	for _, row := range all {
		sharer, isShared := strings.CutPrefix(row.Owner, shelfPrefix)
		if !isShared {
			continue
		}
		each := SharedCopy{Listing: row, Sharer: sharer, MayWithdraw: l.scope.Has(sharer) || l.scope.Owner == account.Host}
		if original, found := rowByID(own, row.Origin); found && original.Owner == sharer {
			each.Original, each.IsBehind = original.ID, original.Revision != row.Revision
		}
		shelf = append(shelf, each)
	}
	return shelf
}

// Share puts a copy of a lesson as it is now on the shelf, in place of any earlier one, and returns the copy's id.
func (l *Library) Share(ctx context.Context, lessonID string) (id string, _ error) {
	if IsBuiltIn(lessonID) {
		return "", errShareBuiltIn
	}
	rows, err := l.rows(ctx)
	if err != nil {
		return "", err
	}
	original, found := rowByID(rows, lessonID)
	if !found {
		return "", errNoLesson
	}
	lesson, err := l.read(ctx, original)
	if err != nil {
		return "", err
	}
	// Two tabs that share at once choose the same id, and so make one row.
	owner := ShelfOwner(original.Owner)
	id, err = put(ctx, l.store, lesson, func(all []Listing) Listing {
		if k := slices.IndexFunc(all, func(row Listing) bool { return row.Owner == owner && row.Origin == original.ID }); k >= 0 {
			return all[k]
		}
		return Listing{ID: freeID(all, derivedID(owner, original.ID)), Origin: original.ID, Owner: owner}
	})
	return id, notSaved(err)
}

func (l *Library) onShelf(ctx context.Context, id string) (SharedCopy, error) {
	shelf, err := l.Shelf(ctx)
	if err != nil {
		return SharedCopy{}, err
	}
	if k := slices.IndexFunc(shelf, func(each SharedCopy) bool { return each.ID == id }); k >= 0 {
		return shelf[k], nil
	}
	return SharedCopy{}, errNotOnShelf
}

// SharedLesson reads a copy that is on the shelf.
func (l *Library) SharedLesson(ctx context.Context, id string) (*demos.Lesson, error) {
	found, err := l.onShelf(ctx, id)
	if err != nil {
		return nil, err
	}
	return l.read(ctx, found.Listing)
}

// Take adds a lesson from the shelf to this library, unless it is there unedited, and returns its id here.
func (l *Library) Take(ctx context.Context, sharedID string) (id string, _ error) {
	lesson, err := l.SharedLesson(ctx, sharedID)
	if err != nil {
		return "", err
	}
	id, err = put(ctx, l.store, lesson, func(all []Listing) Listing {
		if row, found := ownRowAt(l.scope, all, lesson.ID); found {
			return row
		}
		return Listing{ID: randomID(), Owner: l.scope.Owner}
	})
	return id, notSaved(err)
}

// Withdraw takes a copy off the shelf. What has been taken from it stays with those who took it.
func (l *Library) Withdraw(ctx context.Context, id string) error {
	found, err := l.onShelf(ctx, id)
	if err != nil {
		return err
	}
	if !found.MayWithdraw {
		return errNotSharer
	}
	return l.store.DeleteLesson(ctx, id)
}
