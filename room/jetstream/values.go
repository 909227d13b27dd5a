package jetstream

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/registry"
)

// A value is a small record in JSON that replaces the one before it. An empty one has been deleted.

func subjectOfText(kind, text string) string { return stored + kind + "." + tokenOf(text) }

// tokenOf hashes the text, so that nobody's typing can act as a wildcard.
func tokenOf(text string) string {
	hash := sha256.Sum256([]byte(text))
	return hex.EncodeToString(hash[:16])
}

// get also returns the fence that keeps a put from overwriting a newer value.
func (s *Store) get[T any](ctx context.Context, subject string) (value T, guard *fence, err error) {
	last, err := s.last(ctx, subject)
	if err != nil {
		return value, nil, err
	}
	if err = registry.ErrNotFound; len(last.Data) > 0 {
		err = json.Unmarshal(last.Data, &value)
	}
	return value, &fence{subject, last.Sequence}, err
}

// put deletes a value if it is given nil.
func (s *Store) put(ctx context.Context, subject string, value any, guard *fence) error {
	var data []byte
	if value != nil {
		data = protocol.Line(value)
	}
	return s.write(ctx, subject, data, guard, func(bool) nats.Header {
		return nats.Header{jetstream.MsgRollup: {jetstream.MsgRollupSubject}}
	})
}

// all returns the values of a kind.
func (s *Store) all[T any](ctx context.Context, kind string) ([]T, error) {
	return s.matching[T](ctx, stored+kind+".*")
}

func (s *Store) matching[T any](ctx context.Context, subjects string) ([]T, error) {
	bySubject := map[string]T{}
	for each, err := range s.records(ctx, subjects) {
		var value T
		if delete(bySubject, each.subject); len(each.data) > 0 {
			err = json.Unmarshal(each.data, &value)
			bySubject[each.subject] = value
		}
		if err != nil {
			return nil, err
		}
	}
	return slices.Collect(maps.Values(bySubject)), nil
}
