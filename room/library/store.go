package library

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/document"
)

// The errors that a Store reports for ordinary events.
var (
	ErrNotFound = document.ErrNotFound
	ErrChanged  = errors.New("the lesson is at another revision")
)

// Grace is how long a lesson keeps a picture that it does not name, so that the editor's undo can bring it back.
const Grace = 24 * time.Hour

// Listing is one row of the teacher's lessons. A built-in one has its name as its id, and was never saved.
type Listing struct {
	ID       string    `json:"id"`       // it never changes
	Revision string    `json:"revision"` // the hash of the file as it is now
	Title    string    `json:"title"`
	Scenes   int       `json:"scenes"`
	Saved    time.Time `json:"saved,omitzero"`
	// Origin is the id of the row that a room meant to edit, if this one was made because that had changed or gone.
	Origin string `json:"-"`
	Owner  string `json:"-"`
}

// Store keeps lessons and their attachments.
type Store interface {
	LessonStore
	AttachmentStore
}

// Rows is all that it takes to save a lesson. A store may offer it within one of its own transactions.
type Rows interface {
	// Lessons returns every teacher's, the last saved first.
	Lessons(ctx context.Context) ([]Listing, error)
	// PutLesson stores a row with its file, if it is at the revision base, or if base is empty and there is no such
	// row. Otherwise it returns ErrChanged. The row uses the pictures that the lesson names, and for Grace those that it has dropped.
	PutLesson(ctx context.Context, row Listing, base string, lesson *demos.Lesson) error
}

// LessonStore keeps the teacher's list of lessons.
type LessonStore interface {
	Rows
	// LessonFile returns the current revision of a row.
	LessonFile(ctx context.Context, id string) ([]byte, error)
	// SetLessonOwner is the only way to change a row's owner, so that a save which races it cannot change that back.
	SetLessonOwner(ctx context.Context, id, owner string) error
	// DeleteLesson also releases its attachments.
	DeleteLesson(ctx context.Context, id string) error
}

// AttachmentStore keeps files that never change and are named by their hash, each for as long as it has a user.
type AttachmentStore interface {
	// PutAttachment makes a user of an attachment, until a time or for good if that is zero, and stores the data
	// unless it is there. No release of another user, however it is timed, leaves the attachment missing afterwards.
	PutAttachment(ctx context.Context, user User, until time.Time, name string, data []byte) error
	Attachment(ctx context.Context, name string) ([]byte, error)
	// MissingAttachments returns those of the names that the store lacks, in their order.
	MissingAttachments(ctx context.Context, names []string) ([]string, error)
	// Release ends all of a user's uses, and deletes what nobody else uses.
	Release(ctx context.Context, user User) error
	// ReleaseNamed does the same for some of the uses that PutAttachment has made.
	ReleaseNamed(ctx context.Context, user User, names []string) error
	// ReleaseExpired does the same for the uses that have run out by a time.
	ReleaseExpired(ctx context.Context, now time.Time) error
}

// User names something that keeps attachments in a store.
type User string

// LessonUser is a row of the list of lessons.
func LessonUser(id string) User { return User("lesson " + id) }

// RoomUser is a room or an uploaded recording.
func RoomUser(id uuid.UUID) User { return User("room " + id.String()) }
