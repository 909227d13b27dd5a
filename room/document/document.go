// Package document keeps small JSON records beside the journals, such as an assignment or the list of a recording's sound.
package document

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
)

// MaxBytes bounds a document. Anything larger belongs in an attachment.
const MaxBytes = 200 << 10

// The errors that a Store reports for ordinary events.
var (
	ErrNotFound = errors.New("it is not in the store")
	ErrChanged  = errors.New("it has changed meanwhile")
)

// Server is the owner of the documents that belong to nothing else, such as teachers and courses.
const Server = "server"

// Key says where a document is. Its owner is the id of the room, assignment or course that it is deleted with.
type Key struct{ Owner, Kind, Name string }

// Document is a record as it is stored.
type Document struct {
	Key
	Data []byte
}

// Store keeps documents. Every write is on disk when it returns.
type Store interface {
	// Document returns ErrNotFound if there is none.
	Document(ctx context.Context, key Key) ([]byte, error)
	// Documents returns an owner's documents of one kind, or of all if kind is empty, in no particular order.
	Documents(ctx context.Context, owner, kind string) ([]Document, error)
	// SwapDocument replaces a document that holds old, and otherwise returns ErrChanged. Nil stands for no document.
	SwapDocument(ctx context.Context, key Key, old, data []byte) error
	// DeleteDocuments deletes all of an owner's.
	DeleteDocuments(ctx context.Context, owner string) error
}

// Folder is one owner's documents of one kind, each of which is a T.
type Folder[T any] struct {
	Store       Store
	Owner, Kind string
}

func (f Folder[T]) key(name string) Key { return Key{f.Owner, f.Kind, name} }

// Get returns ErrNotFound if there is no such document.
func (f Folder[T]) Get(ctx context.Context, name string) (value T, _ error) {
	data, err := f.Store.Document(ctx, f.key(name))
	if err == nil {
		err = json.Unmarshal(data, &value)
	}
	return value, err
}

// All returns the folder's documents by name.
func (f Folder[T]) All(ctx context.Context) (map[string]T, error) {
	stored, err := f.Store.Documents(ctx, f.Owner, f.Kind)
	all := make(map[string]T, len(stored))
	for _, each := range stored {
		var value T
		err = errors.Join(err, json.Unmarshal(each.Data, &value))
		all[each.Name] = value
	}
	return all, err
}

// Encode returns a value as the folder would store it.
func (f Folder[T]) Encode(name string, value T) (Document, error) {
	data, err := json.Marshal(value)
	if len(data) > MaxBytes {
		err = fmt.Errorf("a document of the kind %q has %d bytes, and may have %d", f.Kind, len(data), MaxBytes)
	}
	return Document{f.key(name), data}, err
}

// Create returns ErrChanged if the name is taken.
func (f Folder[T]) Create(ctx context.Context, name string, value T) error {
	encoded, err := f.Encode(name, value)
	if err != nil {
		return err
	}
	return f.Store.SwapDocument(ctx, encoded.Key, nil, encoded.Data)
}

// Update replaces a document by what change makes of it. Nil stands for no document, both ways.
// It calls change again if somebody else has written meanwhile, on this node or another.
func (f Folder[T]) Update(ctx context.Context, name string, change func(*T) (*T, error)) error {
	for {
		var value *T
		old, err := f.Store.Document(ctx, f.key(name))
		if err == nil {
			err = json.Unmarshal(old, &value)
		}
		if err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
		var changed Document
		if value, err = change(value); err == nil && value != nil {
			changed, err = f.Encode(name, *value)
		}
		if err != nil || bytes.Equal(old, changed.Data) {
			return err
		}
		if err := f.Store.SwapDocument(ctx, f.key(name), old, changed.Data); !errors.Is(err, ErrChanged) {
			return err
		}
	}
}

// Delete does nothing if there is no such document.
func (f Folder[T]) Delete(ctx context.Context, name string) error {
	return f.Update(ctx, name, func(*T) (*T, error) { return nil, nil })
}

// Copy adds to one store those of an owner's documents that it lacks.
func Copy(ctx context.Context, from, to Store, owner string) error {
	all, err := from.Documents(ctx, owner, "")
	for _, each := range all {
		if err := to.SwapDocument(ctx, each.Key, nil, each.Data); err != nil && !errors.Is(err, ErrChanged) {
			return err
		}
	}
	return err
}
