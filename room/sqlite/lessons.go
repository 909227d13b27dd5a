package sqlite

import (
	"context"
	"database/sql"
	"time"

	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/registry"
)

func saveLesson(ctx context.Context, tx *sql.Tx, save classroom.LessonSave) error {
	_, err := tx.ExecContext(ctx, `
		DELETE FROM lessons WHERE id = ?1;
		INSERT OR REPLACE INTO lessons VALUES (?2, ?3, ?4, ?5, ?6)`,
		save.Replaces, save.ID, save.Title, len(save.Parts), time.Now().UnixMilli(), []byte(save.File))
	return err
}

// SaveLesson implements registry.Store.
func (s *Store) SaveLesson(ctx context.Context, save classroom.LessonSave) error {
	return s.writer.do(ctx, func(ctx context.Context, tx *sql.Tx) error { return saveLesson(ctx, tx, save) })
}

// Lessons implements registry.Store.
func (s *Store) Lessons(ctx context.Context) ([]registry.LessonListing, error) {
	return query(ctx, s.reader, func(rows *sql.Rows, l *registry.LessonListing) error {
		var saved int64
		err := rows.Scan(&l.ID, &l.Title, &l.Scenes, &saved)
		l.Saved = time.UnixMilli(saved).UTC()
		return err
	}, `SELECT id, title, scenes, saved FROM lessons ORDER BY saved DESC`)
}

// LessonFile implements registry.Store.
func (s *Store) LessonFile(ctx context.Context, id string) ([]byte, error) {
	return only(query(ctx, s.reader, func(rows *sql.Rows, file *[]byte) error { return rows.Scan(file) }, `SELECT file FROM lessons WHERE id = ?`, id))
}

// DeleteLesson implements registry.Store.
func (s *Store) DeleteLesson(ctx context.Context, id string) error {
	return s.writer.exec(ctx, `DELETE FROM lessons WHERE id = ?`, id)
}
