package classroom

import (
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/explore"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/poll"
)

// scene is one lab with all that the class has done in it.
type scene struct {
	header
	poll *poll.Poll           // nil if nothing is being asked
	labs *explore.Exploration // nil until the class first explores here

	saved *lab.Saved // nil while the scene is on show
	// inherited is the lab that a lesson's scene carried on from, before its own settings.
	inherited *lab.Saved

	studentCommands int // counts them, so that Undo can tell whether the scene has been used
	counted         countedPoints
}

// header is the small part of a scene, which the journal takes whole whenever it changes.
type header struct {
	ID       int          `json:"id"`
	Rules    lesson.Rules `json:"rules"`
	Progress progress     `json:"progress,omitzero"`
	Ghost    string       `json:"ghost,omitempty"` // in a fork, the class's curve
	showing
	// These say how the scene began, and so whether anything has been done in it.
	FirstEpoch  int `json:"firstEpoch,omitempty"`
	LastGivenID int `json:"lastGivenId,omitempty"`
	// Problem says why the lesson's settings for this scene were not made.
	Problem *i18n.Message `json:"problem,omitempty"`
}

// showing says where the class's attention is.
type showing struct {
	Mode          string `json:"mode"`
	IsSpreadShown bool   `json:"spread,omitempty"`
	// PickedFrom is set while the scene only shows a student's lab. It is the id of the scene that has their labs.
	PickedFrom int `json:"pickedFrom,omitempty"`
}

// progress is how far a scene's moves have got.
type progress struct {
	Done  lesson.Stage `json:"done,omitempty"`
	Moves int          `json:"moves,omitempty"` // that have been made, with pages and reveals
	// AreNotesHeld keeps the notes from the class, since they may give a question's answer away.
	AreNotesHeld bool `json:"notesHeld,omitempty"`
}

func newScene(id int, start *lab.Saved, mode string, rules lesson.Rules) *scene {
	return &scene{ID: id, Rules: rules, Mode: mode, FirstEpoch: start.State.Epoch, LastGivenID: start.LastID, saved: start}
}

func (s *scene) votes() int {
	if s.poll == nil {
		return 0
	}
	return s.poll.Votes()
}

func (s *scene) ownLabs() int {
	if s.labs == nil {
		return 0
	}
	return s.labs.Labs()
}

// isPlacedByClass leaves out what a student drew in their own lab, of which this scene has only a copy.
func (s *scene) isPlacedByClass(saved *lab.Saved) func(lab.Point) bool {
	return func(p lab.Point) bool { return p.Author > 0 && (!saved.Setup.ByStudent || p.ID > s.LastGivenID) }
}

// bytes leaves out the lab of the scene on show.
func (s *scene) bytes() (size int) {
	for _, saved := range []*lab.Saved{s.saved, s.inherited} {
		if saved != nil {
			size += saved.Bytes()
		}
	}
	if s.labs != nil {
		size += s.labs.Bytes()
	}
	return size
}

// countedPoints describes a saved lab's points, as of one version of the erasures.
type countedPoints struct {
	of       *lab.Saved
	erasures int

	all, byClass int
	// hasStudentWork also counts the points of removed students, who may be readmitted.
	hasStudentWork bool
	hasAdded       bool // since the scene began
}

func (s *scene) count(saved *lab.Saved, removals *people.Removals) countedPoints {
	if s.counted.of == saved && s.counted.erasures == removals.Version() {
		return s.counted
	}
	counted, isByClass := countedPoints{of: saved, erasures: removals.Version()}, s.isPlacedByClass(saved)
	for _, p := range slices.Concat(saved.Points, saved.Withheld) {
		if isByClass(p) && removals.IsRemoved(p.Author) {
			counted.hasStudentWork = true
		}
		if removals.IsErased(p) {
			continue
		}
		counted.all, counted.hasAdded = min(counted.all+1, demos.MaxPoints), counted.hasAdded || p.ID > s.LastGivenID
		if isByClass(p) {
			counted.byClass, counted.hasStudentWork = counted.byClass+1, true
		}
	}
	s.counted = counted
	return counted
}

// isClassPlot reports whether the points are the class's own: placed by students, or on a plot that was made by hand.
func (p countedPoints) isClassPlot() bool {
	return p.hasStudentWork || p.of.Setup.Title == "" && p.all > 0
}
