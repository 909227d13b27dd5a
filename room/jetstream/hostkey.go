package jetstream

import (
	"bytes"
	"cmp"
	"context"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/nats-io/nats.go"

	"github.com/chalknet/chalknet/room/registry"
)

const (
	hostKeySubject = stored + "hostkey"
	rollCall       = "chalknet.nodes"
)

// ErrOtherHostKey reports that the cluster's first node had another host key.
var ErrOtherHostKey = errors.New("this cluster has another host key")

type fingerprint struct {
	Salt string `json:"salt"`
	Hash []byte `json:"hash"`
}

func fingerprintOf(key, salt string) (fingerprint, error) {
	hash, err := pbkdf2.Key(sha256.New, key, []byte(salt), 100_000, sha256.Size)
	return fingerprint{salt, hash}, err
}

// JoinAsNode notes a hash of the host key if it is the first, and otherwise checks it.
func (s *Store) JoinAsNode(ctx context.Context, key string) error {
	if _, err := s.conn.Subscribe(rollCall, func(call *nats.Msg) { _ = call.Respond(nil) }); err != nil {
		return err
	}
	return s.agreeOnHostKey(ctx, key)
}

func (s *Store) agreeOnHostKey(ctx context.Context, key string) error {
	for {
		known, guard, err := s.get[fingerprint](ctx, hostKeySubject)
		if err == nil {
			given, err := fingerprintOf(key, known.Salt)
			if err == nil && !bytes.Equal(given.Hash, known.Hash) {
				return ErrOtherHostKey
			}
			return err
		}
		if errors.Is(err, registry.ErrNotFound) {
			err = s.putHostKey(ctx, key, guard)
		}
		if !errors.Is(err, errConflict) {
			return err
		}
	}
}

func (s *Store) putHostKey(ctx context.Context, key string, guard *fence) error {
	made, err := fingerprintOf(key, rand.Text())
	if err != nil {
		return err
	}
	return s.put(ctx, hostKeySubject, made, guard)
}

// ReplaceHostKey also ends every teacher's and projector's token made so far.
// It calls prepare once nothing stands in the way, and changes the key last, so that it can be repeated after a failure.
func (s *Store) ReplaceHostKey(ctx context.Context, key string, prepare func() error) error {
	if _, err := s.conn.Request(rollCall, nil, tryWithin); !errors.Is(err, nats.ErrNoResponders) {
		return errors.New("a node is still running, and would go on taking the old key; stop them all first")
	}
	if err := s.agreeOnHostKey(ctx, key); !errors.Is(err, ErrOtherHostKey) {
		return cmp.Or(err, errors.New("that is the cluster's key already; give a new one with --host-key"))
	}
	if err := prepare(); err != nil {
		return err
	}
	cards, err := s.all[roomRecord](ctx, roomRecordKind)
	for _, each := range cards {
		if err == nil && len(each.Codes) > 0 && each.Assignment == uuid.Nil {
			_, err = s.edit(ctx, each.ID, func(c *roomRecord) { c.StaffSince = time.Now().UnixMilli() })
		}
	}
	if err != nil {
		return err
	}
	return s.putHostKey(ctx, key, nil)
}
