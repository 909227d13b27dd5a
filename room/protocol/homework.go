package protocol

import (
	"slices"
	"time"
)

// Terms are what a student's own room is told of its assignment, whenever they change.
type Terms struct {
	Title  string    `json:"title"`
	Closes time.Time `json:"closes,omitzero"`
	// Closed says that work no longer counts.
	Closed bool `json:"closed,omitempty"`
}

// Homework is what a learner is told beside the lesson's status.
type Homework struct {
	Terms
	Progress
}

// Progress is what the teacher sees of a student's work.
type Progress struct {
	Scene    int  `json:"scene"` // the one that they are in, from 1
	Score    int  `json:"score"`
	OutOf    int  `json:"outOf"`
	Finished bool `json:"finished,omitempty"`
	// Scenes has a row for each of the lesson's.
	Scenes []SceneProgress `json:"scenes"`
}

// SceneProgress is how a student stands in one scene. A mark is empty until it has been earned or lost.
type SceneProgress struct {
	Seen     bool `json:"seen,omitempty"`
	Question Mark `json:"question,omitempty"`
	Goal     Mark `json:"goal,omitempty"`
	Hinted   bool `json:"hinted,omitempty"`
}

// Mark is the outcome of a question's first try, or of a goal.
type Mark string

// The marks. A goal that is met is right.
const (
	Right Mark = "right"
	Wrong Mark = "wrong"
	// Answered is for a question that has no right answer, or whose answer the network has yet to give.
	Answered Mark = "answered"
)

// learnerMaySend lets through the lesson's own commands, and those that an own lab takes. The scene then decides among them.
func learnerMaySend(commandType string) bool {
	return CommandTypes[commandType].control != notInOwnLabs || slices.Contains([]string{"next", "goToScene", "vote"}, commandType)
}
