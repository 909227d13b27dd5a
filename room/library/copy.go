package library

import (
	"context"
	"errors"

	"github.com/chalknet/chalknet/demos"
)

// CopyLesson adds one store's lesson to another, under the same id and with its pictures.
func CopyLesson(ctx context.Context, from, to Store, row Listing) error {
	file, err := from.LessonFile(ctx, row.ID)
	if err != nil {
		return err
	}
	lesson, hold := demos.StoredLesson(file), newHold(to)
	defer hold.Release()
	for _, name := range lesson.Pictures {
		data, err := from.Attachment(ctx, name)
		if err == nil {
			err = hold.Put(ctx, name, data)
		}
		if err != nil && !errors.Is(err, ErrNotFound) { // a lesson may name a picture that it never had
			return err
		}
	}
	return to.PutLesson(ctx, row, "", lesson)
}
