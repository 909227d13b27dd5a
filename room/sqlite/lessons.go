package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/library"
)

// lessonRows is the list of lessons within a transaction.
type lessonRows struct{ tx *sql.Tx }

func (l lessonRows) Lessons(ctx context.Context) ([]library.Listing, error) {
	return listLessons(ctx, l.tx)
}

func (l lessonRows) PutLesson(ctx context.Context, row library.Listing, base string, lesson *demos.Lesson) error {
	var current string
	err := l.tx.QueryRowContext(ctx, `SELECT ifnull((SELECT revision FROM lessons WHERE id = ?), '')`, row.ID).Scan(&current)
	if err != nil {
		return err
	}
	if current != base {
		return library.ErrChanged
	}
	user := library.LessonUser(row.ID)
	_, err = l.tx.ExecContext(ctx, `
		INSERT OR REPLACE INTO lessons VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ifnull((SELECT owner FROM lessons WHERE id = ?1), ?11));
		UPDATE attachment_uses SET until = ?10 WHERE user = ?8 AND until IS NULL AND name NOT IN (SELECT value FROM json_each(?9))`,
		row.ID, row.Revision, row.Origin, row.Title, row.Scenes, row.Saved.UnixMilli(), []byte(lesson.File),
		user, jsonList(lesson.Pictures), time.Now().Add(library.Grace).UnixMilli(), row.Owner)
	if err != nil {
		return err
	}
	return addUses(ctx, l.tx, user, time.Time{}, lesson.Pictures)
}

// saveForRoom puts a lesson on the list of whoever owns the room now.
func saveForRoom(ctx context.Context, tx *sql.Tx, number int64, otherOwners []string, save classroom.LessonSave) error {
	scope := account.Scope{Inherited: otherOwners}
	err := tx.QueryRowContext(ctx, `SELECT owner FROM rooms WHERE number = ?`, number).Scan(&scope.Owner)
	if err == nil {
		_, err = library.Save(ctx, lessonRows{tx}, scope, save)
	}
	return err
}

// PutLesson implements library.Store.
func (s *Store) PutLesson(ctx context.Context, row library.Listing, base string, lesson *demos.Lesson) error {
	return s.writer.do(ctx, func(ctx context.Context, tx *sql.Tx) error {
		err := lessonRows{tx}.PutLesson(ctx, row, base, lesson)
		if errors.Is(err, library.ErrChanged) {
			return noChangeError{err}
		}
		return err
	})
}

// Lessons implements library.Store.
func (s *Store) Lessons(ctx context.Context) ([]library.Listing, error) {
	return listLessons(ctx, s.reader)
}

func listLessons(ctx context.Context, db querier) ([]library.Listing, error) {
	return query(ctx, db, func(rows *sql.Rows, l *library.Listing) error {
		var saved int64
		err := rows.Scan(&l.ID, &l.Revision, &l.Origin, &l.Title, &l.Scenes, &saved, &l.Owner)
		l.Saved = time.UnixMilli(saved).UTC()
		return err
	}, `SELECT id, revision, origin, title, scenes, saved, owner FROM lessons ORDER BY saved DESC, rowid DESC`)
}

// LessonFile implements library.Store.
func (s *Store) LessonFile(ctx context.Context, id string) ([]byte, error) {
	return only(query(ctx, s.reader, scanBytes, `SELECT file FROM lessons WHERE id = ?`, id))
}

// SetLessonOwner implements library.Store.
func (s *Store) SetLessonOwner(ctx context.Context, id, owner string) error {
	return s.writer.exec(ctx, `UPDATE lessons SET owner = ? WHERE id = ?`, owner, id)
}

// DeleteLesson implements library.Store.
func (s *Store) DeleteLesson(ctx context.Context, id string) error {
	return s.deleteAndClean(ctx, `DELETE FROM attachment_uses WHERE user = ?1; DELETE FROM lessons WHERE id = ?2`, library.LessonUser(id), id)
}

func scanBytes(rows *sql.Rows, data *[]byte) error { return rows.Scan(data) }
