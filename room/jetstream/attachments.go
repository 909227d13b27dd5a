package jetstream

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/chalknet/chalknet/room/library"
)

// An attachment is an object, and a value in the main stream that points to it. Each upload makes an object with
// a new name, so deleting an old one can never hit its successor. The objects have a stream of their own, so
// that live rooms' appends never queue behind them.
const (
	objectBucket = "CHALKNET_ATTACHMENTS"
	objectStream = "OBJ_" + objectBucket
	pointerKind  = "attachment"
	// An object takes many messages, and so longer than one try of anything else.
	objectWithin = 5 * time.Second
)

type pointer struct {
	Name   string `json:"name"`
	Object string `json:"object"`
	Chunks string `json:"chunks"` // the object's NUID
}

// The subjects on which an object store keeps an object.
func (p pointer) chunksSubject() string { return "$O." + objectBucket + ".C." + p.Chunks }
func (p pointer) infoSubject() string {
	return "$O." + objectBucket + ".M." + base64.URLEncoding.EncodeToString([]byte(p.Object))
}

// pointerTo takes a pointer to no object for none, since the two streams may have been restored from different moments.
func (s *Store) pointerTo(ctx context.Context, name string) (pointer, *fence, error) {
	found, unchanged, err := s.get[pointer](ctx, subjectOfText(pointerKind, name))
	if err == nil {
		err = s.retry(ctx, func(ctx context.Context) error {
			info, err := s.readLast(ctx, objectStream, found.infoSubject())
			if err == nil && info.Sequence == 0 {
				return permanentError{library.ErrNotFound}
			}
			return err
		})
	}
	return found, unchanged, err
}

// PutAttachment implements library.Store.
func (s *Store) PutAttachment(ctx context.Context, user library.User, until time.Time, name string, data []byte) error {
	// The use goes first. From then on, an attachment that is found here stays.
	if err := s.addUse(ctx, newUseOf(user), use{[]string{name}, until}, nil); err != nil {
		return err
	}
	for {
		_, unchanged, err := s.pointerTo(ctx, name)
		if !errors.Is(err, library.ErrNotFound) {
			return err
		}
		made := pointer{Name: name, Object: rand.Text()}
		if err := s.retryObject(ctx, func(ctx context.Context) error {
			info, err := s.objects.PutBytes(ctx, made.Object, data)
			if err == nil {
				made.Chunks = info.NUID
			}
			return err
		}); err != nil {
			return err
		}
		if err := s.put(ctx, unchanged.subject, made, unchanged); !errors.Is(err, errConflict) {
			return err
		}
		_ = s.removeObject(ctx, made) // another node stored it first; if this fails, ReleaseExpired finds it
	}
}

// Attachment implements library.Store.
func (s *Store) Attachment(ctx context.Context, name string) (data []byte, _ error) {
	err := s.retryObject(ctx, func(ctx context.Context) error {
		// The pointer is read at each try, since an object that is not found may be gone, or only not yet on this replica.
		found, _, err := s.pointerTo(ctx, name)
		if errors.Is(err, library.ErrNotFound) {
			return permanentError{err}
		} else if err == nil {
			data, err = s.objects.GetBytes(ctx, found.Object)
		}
		return err
	})
	return data, err
}

func (s *Store) retryObject(ctx context.Context, try func(context.Context) error) error {
	return s.retry(ctx, func(context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, objectWithin)
		defer cancel()
		return try(ctx)
	})
}

// MissingAttachments implements library.Store.
func (s *Store) MissingAttachments(ctx context.Context, names []string) (missing []string, _ error) {
	isMissing := make([]bool, len(names))
	reads, ctx := errgroup.WithContext(ctx)
	reads.SetLimit(32)
	for k, name := range names {
		reads.Go(func() error {
			_, _, err := s.pointerTo(ctx, name)
			if isMissing[k] = errors.Is(err, library.ErrNotFound); isMissing[k] {
				return nil
			}
			return err
		})
	}
	err := reads.Wait()
	for k, name := range names {
		if isMissing[k] {
			missing = append(missing, name)
		}
	}
	return missing, err
}

// removeObject purges the object's subjects itself. The client's Delete would first write a marker, which fails on full storage.
func (s *Store) removeObject(ctx context.Context, p pointer) error {
	for _, subject := range []string{p.infoSubject(), p.chunksSubject()} {
		err := s.retry(ctx, func(ctx context.Context) error {
			return s.objectStream.Purge(ctx, jetstream.WithPurgeSubject(subject))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// removeStrayObjects clears up after a node that stopped between storing an object and pointing to it, or the reverse.
func (s *Store) removeStrayObjects(ctx context.Context, now time.Time) error {
	objects, err := s.objects.List(ctx)
	if errors.Is(err, jetstream.ErrNoObjectsFound) {
		return nil
	} else if err != nil {
		return err
	}
	pointers, err := s.all[pointer](ctx, pointerKind)
	isWanted := map[string]bool{}
	for _, each := range pointers {
		isWanted[each.Object] = true
	}
	for _, object := range objects {
		if err == nil && !isWanted[object.Name] && now.Sub(object.ModTime) > abandonedAfter {
			err = s.removeObject(ctx, pointer{Object: object.Name, Chunks: object.NUID})
		}
	}
	return err
}

// prepareObjects makes the object store, with as many copies as the rooms have.
func (s *Store) prepareObjects(ctx context.Context) (err error) {
	if s.objects, err = s.js.ObjectStore(ctx, objectBucket); errors.Is(err, jetstream.ErrBucketNotFound) {
		s.objects, err = s.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: objectBucket, Replicas: s.Copies()})
	}
	if err == nil {
		s.objectStream, err = s.js.Stream(ctx, objectStream)
	}
	return err
}
