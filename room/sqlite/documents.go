package sqlite

import (
	"bytes"
	"context"
	"database/sql"
	"errors"

	"github.com/chalknet/chalknet/room/document"
)

const isKey = `owner = ? AND kind = ? AND name = ?`

// Document implements document.Store.
func (s *Store) Document(ctx context.Context, key document.Key) ([]byte, error) {
	return readDocument(ctx, s.reader, key)
}

func readDocument(ctx context.Context, db querier, key document.Key) ([]byte, error) {
	return only(query(ctx, db, scanBytes, `SELECT data FROM documents WHERE `+isKey, key.Owner, key.Kind, key.Name))
}

// Documents implements document.Store.
func (s *Store) Documents(ctx context.Context, owner, kind string) ([]document.Document, error) {
	scan := func(rows *sql.Rows, d *document.Document) error {
		return rows.Scan(&d.Owner, &d.Kind, &d.Name, &d.Data)
	}
	if kind == "" {
		return query(ctx, s.reader, scan, `SELECT * FROM documents WHERE owner = ?`, owner)
	}
	return query(ctx, s.reader, scan, `SELECT * FROM documents WHERE owner = ? AND kind = ?`, owner, kind)
}

// SwapDocument implements document.Store. A deletion gets through on a full disk.
func (s *Store) SwapDocument(ctx context.Context, key document.Key, old, data []byte) error {
	write := s.writer.do
	if data == nil {
		write = s.cleaner.write
	}
	return write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		switch found, err := readDocument(ctx, tx, key); {
		case err != nil && !errors.Is(err, document.ErrNotFound):
			return err
		case !bytes.Equal(found, old):
			return noChangeError{document.ErrChanged}
		case data == nil:
			_, err := tx.ExecContext(ctx, `DELETE FROM documents WHERE `+isKey, key.Owner, key.Kind, key.Name)
			return err
		}
		return putDocument(ctx, tx, document.Document{Key: key, Data: data})
	})
}

func putDocument(ctx context.Context, tx *sql.Tx, d document.Document) error {
	_, err := tx.ExecContext(ctx, `REPLACE INTO documents VALUES (?, ?, ?, ?)`, d.Owner, d.Kind, d.Name, d.Data)
	return err
}

// DeleteDocuments implements document.Store.
func (s *Store) DeleteDocuments(ctx context.Context, owner string) error {
	return s.deleteAndClean(ctx, `DELETE FROM documents WHERE owner = ?`, owner)
}
