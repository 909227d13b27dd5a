package registry

import (
	"context"
	"iter"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/recording"
	"github.com/chalknet/chalknet/room/refusal"
)

// The errors that a Store reports for ordinary events.
var (
	ErrNotFound  = library.ErrNotFound
	ErrCodeTaken = refusal.New(refusal.Unavailable, "store.codeTaken")
)

// Listing is what is known of a room without loading it. An uploaded recording
// has one too, with no code.
type Listing struct {
	room.Identity
	room.Summary
	account.Ownership
	Title     string
	ReplayKey string // empty while the link is withdrawn
	CutShort  bool
	// EndedSeq is the last seq before the class was last reopened, or 0.
	EndedSeq uint64
	// Assignment is set for a student's own room.
	Assignment uuid.UUID

	// stopsAtEnd is set for the students' link to a class that has been reopened.
	stopsAtEnd bool
}

// Store keeps rooms, their journals, uploaded recordings, lessons and attachments.
type Store interface {
	// Create stores a room together with its first entry.
	Create(ctx context.Context, listing Listing, first room.Entry) error
	Journal(id uuid.UUID) room.Journal

	ByID(ctx context.Context, id uuid.UUID) (Listing, error)
	// ByCode also knows the codes that a room used to have.
	ByCode(ctx context.Context, code string) (Listing, error)
	// ByReplayKey also knows the StudentKey of the present replay key, once that has been added.
	ByReplayKey(ctx context.Context, key string) (Listing, error)
	// List returns everything but students' own rooms, the last stored first.
	List(ctx context.Context) ([]Listing, error)

	recording.Store
	// Discard deletes the updates after one seq and up to another, except those that the journal still needs
	// and those that the store cannot part from their neighbours. Updates then skips them without a word.
	Discard(ctx context.Context, id uuid.UUID, after, until uint64) error
	// Import stores the updates, and then the listing that describe returns. If
	// anything fails, it stores nothing.
	Import(ctx context.Context, id uuid.UUID, updates iter.Seq2[protocol.Update, error], describe func() Listing) error

	SetOwnership(ctx context.Context, id uuid.UUID, ownership account.Ownership) error
	// NextStaffEra adds one to a room's StaffEra and returns the sum, or 0 if there is no such room.
	NextStaffEra(ctx context.Context, id uuid.UUID) (int, error)
	Rename(ctx context.Context, id uuid.UUID, title string) error
	SetReplayKey(ctx context.Context, id uuid.UUID, key string) error
	// AddStudentKey makes the StudentKey of a replay key work, for as long as the room has that replay key.
	AddStudentKey(ctx context.Context, id uuid.UUID, replayKey string) error
	// Delete leaves nothing of a room or its documents behind, and releases its attachments.
	Delete(ctx context.Context, id uuid.UUID) error
	// DeleteRoomsOf does that to all of an assignment's rooms.
	DeleteRoomsOf(ctx context.Context, assignment uuid.UUID) error

	library.Store
	document.Store
}
