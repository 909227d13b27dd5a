package library

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/classroom"
)

// Save puts a lesson in place of the revision that it replaces, and returns the id of its row. If the list no
// longer has that revision, the lesson gets a row of its own, so that nobody's work is overwritten.
func Save(ctx context.Context, store Rows, scope account.Scope, save classroom.LessonSave) (id string, _ error) {
	return put(ctx, store, save.Lesson, func(all []Listing) Listing {
		if row, found := rowAt(rowsIn(scope, all), save.ListID, save.Replaces); found {
			return row
		}
		if row, found := ownRowAt(scope, all, save.ID); found {
			return row
		}
		return Listing{ID: freeID(all, save.ID), Origin: save.ListID, Owner: scope.Owner}
	})
}

// put stores a lesson in the row that choose picks from the list, and picks again if that row changes meanwhile.
func put(ctx context.Context, store Rows, lesson *demos.Lesson, choose func([]Listing) Listing) (id string, _ error) {
	for {
		rows, err := store.Lessons(ctx)
		if err != nil {
			return "", err
		}
		row := choose(rows)
		if err := store.PutLesson(ctx, row.holding(lesson), row.Revision, lesson); !errors.Is(err, ErrChanged) {
			return row.ID, err
		}
	}
}

// holding returns the row as it is once a lesson has been saved in it.
func (l Listing) holding(lesson *demos.Lesson) Listing {
	l.Revision, l.Title, l.Scenes, l.Saved = lesson.ID, lesson.Title, len(lesson.Parts), time.Now().UTC()
	return l
}

// derivedID is the same each time for one owner and lesson.
func derivedID(owner, lessonID string) string {
	hash := sha256.Sum256([]byte(owner + " " + lessonID))
	return hex.EncodeToString(hash[:10])
}

// freeID prefers the hash of a lesson's file, so that one file has one id on every server.
func freeID(rows []Listing, hash string) string {
	if _, isTaken := rowByID(rows, hash); !isTaken {
		return hash
	}
	return randomID()
}

func randomID() string {
	var id [10]byte
	rand.Read(id[:])
	return hex.EncodeToString(id[:])
}

func rowsIn(scope account.Scope, all []Listing) []Listing {
	return slices.DeleteFunc(slices.Clone(all), func(row Listing) bool { return !scope.Has(row.Owner) })
}

func rowByID(rows []Listing, id string) (Listing, bool) {
	if k := slices.IndexFunc(rows, func(row Listing) bool { return row.ID == id }); k >= 0 {
		return rows[k], true
	}
	return Listing{}, false
}

// rowAt returns a row that is at a revision. With a listID it is that row, or one that a room split off from it.
// Of a lesson and its unedited copies it is the first that was saved.
func rowAt(rows []Listing, listID, revision string) (Listing, bool) {
	for _, id := range []string{listID, revision} {
		if row, found := rowByID(rows, id); found && row.Revision == revision && (listID == "" || id == listID) {
			return row, true
		}
	}
	for _, row := range slices.Backward(rows) {
		if row.Revision == revision && (listID == "" || row.Origin == listID) {
			return row, true
		}
	}
	return Listing{}, false
}

// ownRowAt passes over inherited lessons, which go back with their teacher and so cannot stand in for a copy.
func ownRowAt(scope account.Scope, all []Listing, revision string) (Listing, bool) {
	return rowAt(rowsIn(account.Scope{Owner: scope.Owner}, all), "", revision)
}

// findRow takes an id or a current revision.
func findRow(rows []Listing, name string) (Listing, bool) {
	if row, found := rowByID(rows, name); found {
		return row, true
	}
	return rowAt(rows, "", name)
}
