package protocol

import (
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/lab"
)

// State is the room at full precision, for scripts.
type State struct {
	lab.Result
	Seq     uint64           `json:"seq"`
	Running bool             `json:"running"`
	Focus   lab.Focus        `json:"focus"`
	Run     lab.Run          `json:"run"`
	Points  []StatePoint     `json:"points"`
	Pinned  []lab.PinSummary `json:"pinned"`
	Class
	Question Question     `json:"question,omitzero"`
	Lesson   *LessonPlace `json:"lesson,omitempty"` // for a teacher or a learner
	Homework *Homework    `json:"homework,omitempty"`
}

// StatePoint is a point with its fields named.
type StatePoint struct {
	ID      int      `json:"id"`
	X1      float64  `json:"x1"`
	X2      float64  `json:"x2"`
	X3      *float64 `json:"x3,omitempty"`
	Y       float64  `json:"y"`
	HeldOut bool     `json:"heldOut,omitempty"`
}

// StudentList is what a teacher needs to find a troublemaker, or to take a removal back.
type StudentList struct {
	Students []StudentRow `json:"students"`
	// Erased has the students' points that were last erased, by them or by a teacher, oldest first.
	Erased lab.Points `json:"erased"`
	// LastRemoval has the authors that the last removal took out, so that it alone can be taken back.
	LastRemoval []int `json:"lastRemoval,omitempty"`
}

// StudentRow is one student who has joined.
type StudentRow struct {
	Author    int    `json:"author"`
	Alias     string `json:"alias"`
	JoinedAgo int64  `json:"joinedAgo"` // in milliseconds
	Connected bool   `json:"connected,omitempty"`
	Removed   bool   `json:"removed,omitempty"`
	Learner   bool   `json:"learner,omitempty"` // they came from the LMS
}

// Preview is one of a lesson's scenes as screens would show it, after some presses of Next.
type Preview struct {
	Snapshot Update `json:"snapshot"`
	// NextLabel names the scene's next move, if it has one left.
	NextLabel *i18n.Message `json:"nextLabel,omitempty"`
}
