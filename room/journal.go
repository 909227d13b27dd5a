package room

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
)

// Journal stores one room's entries.
type Journal interface {
	// Append returns once the entry is safely stored, whole or not at all. It
	// fails unless the entry's position is the next one.
	Append(ctx context.Context, entry Entry) error
	// Load returns the last checkpoint and every entry after it.
	Load(ctx context.Context) ([]Entry, error)
	// SetDoor stores a new way in, and may run beside the others. The old codes still find the room.
	SetDoor(ctx context.Context, door Door) error
}

// ErrTakenOver is a journal's report that it is now another node's to write, or has been deleted.
var ErrTakenOver = errors.New("the room has another owner")

// Entry is one atomic step of a journal.
type Entry struct {
	Position uint64 // counts from 1
	// Updates are the lines that screens were sent, if the entry changed what they show.
	Updates []byte
	// Private is what a restart needs and no screen may see.
	Private []byte
	// Checkpoint says that Private makes all earlier private parts needless.
	Checkpoint bool
	// Summary is of this entry alone: the store keeps the greatest length and head
	// count. Load need not return it.
	Summary Summary
	// Erased lists this entry's own erasures, which the store keeps for the recording.
	// Load need not return them either.
	Erased Erasures
	// Lessons lists those that the entry saves to the teacher's list, which outlives the room.
	Lessons []LessonSave
}

// private is the format of Entry.Private. A checkpoint holds everyone, every
// receipt, and the view as it stood before the entry's own updates.
type private struct {
	View     json.RawMessage `json:"view,omitempty"`
	Lab      *lab.Exact      `json:"lab,omitempty"`
	People   []*person       `json:"people,omitempty"`
	Receipts []*receipt      `json:"receipts,omitempty"`

	Erased         Erasures        `json:"erased,omitzero"`
	RecentlyErased lab.Points      `json:"recentlyErased,omitempty"`
	ClassPoints    []*lab.Keepsake `json:"classPoints,omitempty"`
	Ballot         *ballot         `json:"ballot,omitempty"`

	Exploration *exploration         `json:"exploration,omitempty"` // a new one drops the labs before it
	OwnLabs     map[int]*lab.Variant `json:"ownLabs,omitempty"`
	ShownIDs    map[string]int       `json:"shownIds,omitempty"`
	Lesson      *demos.Lesson        `json:"lesson,omitempty"`
	Place       *place               `json:"place,omitempty"`
}

// stored is a room as its journal has it.
type stored struct {
	*state
	view  View
	exact nn.State
}

// Begin returns the first entry of a new room's journal, and the teacher's token.
// The lesson may be nil.
func Begin(scene demos.Scene, lesson *demos.Lesson) (first Entry, teacherToken string) {
	people := newRoster()
	teacherToken, _ = people.addTeacher(time.Now())
	if lesson != nil && len(scene.Points) == 0 {
		scene.Title = cmp.Or(scene.Title, lesson.Title)
	}
	class := Class{Quota: defaultQuota, Controls: valueOr(scene.Controls, demos.DefaultControls), Watching: lesson != nil}
	return firstEntry(lab.New(scene), private{People: people.all, Lesson: lesson}, class, Display{Lobby: len(scene.Points) == 0}), teacherToken
}

func firstEntry(experiment *lab.Lab, part private, class Class, display Display) Entry {
	update := Update{Seq: 1, Snapshot: true, Change: experiment.TakeChange(), Class: &class, Display: &display}
	part.Lab = new(experiment.TakeExact(true))
	return Entry{Position: 1, Checkpoint: true, Updates: Line(update), Summary: Summary{Seq: 1}, Private: Line(part)}
}

func load(ctx context.Context, journal Journal) (stored, error) {
	entries, err := journal.Load(ctx)
	if err != nil {
		return stored{}, fmt.Errorf("read the journal: %w", err)
	}
	s := stored{state: &state{roster: newRoster()}}
	var exact lab.Exact
	for _, entry := range entries {
		var part private
		if err := json.Unmarshal(entry.Private, &part); err != nil {
			return stored{}, fmt.Errorf("journal entry %d: %w", entry.Position, err)
		}
		if err := errors.Join(s.view.applyLines(part.View), s.view.applyLines(entry.Updates), s.roster.restore(part)); err != nil {
			return stored{}, fmt.Errorf("journal entry %d: %w", entry.Position, err)
		}
		if part.Lab != nil {
			if err := exact.Join(*part.Lab); err != nil {
				return stored{}, fmt.Errorf("journal entry %d: %w", entry.Position, err)
			}
		}
		s.erased = s.erased.With(part.Erased)
		s.addRecentlyErased(part.RecentlyErased)
		if part.ClassPoints != nil {
			s.classPoints = part.ClassPoints
		}
		if part.Ballot != nil {
			s.ballot.join(*part.Ballot)
		}
		if part.Exploration != nil {
			s.exploration, s.variants = part.Exploration, map[int]*lab.Variant{}
		}
		maps.Copy(s.variants, part.OwnLabs)
		if part.ShownIDs != nil {
			s.shownIDs = part.ShownIDs
		}
		s.lesson, s.place = cmp.Or(part.Lesson, s.lesson), valueOr(part.Place, s.place)
		s.count(entry)
	}
	s.seq, s.time, s.exact = s.view.Seq, s.view.Time, exact.State
	s.class, s.display, s.spread = mirror(s.view.Class), mirror(s.view.Display), mirror(s.view.Spread)
	s.question, s.wasRunning = s.view.Question, s.view.Run.Running
	s.lab, err = lab.Restore(ctx, s.view.View, exact)
	return s, err
}

func (v *View) applyLines(lines []byte) error {
	for line := range bytes.Lines(lines) {
		var update Update
		if err := json.Unmarshal(line, &update); err != nil {
			return err
		}
		v.Apply(update)
	}
	return nil
}

// count notes an entry as the journal's last.
func (s *state) count(entry Entry) {
	s.position = entry.Position
	s.bytesSince += len(entry.Updates) + len(entry.Private)
	if entry.Checkpoint {
		s.checkpointBytes, s.bytesSince = len(entry.Private), 0
	}
}

// checkpointDue bounds a restart's reading, at no more than twice the writing.
func (s *state) checkpointDue() bool { return s.bytesSince > max(s.checkpointBytes, 256<<10) }
