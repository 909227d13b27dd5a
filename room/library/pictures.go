package library

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/picture"
	"github.com/chalknet/chalknet/room/lru"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/share"
)

const cachedPictureBytes = 48 << 20

// ErrNoPicture reports a picture that this server lacks.
var ErrNoPicture = refusal.New(refusal.NotFound, "library.noPicture")

// pictureCache lets a whole hall that asks for one slide together have it read and scaled once.
type pictureCache struct {
	scaled  *lru.Cache[string, []byte]
	scaling *singleflight.Group
	turns   *share.Share
}

func newPictureCache() pictureCache {
	return pictureCache{lru.New[string, []byte](cachedPictureBytes), new(singleflight.Group), share.New(share.Limit{Turns: 4})}
}

// Picture returns a picture as it is stored.
func (l *Library) Picture(ctx context.Context, name string) ([]byte, error) {
	data, err := l.store.Attachment(ctx, name)
	if errors.Is(err, ErrNotFound) {
		return nil, ErrNoPicture
	}
	return data, err
}

// HasAnyPicture asks the store, because what looks like a picture's name may be part of some other address.
func (l *Library) HasAnyPicture(ctx context.Context, lesson *demos.Lesson) (bool, error) {
	missing, err := l.store.MissingAttachments(ctx, lesson.Pictures)
	return err == nil && len(missing) < len(lesson.Pictures), err
}

// ScaledPicture returns a picture for a screen that asks for so many pixels across, or for 0 as it is stored. The data is shared.
func (l *Library) ScaledPicture(ctx context.Context, name string, asked int) ([]byte, error) {
	if !demos.IsPictureName(name) {
		return nil, ErrNoPicture
	}
	width := picture.WidthFor(asked)
	key, ctx := fmt.Sprint(name, " ", width), context.WithoutCancel(ctx) // it serves all who wait
	data, err, _ := l.pictures.scaling.Do(key, func() (any, error) {
		data, isCached := l.pictures.scaled.Get(key)
		if isCached {
			// Any node may have deleted it since. If the store cannot say, the class still gets its slide.
			brief, cancel := context.WithTimeout(ctx, time.Second)
			defer cancel()
			if missing, err := l.store.MissingAttachments(brief, []string{name}); err == nil && len(missing) > 0 {
				return nil, ErrNoPicture
			}
			return data, nil
		}
		err := l.pictures.turns.Do(ctx, func() (err error) {
			if data, err = l.Picture(ctx, name); err == nil && width < picture.MaxSide {
				data, err = picture.Scale(data, width)
			}
			return err
		})
		if err == nil {
			l.pictures.scaled.Put(key, data, cap(data))
		}
		return data, err
	})
	if err != nil {
		return nil, err
	}
	return data.([]byte), nil
}

// AddPicture stores a picture that a lesson is about to name. If the lesson has not done so within Grace, it goes.
func (l *Library) AddPicture(ctx context.Context, lesson *demos.Lesson, added picture.Picture) error {
	if IsBuiltIn(lesson.ListID) {
		return errBuiltIn
	}
	return notSaved(l.store.PutAttachment(ctx, LessonUser(lesson.ListID), time.Now().Add(Grace), added.Name, added.Data))
}

// Hold keeps pictures in the store while the lesson that will name them is being made. It is safe for concurrent use.
type Hold struct {
	store  AttachmentStore
	user   User
	isUsed atomic.Bool
}

// Hold returns a new hold, which the caller must Release once the lesson is stored, or has failed.
func (l *Library) Hold() *Hold { return &Hold{store: l.store, user: newHolder()} }

func newHolder() User { return User("hold " + randomID()) }

// Put stores a picture.
func (h *Hold) Put(ctx context.Context, name string, data []byte) error {
	h.isUsed.Store(true)
	return notSaved(h.store.PutAttachment(ctx, h.user, time.Now().Add(Grace), name, data))
}

// Release deletes the pictures that nothing else has come to use.
func (h *Hold) Release() {
	if !h.isUsed.Load() {
		return
	}
	if err := h.store.Release(context.Background(), h.user); err != nil {
		slog.Warn("the pictures of an upload stay in the store for a day", "error", err)
	}
}
