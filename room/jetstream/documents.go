package jetstream

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"

	"github.com/chalknet/chalknet/room/document"
)

// A document is a value on a subject below its kind's, which is below its owner's.
const documentKind = "document"

// documentValue repeats the key, since a subject has only its hashes.
type documentValue struct {
	Kind string          `json:"kind"`
	Name string          `json:"name"`
	Data json.RawMessage `json:"data"`
}

func documentsOf(owner string) string { return subjectOfText(documentKind, owner) }

func documentSubject(key document.Key) string {
	return documentsOf(key.Owner) + "." + tokenOf(key.Kind) + "." + tokenOf(key.Name)
}

// Document implements document.Store.
func (s *Store) Document(ctx context.Context, key document.Key) ([]byte, error) {
	found, _, err := s.get[documentValue](ctx, documentSubject(key))
	return found.Data, err
}

// Documents implements document.Store.
func (s *Store) Documents(ctx context.Context, owner, kind string) (all []document.Document, _ error) {
	subjects := documentsOf(owner) + ".>"
	if kind != "" {
		subjects = documentsOf(owner) + "." + tokenOf(kind) + ".*"
	}
	values, err := s.matching[documentValue](ctx, subjects)
	for _, each := range values {
		all = append(all, document.Document{Owner: owner, Kind: each.Kind, Name: each.Name, Data: each.Data})
	}
	return all, err
}

// SwapDocument implements document.Store.
func (s *Store) SwapDocument(ctx context.Context, key document.Key, old, data []byte) error {
	subject := documentSubject(key)
	found, unchanged, err := s.get[documentValue](ctx, subject)
	switch {
	case err != nil && !errors.Is(err, document.ErrNotFound):
		return err
	case !bytes.Equal(found.Data, old):
		return document.ErrChanged
	case data != nil:
		err = s.putDocument(ctx, document.Document{Key: key, Data: data}, unchanged)
	default:
		if err = s.put(ctx, subject, nil, unchanged); errors.Is(err, errFull) {
			err = s.purge(ctx, subject, unchanged.seq+1) // which needs no space
		}
	}
	if errors.Is(err, errConflict) {
		return document.ErrChanged
	}
	return err
}

func (s *Store) putDocument(ctx context.Context, d document.Document, guard *fence) error {
	return s.put(ctx, documentSubject(d.Key), documentValue{d.Kind, d.Name, d.Data}, guard)
}

// DeleteDocuments implements document.Store.
func (s *Store) DeleteDocuments(ctx context.Context, owner string) error {
	return s.purge(ctx, documentsOf(owner)+".>", 0)
}
