package classroom

import (
	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/explore"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/poll"
	"github.com/chalknet/chalknet/room/protocol"
)

// scene is one lab with all that the class has done in it.
type scene struct {
	header
	poll *poll.Poll           // nil if nothing is being asked
	labs *explore.Exploration // nil until the class first explores here

	ink   *ink            // nil if nothing is drawn
	balls *protocol.Balls // nil if none has been dropped

	results sceneResults // in homework

	saved *lab.Saved // nil while the scene is on show
	// inherited is the lab that a lesson's scene carried on from, before its own settings.
	inherited *lab.Saved

	studentCommands int        // counts them, so that Undo can tell whether the scene has been used
	counted         pointCount // of the saved lab, as last worked out
}

// header is the small part of a scene, which the journal takes whole whenever it changes, and Undo field by field.
type header struct {
	ID       int          `json:"id"`
	Rules    lesson.Rules `json:"rules"`
	Progress progress     `json:"progress,omitzero"`
	Ghost    string       `json:"ghost,omitempty"` // in a fork, the class's curve
	Attention
	// These say how the scene began, and so whether anything has been done in it.
	FirstEpoch  int `json:"firstEpoch,omitempty"`
	LastGivenID int `json:"lastGivenId,omitempty"`
	// A lesson's notes may give its question's answer away, so the class sees them only once AreNotesDue is set.
	AreNotesDue bool `json:"notesDue,omitempty"`
	// HasOwnWords says that the lab has been cleared or replaced, so that the lesson's title and notes are no longer true of it.
	HasOwnWords bool `json:"ownWords,omitempty"`
	// HasNoLab says that the scene is only a slide or a question. Its lab is empty, and no later scene carries on from it.
	HasNoLab bool `json:"noLab,omitempty"`
	// Panels are those that the teacher has chosen by hand.
	Panels demos.Panels `json:"panels,omitzero"`
	// Against is the setting that the students' results are plotted against, if one has been chosen.
	Against string `json:"against,omitempty"`
	// KeptSlide is the one that the scene had when it left the lesson.
	KeptSlide *keptSlide `json:"keptSlide,omitempty"`
	// WaitsFor is set while a learner's scene is kept empty, since it would give away the answer to the question of the scene with that number.
	WaitsFor int `json:"waitsFor,omitempty"`
	// Shortcut is what keeps the scene's goal from counting.
	Shortcut shortcut `json:"shortcut,omitempty"`
	// Problem says why the lesson's settings for this scene were not made.
	Problem *i18n.Message `json:"problem,omitempty"`
}

// Attention says what the class is doing in a scene.
type Attention struct {
	Mode          string `json:"mode"`
	IsSpreadShown bool   `json:"spread,omitempty"`
	// PickedFrom is set while the scene only shows a student's lab. It is the id of the scene that has their labs.
	PickedFrom int `json:"pickedFrom,omitempty"`
}

// progress is how far a scene's moves have got.
type progress struct {
	Done  lesson.Stage `json:"done,omitempty"`
	Moves int          `json:"moves,omitempty"` // that have been made, with pages and reveals
}

// askedAtOnce is the progress with which a scene begins if it is only a question.
var askedAtOnce = progress{Done: lesson.Asking}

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
	for _, stroke := range s.ink.strokes() {
		size += 8 * len(stroke.Points)
	}
	return size + ballsBytes(s.balls)
}

// copyWith returns a scene with this one's rules and a lab, but neither its question nor its students' labs.
func (s *scene) copyWith(id int, saved *lab.Saved) *scene {
	twin := newScene(id, saved, s.Mode, s.Rules)
	twin.HasNoLab, twin.Panels = s.HasNoLab, s.Panels
	if twin.LastGivenID = s.LastGivenID; s.Mode == demos.Explore {
		twin.Mode = demos.Watch
	}
	return twin
}
