package protocol

import (
	"slices"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/frontend/i18n"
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
	// Worth has what each of the lesson's scenes can score.
	Worth []int `json:"worth"`
	// Goals lists the scenes that have one.
	Goals []int `json:"goals"`
	// Left lists the scenes that have yet to be seen, or whose question has yet to be answered and graded.
	Left []int `json:"left"`
	// CompletionCode is sent once the work is finished, or the assignment has closed.
	CompletionCode string `json:"completionCode,omitempty"`

	Allowed
	Goal *GoalStatus `json:"goal,omitempty"` // of the scene on show
	// HasHint says that the scene has one. Hint is its Markdown, and HintProse the same as screens draw it, once it has been asked for.
	HasHint   bool          `json:"hasHint,omitempty"`
	Hint      string        `json:"hint,omitempty"`
	HintProse []demos.Block `json:"hintProse,omitempty"`
}

// Allowed is what a learner may do now, beside moving through the lesson, pausing, and turning pages.
type Allowed struct {
	Controls demos.Controls `json:"controls"`
	// Optional says that the scene is there to be watched, and that its controls only let them run it again.
	Optional bool `json:"optional,omitempty"`
	// Views says that they may choose what to look at.
	Views bool `json:"views,omitempty"`
	// Adds is the task, while they may add points of their own or drop a ball.
	Adds string `json:"adds,omitempty"`
	// MustAnswer says that a question is open, and that Next waits for its answer.
	MustAnswer bool `json:"mustAnswer,omitempty"`
	// WaitsFor is the scene whose question must be answered before this one is shown at all.
	WaitsFor int `json:"waitsFor,omitempty"`
	// Locked says why the scene's controls are off for now.
	Locked *i18n.Message `json:"locked,omitempty"`
}

// GoalStatus is a scene's goal, and how a learner stands with it.
type GoalStatus struct {
	demos.Goal
	Met bool `json:"met,omitempty"`
	// Now is left out during a run, whose frames have the same numbers.
	Now *GoalMeasure `json:"now,omitempty"`
	// Obstacle says why the network as it stands cannot meet the goal, and what to do. With NeedsAfresh, that is to start the scene afresh.
	Obstacle    *i18n.Message `json:"obstacle,omitempty"`
	NeedsAfresh bool          `json:"needsAfresh,omitempty"`
}

// GoalMeasure is a network's standing on the points that a goal is measured on.
type GoalMeasure struct {
	Cost    float64 `json:"cost"`
	Correct int     `json:"correct"`
	Total   int     `json:"total"`
	Epoch   int     `json:"epoch"`
	Neurons int     `json:"neurons"`
}

// Hint asks for the hint of the scene on show, in a room for homework.
type Hint struct{ Envelope }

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

// toLearn stands for the power that a command needs if only a learner may send it.
const toLearn Power = -1

// learnerMaySend lets through the lesson's own commands, and those that an own lab takes. The scene then decides among them.
func learnerMaySend(commandType string) bool {
	return CommandTypes[commandType].control != notInOwnLabs || slices.Contains([]string{"next", "goToScene", "vote", "hint", "dropBall", "show"}, commandType)
}
