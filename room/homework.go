package room

import (
	"context"
	"log/slog"
	"reflect"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
)

// Homework is what a student's own room needs of its assignment.
type Homework struct {
	// Lesson is nil for a practice lab.
	Lesson *demos.Lesson
	// Terms is asked before each event, and must not block.
	Terms func() protocol.Terms
	// Describe returns the student's row of the teacher's results.
	Describe func(standing Standing) (document.Document, error)
}

// Standing is what a student's own room knows of them.
type Standing struct {
	Owner    people.Person
	Progress protocol.Progress
	Bytes    int // about how many their journal holds
}

type homeworkState struct {
	Homework
	// These belong to the append in flight.
	described      protocol.Progress
	checkpointSize int
}

// BeginOwn returns the first entry of a student's own room.
func BeginOwn(class *classroom.Classroom, homework Homework) (Entry, error) {
	first := firstEntry(class)
	err := (&homeworkState{Homework: homework}).complete(&first, standingOf(class))
	return first, err
}

// OpenOwn is Open for a student's own room, which lives within shares and keeps no recording.
func OpenOwn(ctx context.Context, identity Identity, journal Journal, homework Homework, shares ForkShares, log *slog.Logger) (*Room, error) {
	return open(ctx, identity, journal, newForkAllowance(shares), homework, log)
}

func (r *Room) followTerms() {
	if r.homework.Terms != nil {
		r.class.SetTerms(r.homework.Terms())
	}
}

func standingOf(class *classroom.Classroom) Standing {
	return Standing{Owner: *class.People().Person(1), Progress: class.Progress()}
}

// complete adds the student's row to an entry that changes it, so that a score is stored with the work that earned it.
func (h *homeworkState) complete(entry *Entry, standing Standing) error {
	if entry.DropsUpdates = entry.Checkpoint; entry.Checkpoint {
		h.checkpointSize = len(entry.Private)
	} else if reflect.DeepEqual(standing.Progress, h.described) {
		return nil
	}
	standing.Bytes = h.checkpointSize
	row, err := h.Describe(standing)
	entry.Documents, h.described = []document.Document{row}, standing.Progress
	return err
}
