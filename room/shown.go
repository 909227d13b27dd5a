package room

import (
	"context"
	"slices"
	"sync"

	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
)

// shown is the room as far as it is on disk, which is all that anyone may see.
type shown struct {
	mu      sync.Mutex // guards the fields below
	view    View
	exact   nn.State
	follow  lab.Follower
	encoded []byte // the view's snapshot, made once for all who join
}

func (s *shown) change(edit func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit()
	s.encoded = nil
}

func (s *shown) snapshot() (seq uint64, line []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.encoded == nil {
		s.encoded = Line(s.view.Snapshot())
	}
	return s.view.Seq, s.encoded
}

// HasEnded reports whether the class has ended.
func (r *Room) HasEnded(context.Context) (bool, error) {
	r.shown.mu.Lock()
	defer r.shown.mu.Unlock()
	return r.shown.view.Class.Ended, nil
}

// Follow returns a point's numbers in the epoch being walked: those of the point
// with that id, or else of one of the member's own, or else of one that is lent.
func (r *Room) Follow(member Member, point int) (lab.Row, error) {
	r.shown.mu.Lock()
	follow := r.shown.follow
	r.shown.mu.Unlock()
	if follow == nil {
		return lab.Row{}, lab.ErrNoWalk
	}
	return follow(point, member.Number), nil
}

// State is the room at full precision, for scripts.
type State struct {
	lab.Result
	Seq     uint64       `json:"seq"`
	Running bool         `json:"running"`
	Focus   lab.Focus    `json:"focus"`
	Run     lab.Run      `json:"run"`
	Points  []StatePoint `json:"points"`
	Class
	Question Question `json:"question,omitzero"`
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

// State measures the room as it stands on disk.
func (r *Room) State() State {
	r.shown.mu.Lock()
	view, exact := r.shown.view, r.shown.exact
	view.Points = slices.Clone(view.Points)
	r.shown.mu.Unlock()

	state := State{
		Result: lab.Evaluate(&view.View, exact), Seq: view.Seq, Running: view.Run.Running, Run: view.Run, Focus: view.Focus,
		Points: make([]StatePoint, len(view.Points)), Class: view.Class, Question: view.Question,
	}
	for k, point := range view.Points {
		state.Points[k] = StatePoint{ID: point.ID, X1: point.X1, X2: point.X2, Y: point.Y, HeldOut: point.HeldOut}
		if view.Setup.HasX3 {
			state.Points[k].X3 = &point.X3
		}
	}
	return state
}
