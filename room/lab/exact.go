package lab

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/chalknet/chalknet/nn"
)

// Exact is what a lab needs, beside its View, to go on exactly where it was. It
// shares no memory that the lab will change.
type Exact struct {
	State  nn.State `json:"state"`
	Given  given    `json:"given"`
	LastID int      `json:"lastId"`
	// RunFrom is the epoch that the trail of a run is spaced from.
	RunFrom int `json:"runFrom,omitempty"`

	Latest  int               `json:"latest"`
	Spacing float64           `json:"spacing"`
	Marks   splice[mark]      `json:"marks"`
	Edits   splice[pastEdit]  `json:"undos"`
	Trail   splice[footprint] `json:"footprints,omitzero"`

	Rules    *lastRules `json:"rules,omitempty"`
	Withheld Points     `json:"withheld,omitzero"` // nil if they have not changed
}

// tracked is a list that knows how much of it has changed since it was stored.
type tracked[T any] struct {
	items     []T
	unchanged int
}

// splice keeps the start of a stored list and replaces the rest.
type splice[T any] struct {
	Keep int `json:"keep,omitempty"`
	Then []T `json:"then,omitempty"`
}

func (s *tracked[T]) replace(from int, items ...T) {
	s.items, s.unchanged = append(s.items[:from], items...), min(s.unchanged, from)
}

func (s *tracked[T]) take(whole bool) splice[T] {
	keep := s.unchanged
	if whole {
		keep = 0
	}
	s.unchanged = len(s.items)
	return splice[T]{Keep: keep, Then: slices.Clone(s.items[keep:])}
}

func (s splice[T]) after(earlier splice[T]) (splice[T], error) {
	if s.Keep < 0 || s.Keep > len(earlier.Then) {
		return s, errors.New("part of the lab's history is missing")
	}
	return splice[T]{Then: append(earlier.Then[:s.Keep], s.Then...)}, nil
}

// longestRetraining is the most work that Restore repeats, which is some 10 ms of training.
const longestRetraining = firstSpacing

// sinceExact is what has happened to a lab since its exact state was last taken.
type sinceExact struct {
	isDerivable bool    // nothing but training has
	work        float64 // that it took
}

// NeedsExact reports whether the exact state that was last taken no longer serves to restore the lab, as
// its changes so far show it. It goes on serving through a little training, which Restore does again.
func (l *Lab) NeedsExact() bool {
	return !l.sinceExact.isDerivable || l.sinceExact.work > longestRetraining || l.withheldUnsaved ||
		l.span.open // no frame tells of these epochs
}

// State returns a copy of the weights and the optimiser's state.
func (l *Lab) State() nn.State { return l.trainer.State().Clone() }

// TakeExact returns the lab's exact state. Unless whole, it holds only the history
// that is new since the last call, and must be joined to what came before.
func (l *Lab) TakeExact(whole bool) Exact {
	var withheld Points
	if whole || l.withheldUnsaved {
		withheld, l.withheldUnsaved = append(Points{}, l.withheld...), false
	}
	l.sinceExact = sinceExact{isDerivable: true}
	return Exact{
		Withheld: withheld, Rules: l.history.last,
		State: l.State(), Given: l.given, LastID: l.lastID, RunFrom: l.pace.from,
		Latest: l.history.latest, Spacing: l.history.spacing,
		Marks: l.history.marks.take(whole), Edits: l.history.edits.take(whole), Trail: l.trail.take(whole),
	}
}

// Join moves a whole exact state on to the one that was taken next.
func (e *Exact) Join(next Exact) error {
	var marksErr, editsErr, trailErr error
	next.Marks, marksErr = next.Marks.after(e.Marks)
	next.Edits, editsErr = next.Edits.after(e.Edits)
	next.Trail, trailErr = next.Trail.after(e.Trail)
	if next.Withheld == nil {
		next.Withheld = e.Withheld
	}
	*e = next
	return errors.Join(marksErr, editsErr, trailErr)
}

// Restore rebuilds a lab from its view and the whole exact state that was last taken.
// A run or a walk that was under way goes on.
func Restore(ctx context.Context, view View, exact Exact) (*Lab, error) {
	if err := view.Setup.Check(); err != nil {
		return nil, err
	}
	if have, want := len(exact.State.Weights), view.Setup.Network.Size(); have != want || len(exact.Marks.Then) == 0 {
		return nil, fmt.Errorf("the network has %d weights, but %d are stored, with %d marks", want, have, len(exact.Marks.Then))
	}
	l := &Lab{
		setup: view.Setup, given: exact.Given, lastID: exact.LastID, withheld: exact.Withheld, pinned: view.Pinned,
		points: slices.Clone(view.Points), curve: slices.Clone(view.Curve),
		run: view.Run, pace: pace{from: exact.RunFrom}, focus: view.Focus, altered: slices.Clone(view.Altered),
		history: history{
			marks: tracked[mark]{exact.Marks.Then, len(exact.Marks.Then)}, edits: tracked[pastEdit]{exact.Edits.Then, len(exact.Edits.Then)},
			latest: exact.Latest, spacing: exact.Spacing, sinceMark: exact.Spacing, last: exact.Rules,
		},
		sinceExact: sinceExact{isDerivable: true},
	}
	l.useState(exact.State)
	l.trail = trailOf(exact.Trail.Then)
	l.retrainTo(int(view.Frame.Epoch))
	l.restoreSurface(view.SurfaceNews)
	if l.focus.Walking && !l.resumeWalk(ctx, view.Trace.Row.Point.ID) {
		l.setFocus(l.focus.withoutWalk())
	}
	return l, nil
}

// retrainTo repeats the epochs that screens have seen since the exact state was taken.
func (l *Lab) retrainTo(epoch int) {
	for l.run.Running && l.Epoch() < epoch {
		// Only another kind of processor could diverge where the first did not.
		if err := l.trainEpoch(); err != nil {
			l.stop(err)
		}
	}
	l.span, l.pace = span{}, pace{from: l.Epoch()}
}

// resumeWalk reports whether it could. A walk changes no result, so it must not
// keep a room from loading, nor hold it up for long.
func (l *Lab) resumeWalk(ctx context.Context, point int) bool {
	back := l.replayTo(max(l.Epoch()-1, l.history.earliest()))
	if float64(back.target-back.state.Epoch)*workOf(l.setup.Network, back.setup.Training, len(l.points)) > longestReplay {
		return false
	}
	if start, err := back.run(ctx); err == nil && start.points.anyTrains() && start.setup.Network.Equal(l.setup.Network) {
		l.walk, _ = start.walk(point)
	}
	l.isTraceStored = true
	return l.walk != nil
}
