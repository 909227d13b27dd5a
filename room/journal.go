package room

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
)

// Journal stores one room's entries.
type Journal interface {
	// Append returns once the entry is safely stored, whole or not at all. It
	// fails unless the entry's position is the next one. It may keep the entry's memory.
	Append(ctx context.Context, entry Entry) error
	// Load returns the last checkpoint and every entry after it. It may join several of those
	// into one, which has the last one's position, and their updates and private parts end to end.
	Load(ctx context.Context) ([]Entry, error)
	// SetJoinCodes stores a new way in, and may run beside the others. The old codes still find the room.
	SetJoinCodes(ctx context.Context, codes JoinCodes) error
}

// ErrTakenOver is a journal's report that it is now another node's to write, or has been deleted.
var ErrTakenOver = errors.New("the room has another owner")

// Entry is one atomic step of a journal.
type Entry struct {
	Position uint64 // counts from 1
	// Updates are the lines that screens were sent, if the entry changed what they show.
	Updates []byte
	// Private is what a restart needs and no screen may see, as a line. Most entries of a run have none.
	Private []byte
	// Checkpoint says that Private makes all earlier private parts needless.
	Checkpoint bool
	// Summary is of this entry alone: the store keeps the greatest length and head
	// count. Load need not return it.
	Summary Summary
	// Erased lists this entry's own erasures, which the store keeps for the recording.
	// Load need not return them either.
	Erased people.Erasures
	// Lessons lists those that the entry saves to the teacher's list, which outlives the room.
	Lessons []classroom.LessonSave
	// OtherOwners lists those whose lessons they may replace, beside the room's owner. The registry sets it.
	OtherOwners []string
	// Pictures names those that the room now uses too. The store keeps them until the room is deleted.
	Pictures []string
	// Documents are stored with the entry, in place of any that have their keys.
	Documents []document.Document
	// DropsUpdates says that a checkpoint's room keeps no recording, so that the updates before it are needless too.
	DropsUpdates bool
}

// A checkpoint's private part also holds, under this key, the view as it stood before the entry's own updates.
const viewKey = "view"

// Begin returns the first entry of a new room's journal, and the teacher's token.
// The lesson may be nil.
func Begin(scene demos.Scene, lesson *demos.Lesson) (first Entry, teacherToken string) {
	teacherToken = rand.Text()
	return firstEntry(classroom.New(scene, lesson, teacherToken, time.Now())), teacherToken
}

func firstEntry(class *classroom.Classroom) Entry {
	update := class.TakeUpdate()
	update.Seq, update.Snapshot = 1, true
	batch := class.TakeBatch(true)
	return Entry{Position: 1, Checkpoint: true, Updates: protocol.Line(update), Summary: Summary{Seq: 1}, Private: protocol.Line(batch.Record), Pictures: batch.Pictures}
}

// stored is a room as its journal has it.
type stored struct {
	class *classroom.Classroom
	view  protocol.View
	end   journalEnd
}

func load(ctx context.Context, id uuid.UUID, journal Journal, assigned *demos.Lesson) (s stored, _ error) {
	entries, err := journal.Load(ctx)
	if err != nil {
		return s, fmt.Errorf("read the journal: %w", err)
	}
	var records []classroom.Record
	for _, entry := range entries {
		for line := range bytes.Lines(entry.Private) {
			var record classroom.Record
			err = cmp.Or(err, json.Unmarshal(line, &record))
			err = cmp.Or(err, s.view.ApplyLines(record[viewKey]))
			delete(record, viewKey)
			records = append(records, record)
		}
		if err := cmp.Or(err, s.view.ApplyLines(entry.Updates)); err != nil {
			return s, fmt.Errorf("journal entry %d: %w", entry.Position, err)
		}
		s.end.advance(entry)
	}
	s.class, s.end.isOldVersion, err = classroom.Restore(ctx, id, records, &s.view, assigned)
	return s, err
}

// journalEnd describes what is on disk.
type journalEnd struct {
	position uint64
	// These are the sizes of the last checkpoint, and of the entries after it.
	checkpointBytes, laterBytes int
	// chance, from 0 to 1, keeps rooms that began together from all writing a checkpoint at once.
	chance       float64
	isOldVersion bool
}

// advance notes an entry as the journal's last.
func (e *journalEnd) advance(entry Entry) {
	e.position = entry.Position
	e.laterBytes += len(entry.Updates) + len(entry.Private)
	if entry.Checkpoint {
		*e = journalEnd{position: entry.Position, checkpointBytes: len(entry.Private), chance: mathrand.Float64()}
	}
}

// The fewest bytes between two checkpoints. Those of a room with no recording are all that it stores, and so are kept smaller.
const (
	recordedGap   = 256 << 10
	unrecordedGap = 64 << 10
)

// isCheckpointDue reports whether the entries since the last checkpoint outweigh it, which bounds a restart's
// reading at no more than twice the writing. It also keeps two versions out of one reading.
func (e *journalEnd) isCheckpointDue(isRecorded bool) bool {
	gap := unrecordedGap
	if isRecorded {
		gap = recordedGap
	}
	return e.isOldVersion || e.laterBytes > max(e.checkpointBytes, gap)+int(e.chance*float64(gap))
}

// mostBytesAfter returns how large a journal with no recording can grow after a checkpoint of some size.
func mostBytesAfter(checkpointBytes int) int {
	return checkpointBytes + max(checkpointBytes, unrecordedGap) + unrecordedGap
}
