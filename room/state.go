package room

import (
	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
)

// state is the room with every accepted command applied, on disk yet or not.
type state struct {
	lab       *lab.Lab
	class     mirrored[Class]
	display   mirrored[Display]
	roster    *roster
	bookmarks []string // not yet sent

	moderation
	classPoints []*lab.Keepsake // never changed in place
	reversals

	question       Question
	questionUnsent bool
	ballot         ballot
	wasRunning     bool

	exploration *exploration
	variants    map[int]*lab.Variant // of the students' own labs, by member number
	shownIDs    map[string]int       // the shared lab's ids for points that came from those; never changed in place
	featured    *lab.Keepsake        // a student's lab as it was put on every screen
	spread      mirrored[*Spread]
	mostPoints  int // in the state of an own lab

	lesson         *demos.Lesson
	refusedAt      place // where Next was last refused
	place          place
	unsavedLessons []LessonSave

	fresh private // what the next entry will add to the journal's private part

	position uint64
	seq      uint64
	time     int64
	// A checkpoint is due once the entries since the last one outweigh it.
	checkpointBytes, bytesSince int
}

// mirrored is a small value that screens are sent whenever it changes.
type mirrored[T comparable] struct{ now, sent T }

func mirror[T comparable](sent T) mirrored[T] { return mirrored[T]{sent, sent} }

func (m *mirrored[T]) changed() bool { return m.now != m.sent }

// take returns the value if it is news, and nil otherwise.
func (m *mirrored[T]) take() *T {
	if !m.changed() {
		return nil
	}
	m.sent = m.now
	return new(m.now)
}
