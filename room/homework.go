package room

import (
	"context"
	"log/slog"
	"reflect"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
)

// In a student's own room that no screen shows, a run stops this long after the last command, so that the room can leave memory.
const (
	unwatchedPlayLimit = 30 * time.Second
	// A run of fixed length gets longer, since a script may be waiting for it. It could otherwise take days.
	unwatchedTrainLimit = 5 * time.Minute
)

// Assignment is what a student's own room needs of the one that it belongs to. Its methods must not block.
type Assignment interface {
	// Lesson returns nil for a practice lab.
	Lesson() *demos.Lesson
	Terms() protocol.Terms
	// CheckSpace refuses to let a room grow that holds so many bytes on disk.
	CheckSpace(bytes int) error
	// Row returns the student's row of the teacher's results.
	Row(standing Standing) (document.Document, error)
}

// Standing is what a student's own room knows of them.
type Standing struct {
	Owner    people.Person
	Progress protocol.Progress
	Bytes    int // the most that their journal holds before its next checkpoint
}

// BeginOwn returns the first entry of a student's own room.
func BeginOwn(class *classroom.Classroom, assignment Assignment) (Entry, error) {
	first := firstEntry(class)
	err := (&homework{Assignment: assignment}).completer(class, journalEnd{})(&first)
	return first, err
}

// OpenOwn is Open for a student's own room, which lives within shares and keeps no recording.
func OpenOwn(ctx context.Context, identity Identity, journal Journal, assignment Assignment, shares Shares, log *slog.Logger) (*Room, error) {
	return open(ctx, identity, journal, newSharedAllowance(shares), &homework{Assignment: assignment, appendGap: shares.AppendGap}, log)
}

// FollowTerms has a student's own room tell its screens of a change in its assignment, which it would otherwise notice at its next event.
func (r *Room) FollowTerms() { r.post(func() {}) }

// homework is what only a student's own room has. In any other room it is nil, and its methods do nothing.
type homework struct {
	Assignment
	appendGap time.Duration
	// stored is the progress in the student's row, as far as this room knows.
	stored *protocol.Progress
}

func (h *homework) lesson() *demos.Lesson {
	if h == nil {
		return nil
	}
	return h.Lesson()
}

// adopt is told of a classroom that has been read from the journal. A failed append may have left the row ahead of that, or behind.
func (h *homework) adopt(class *classroom.Classroom) {
	if h != nil {
		h.stored = nil
		class.SetTerms(h.Terms())
	}
}

// followAssignment comes before each event.
func (r *Room) followAssignment() {
	if r.homework == nil {
		return
	}
	r.class.SetTerms(r.homework.Terms())
	experiment, limit := r.class.Lab(), unwatchedPlayLimit
	if experiment.WillStop() {
		limit = unwatchedTrainLimit
	}
	if experiment.Running() && len(r.presence.screens) == 0 && r.Idle() > limit {
		experiment.Pause()
	}
}

// checkSpace refuses a command that could make the journal larger, if its assignment has no room for that.
func (h *homework) checkSpace(command protocol.Command, end journalEnd) error {
	if h == nil || !addsData(command) {
		return nil
	}
	return h.CheckSpace(mostBytesAfter(end.checkpointBytes))
}

func addsData(command protocol.Command) bool {
	switch command.(type) {
	case protocol.Load, protocol.AddPoint, protocol.AddPoints, protocol.Generate, protocol.PinRun, protocol.Undo, protocol.Redo, protocol.Next, protocol.GoToScene:
		return true
	}
	return false
}

// completer returns the last step in making an entry, which may run on any goroutine. It adds the student's row
// if that has changed, so that a score is stored with the work that earned it.
func (h *homework) completer(class *classroom.Classroom, end journalEnd) func(*Entry) error {
	if h == nil {
		return func(*Entry) error { return nil }
	}
	standing := Standing{*class.People().Person(1), class.Progress(), mostBytesAfter(end.checkpointBytes)}
	isNews := h.stored == nil || !reflect.DeepEqual(*h.stored, standing.Progress)
	h.stored = new(standing.Progress)
	return func(entry *Entry) error {
		entry.Summary = Summary{Seq: entry.Summary.Seq} // no list shows the room, and a store writes a plain entry more cheaply
		if entry.DropsUpdates = entry.Checkpoint; entry.Checkpoint {
			standing.Bytes = mostBytesAfter(len(entry.Private))
		} else if !isNews {
			return nil
		}
		row, err := h.Row(standing)
		entry.Documents = []document.Document{row}
		return err
	}
}
