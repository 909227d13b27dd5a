package room

import (
	"context"
	"slices"
	"sync"

	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

// shown is the room as far as it is on disk, which is all that anyone may see.
type shown struct {
	mu      sync.Mutex // guards the fields below
	view    protocol.View
	private privateView
	encoded []byte // the view's snapshot, made once for all who join
	version int    // counts the changes to the lab
}

// privateView is what queries need beside the view.
type privateView struct {
	exact    nn.State
	follow   lab.Follower
	lesson   *protocol.LessonPlace
	homework *protocol.Homework
}

func privateViewOf(class *classroom.Classroom) privateView {
	return privateView{class.Lab().State(), class.Lab().Follower(), class.LessonPlace(), class.Homework()}
}

func (s *shown) apply(updates []*protocol.Update, private privateView) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, update := range updates {
		s.view.Apply(*update)
		s.encoded = nil
		if len(update.Frames)+len(update.Put)+len(update.Removed) > 0 || update.Setup != nil || update.Surface != nil {
			s.version++
		}
	}
	s.private = private
}

func (s *shown) applyLines(lines []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.encoded = nil
	return s.view.ApplyLines(lines)
}

func (s *shown) replace(view protocol.View, private privateView) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.view, s.private, s.encoded = view, private, nil
	s.version++
}

func (s *shown) snapshot() (seq uint64, line []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.encoded == nil {
		s.encoded = protocol.Line(s.view.Snapshot())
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
func (r *Room) Follow(member protocol.Member, point int) (lab.Row, error) {
	r.shown.mu.Lock()
	follow := r.shown.private.follow
	r.shown.mu.Unlock()
	if follow == nil {
		return lab.Row{}, lab.ErrNoWalk
	}
	return follow(point, member.Number), nil
}

// copy returns what a query needs, to work on without the lock.
func (s *shown) copy() (view protocol.View, private privateView, version int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	view = s.view
	view.Points = slices.Clone(view.Points)
	return view, s.private, s.version
}

// State measures the room as it stands on disk.
func (r *Room) State() protocol.State {
	view, private, _ := r.shown.copy()
	state := protocol.State{
		Result: lab.Evaluate(&view.View, private.exact), Seq: view.Seq, Running: view.Run.Running, Run: view.Run, Focus: view.Focus,
		Points: make([]protocol.StatePoint, len(view.Points)), Class: view.Class, Question: view.Question, Lesson: private.lesson,
		Pinned: view.PinSummaries(), Homework: private.homework,
	}
	for k, point := range view.Points {
		state.Points[k] = protocol.StatePoint{ID: point.ID, X1: point.X1, X2: point.X2, Y: point.Y, HeldOut: point.HeldOut}
		if view.Setup.HasX3 {
			state.Points[k].X3 = &point.X3
		}
	}
	return state
}
