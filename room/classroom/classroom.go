// Package classroom holds a room's list of scenes, and the rules that span its features.
// It has no goroutine, clock or I/O: its owner hands it commands, and takes what has changed.
package classroom

import (
	"cmp"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/poll"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/workspace"
)

const defaultQuota = 5

// Classroom is a room with every accepted command applied, on disk yet or not. It is not safe for concurrent use.
type Classroom struct {
	id       uuid.UUID
	people   people.Roster
	removals people.Removals

	scenes sceneList
	// lab belongs to the scene on show. The others hold theirs saved.
	lab     *workspace.Workspace
	history workspace.History[changes]
	// copiedUpTo is the last point that a saved lab or the history can hold a copy of.
	copiedUpTo int

	// assigned is the lesson of a room for homework, and nil in any other.
	assigned *demos.Lesson
	syllabus *syllabus
	terms    protocol.Terms
	work     markBook
	told     toldHomework
	// awaitsRest is the scene whose goal is to be checked when its run stops.
	awaitsRest *scene

	course      course
	cachedMove  cachedMove
	refusedMove protocol.LessonPlace // where Next was last refused

	heads             int
	isLocked, isEnded bool
	isLearnersOnly    bool
	isLobbyShown      bool
	isCostLogarithmic bool
	isBlank           bool
	pointer           protocol.Pointer
	voice             voice
	lost              lostStudents
	timed             *poll.Poll // the question whose countdown may be running

	asked         askedPolls
	participation participation

	cachedBalls *shownBalls

	labJournal   labJournal
	storedCourse course // as the journal has it
	outbox       outbox
}

// New returns the classroom of a new room, with one teacher. The lesson may be nil.
func New(scene demos.Scene, l *demos.Lesson, teacherToken string, now time.Time) *Classroom {
	if l != nil && len(scene.Points) == 0 {
		scene.Title = cmp.Or(scene.Title, l.Title)
	}
	c := begin(lab.New(scene), lesson.Rules{Quota: defaultQuota, Controls: demos.DefaultControls})
	c.people.AddTeacher(teacherToken, 0, now)
	c.isLobbyShown = len(scene.Points) == 0
	c.shown().Rules = c.shown().Rules.With(demos.Rules{Controls: scene.Controls})
	if l != nil {
		c.startLesson(l)
		c.shown().Mode = demos.Watch
	}
	return c
}

// Fork is where a private lab starts: one moment of a recording.
type Fork struct {
	Scene  demos.Scene
	Epoch  int
	Ghost  lab.Curve // the class's own cost curve, for comparison
	Pinned []lab.Pin
}

// NewFork returns a classroom that holds one guest.
func NewFork(fork Fork, guestToken string, now time.Time) (*Classroom, error) {
	experiment := lab.New(fork.Scene)
	if err := experiment.StartAt(fork.Epoch); err != nil {
		return nil, err
	}
	if err := fork.Ghost.Check(); err != nil {
		return nil, refusal.New(refusal.OutOfRange, "room.badGhost", "cause", err)
	}
	if err := experiment.AdoptPins(fork.Pinned); err != nil {
		return nil, err
	}
	c := begin(experiment, lesson.Rules{})
	c.people.Add(protocol.Guest, guestToken, now)
	ghost, _ := fork.Ghost.MarshalText() // it never fails
	c.shown().Ghost = string(ghost)
	return c, nil
}

func begin(experiment *lab.Lab, rules lesson.Rules) *Classroom {
	c := &Classroom{}
	c.useLab(experiment)
	c.scenes.Rules, c.outbox.isStale = rules, true
	first := newScene(c.scenes.newID(), experiment.Save(), demos.Contribute, rules)
	first.saved = nil
	c.scenes.put(first)
	c.scenes.shown = first
	return c
}

func (c *Classroom) useLab(experiment *lab.Lab) {
	c.lab, c.labJournal.lab, c.copiedUpTo = workspace.New(experiment, &c.removals), experiment, experiment.LastID()
	if c.assigned != nil {
		experiment.AfterEachEpoch(c.followEpoch)
	}
}

// noteCopies is called when points of the lab have been copied elsewhere.
func (c *Classroom) noteCopies() { c.copiedUpTo = c.lab.LastID() }

func (c *Classroom) shown() *scene { return c.scenes.shown }

// Lab returns the lab on show, for the owner's clock to train.
func (c *Classroom) Lab() *lab.Lab { return c.lab.Lab }

// HasEnded reports whether the class has ended.
func (c *Classroom) HasEnded() bool { return c.isEnded }

// People returns everyone who has a token.
func (c *Classroom) People() *people.Roster { return &c.people }

// Settle draws the consequences of what the lab has done, such as answering a question.
// It follows every command by itself, and the owner calls it after training.
func (c *Classroom) Settle() {
	if s := c.shown(); s.poll != nil && !s.poll.Follow(c.lab.Lab, c.removals.IsRemoved) {
		s.poll = nil
	}
	if c.assigned != nil {
		c.settleHomework()
	}
	c.followShownPoll()
	c.followLessonWords()
	c.followResults()
}

// Recount takes in how many students are connected, and brings the counts of voters and of other scenes' points up to date.
func (c *Classroom) Recount(heads int) {
	if c.isEnded {
		return
	}
	c.outbox.isStale = c.outbox.isStale || heads != c.heads || c.outbox.countedErasures != c.removals.Version()
	c.heads = heads
	c.recountVotes()
}

// Bytes is about how much memory the classroom holds while its lab rests.
func (c *Classroom) Bytes() int {
	// The lab, its screens' view, the snapshot, the first entry and a walk each hold every point.
	const copiesOfPoints = 5
	size := c.lab.RestingBytes() + c.lab.Count()*copiesOfPoints*lab.PointBytes + c.history.Bytes()
	for _, s := range c.scenes.all {
		size += s.bytes()
	}
	return size
}
