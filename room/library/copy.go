package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chalknet/chalknet/demos"
)

// CopyLessons adds to one store those of another's lessons that it lacks, with their pictures.
func CopyLessons(ctx context.Context, from, to Store) (copied, skipped int, _ error) {
	rows, fromErr := from.Lessons(ctx)
	present, toErr := to.Lessons(ctx)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return 0, 0, err
	}
	// One file has one id on every server, so another teacher may have a lesson's id already.
	newIDs := map[string]string{}
	for _, row := range rows {
		if other, isTaken := rowByID(present, row.ID); isTaken && other.Owner != row.Owner {
			newIDs[row.ID] = derivedID(row.Owner, row.ID)
		}
	}
	for _, row := range slices.Backward(rows) {
		oldID := row.ID
		row.ID, row.Origin = cmp.Or(newIDs[row.ID], row.ID), cmp.Or(newIDs[row.Origin], row.Origin)
		if _, isThere := rowByID(present, row.ID); isThere {
			skipped++
			continue
		}
		if err := copyLesson(ctx, from, to, oldID, row); err != nil {
			return copied, skipped, fmt.Errorf("%q: %w", row.Title, err)
		}
		copied++
	}
	return copied, skipped, nil
}

func copyLesson(ctx context.Context, from, to Store, oldID string, row Listing) error {
	file, err := from.LessonFile(ctx, oldID)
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
