package library

import (
	"context"
	"errors"
	"time"

	"github.com/chalknet/chalknet/demos"
)

// CopyLesson adds one store's lesson to another, under the same id and with its pictures.
func CopyLesson(ctx context.Context, from, to Store, row Listing) error {
	file, err := from.LessonFile(ctx, row.ID)
	if err != nil {
		return err
	}
	lesson, hold := demos.StoredLesson(file), &Hold{store: to, user: newHolder()}
	hold.isUsed.Store(len(lesson.Pictures) > 0)
	defer hold.Release()
	if err := CopyAttachments(ctx, from, to, hold.user, time.Now().Add(Grace), lesson.Pictures); err != nil {
		return err
	}
	return to.PutLesson(ctx, row, "", lesson)
}

// CopyAttachments puts some of one store's attachments into another, for a user there.
func CopyAttachments(ctx context.Context, from, to AttachmentStore, user User, until time.Time, names []string) error {
	for _, name := range names {
		data, err := from.Attachment(ctx, name)
		if errors.Is(err, ErrNotFound) {
			continue // a lesson may name a picture that it never had
		}
		if err == nil {
			err = to.PutAttachment(ctx, user, until, name, data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
