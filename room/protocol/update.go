package protocol

import (
	"math"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
)

// Update is one numbered line of the room's log, as the socket, the journal and
// the recording all carry it. A snapshot is an update that replaces everything.
type Update struct {
	Seq      uint64 `json:"seq"`
	Time     int64  `json:"t"` // milliseconds since the room was made
	Snapshot bool   `json:"snapshot,omitempty"`
	lab.Change
	Class    *Class       `json:"class,omitempty"`
	Display  *Display     `json:"display,omitempty"`
	Question *Question    `json:"question,omitempty"`
	Spread   *Spread      `json:"spread,omitempty"`
	Slide    *demos.Slide `json:"slide,omitempty"`
	Ink      *InkChange   `json:"ink,omitempty"`
	BallsChange
	// Closed has the questions of other scenes whose votes the end of the class has closed, so that their totals are recorded.
	Closed []Question `json:"closed,omitempty"`
	// Bookmarks name this moment for the replay. No screen keeps them.
	Bookmarks []string `json:"bookmarks,omitempty"`
}

// Class is what every screen knows of the people in the room, and of the rules of the scene on show.
type Class struct {
	SceneID int `json:"sceneId,omitempty"`
	// SceneNumber is its place in the lesson, from 1, if it has one.
	SceneNumber int `json:"sceneNumber,omitempty"`

	Heads int  `json:"heads"` // students connected
	Quota int  `json:"quota"` // points that each may have
	Ended bool `json:"ended,omitempty"`

	Watching bool   `json:"watching,omitempty"` // students may not edit
	Colours  bool   `json:"colours,omitempty"`  // each student is given one
	Pattern  string `json:"pattern,omitempty"`  // shown faintly, to be filled in
	Task     string `json:"task,omitempty"`     // what they contribute, if it is not training points
	Locked   bool   `json:"locked,omitempty"`
	// LearnersOnly keeps out every student whom the course's LMS has not launched.
	LearnersOnly bool `json:"learnersOnly,omitempty"`

	Exploring   bool           `json:"exploring,omitempty"`   // students are in their own labs
	Exploration int            `json:"exploration,omitempty"` // the id of this scene's set of those
	Controls    demos.Controls `json:"controls"`              // what students may do there
	OlderCopies bool           `json:"olderCopies,omitempty"` // the class's lab has changed since they were copied
	Goal        *demos.Goal    `json:"goal,omitempty"`        // that the lesson sets them there

	PointsKept []int `json:"pointsKept,omitempty"` // the number of points in each other scene that holds the class's own

	Crowd Crowd `json:"crowd,omitzero"`
}

// Crowd counts what stands in for a class's contributions in a scene of homework.
type Crowd struct {
	Points int `json:"points,omitempty"` // that were generated
	Balls  int `json:"balls,omitempty"`  // of simulated students
}

// Display is how the teacher wants the lab shown.
type Display struct {
	Lobby     bool         `json:"lobby,omitempty"` // the QR code fills the projector
	LogCost   bool         `json:"logCost,omitempty"`
	Ghost     string       `json:"ghost,omitempty"`     // in a fork, the class's curve, packed as a curve is
	Spread    bool         `json:"spread,omitempty"`    // the students' results lie over the lab
	Featuring bool         `json:"featuring,omitempty"` // the lab is a copy of a student's
	Pointer   Pointer      `json:"pointer,omitzero"`
	Blank     bool         `json:"blank,omitempty"` // the projector shows nothing
	Panels    demos.Panels `json:"panels,omitzero"`
	Against   string       `json:"against,omitempty"` // the setting that the students' results are plotted against
	VoiceSign
}

// Pointer is what the teacher is pointing at.
type Pointer struct {
	OnPlot bool    `json:"onPlot,omitempty"`
	X1     float64 `json:"x1,omitempty"`
	X2     float64 `json:"x2,omitempty"`
	Neuron int     `json:"neuron,omitempty"` // of the first layer, from 1
	Node   int     `json:"node,omitempty"`   // whose output the plot shows, from 1 through the inputs and the hidden layers
}

// InRange reports whether any network or plot could have it.
func (p Pointer) InRange() bool {
	return p.Neuron >= 0 && p.Neuron <= demos.MaxNeurons && p.Node >= 0 && p.Node <= (demos.MaxLayers+1)*demos.MaxNeurons && max(math.Abs(p.X1), math.Abs(p.X2)) <= demos.MaxValue
}
