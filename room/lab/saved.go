package lab

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
)

// PointBytes is about how much memory one point takes.
const PointBytes = 72

// Saved is a lab at one moment, to be taken up again as it was. It never changes.
type Saved struct {
	Setup    demos.Setup `json:"setup,omitzero"`
	Given    given       `json:"given,omitzero"`
	Points   Points      `json:"points,omitzero"`
	Withheld Points      `json:"withheld,omitempty"`
	State    nn.State    `json:"state,omitzero"`
	Curve    Curve       `json:"curve,omitzero"`
	LastID   int         `json:"lastId"`
	Pinned   []Pin       `json:"pinned,omitempty"`
	Trail    []footprint `json:"footprints,omitempty"`

	Run      Run        `json:"run,omitzero"`
	Focus    Focus      `json:"focus,omitzero"`
	Rules    *lastRules `json:"rules,omitempty"`
	Followed int        `json:"followed,omitempty"` // the id of P, during a walk
	Past     *past      `json:"past,omitempty"`     // without it, the lab cannot rewind to before this moment

	LeftOut savedParts `json:"leftOut,omitempty"` // by Without
}

// Save returns the lab as it stands, but paused.
func (l *Lab) Save() *Saved {
	saved := &Saved{
		Setup: l.setup, Given: l.given, Points: slices.Clone(l.points), Withheld: l.withheld, LastID: l.lastID, Pinned: l.pinned,
		State: l.trainer.State().Clone(), Curve: slices.Clone(l.curve), Trail: append([]footprint(nil), l.trail.items...), Run: l.run, Focus: l.focus, Rules: l.history.last,
		Past: l.history.compact(l.Epoch(), workOf(l.setup.Network, l.setup.Training, len(l.points))),
	}
	saved.Run.Running = false
	if l.walk != nil {
		saved.Followed = l.walk.points[l.walk.p].ID
	}
	return saved
}

// WithoutPast returns only the points, the settings, the network, its cost curve and path, the pinned runs and any analysis on show.
func (s *Saved) WithoutPast() *Saved {
	bare := *s
	bare.Run, bare.Focus, bare.Followed, bare.Past, bare.Rules = Run{}, Focus{}, 0, nil, nil
	if demos.IsAnalysis(s.Focus.View) {
		bare.Focus.View = s.Focus.View
	}
	return &bare
}

// isRewound reports whether the run had reached later epochs.
func (s *Saved) isRewound() bool { return s.Past != nil && s.Past.Latest > s.State.Epoch }

// IsSameAs compares two moments of one lab. It leaves out their curves, which may be a frame behind.
func (s *Saved) IsSameAs(other *Saved) bool {
	a, b := *s, *other
	a.Past, a.Curve, b.Past, b.Curve = nil, nil, nil, nil
	return s.isRewound() == other.isRewound() && reflect.DeepEqual(a, b)
}

// Open returns a new lab that goes on from a saved one, and gives new points ids after lastID.
func (s *Saved) Open(lastID int) *Lab {
	l := &Lab{lastID: lastID}
	l.Resume(s, noErasures{})
	return l
}

// Erasures says which points must stay off the plot, whatever a saved lab holds.
type Erasures interface {
	IsErased(Point) bool
	// IsAbuse is true of those that must not be shown even in a walk.
	IsAbuse(Point) bool
}

type noErasures struct{}

func (noErasures) IsErased(Point) bool { return false }
func (noErasures) IsAbuse(Point) bool  { return false }

// Resume replaces everything with a saved lab, less the points that have been erased.
func (l *Lab) Resume(s *Saved, erasures Erasures) {
	l.Load(demos.Scene{Setup: s.Setup})
	l.setup, l.given, l.curve = s.Setup, s.Given, append(Curve{}, s.Curve...)
	l.points, l.lastID = append(Points{}, s.Points...), max(l.lastID, s.LastID)
	l.useState(s.State)
	l.setRun(s.Run)
	l.setPinned(s.Pinned)
	l.trail = trailOf(s.Trail)
	if s.Past != nil {
		l.history = s.Past.history()
	} else {
		l.history = newHistory(s.State, s.Setup)
		l.forgetAfter(s.State.Epoch)
	}
	l.history.last = s.Rules
	l.resumeFocus(s, erasures.IsAbuse)
	l.setWithheld(slices.Clone(s.Withheld))
	l.LeaveOut(erasures.IsErased)
}

func (l *Lab) resumeFocus(s *Saved, isAbuse func(Point) bool) {
	focus := s.Focus
	focus.View = cmp.Or(focus.View, l.focus.View)
	l.setFocus(focus)
	if !focus.Walking {
		return
	}
	if l.history.earliest() < l.Epoch() && l.resumeWalk(context.Background(), s.Followed) && !slices.ContainsFunc(l.walk.points, isAbuse) {
		l.beginWalk(l.walk, focus.Page)
		l.setFocus(focus)
		return
	}
	l.walk = nil
	l.setFocus(focus.withoutWalk())
}

// Where returns the points that pass a test, with those that are withheld.
func (s *Saved) Where(test func(Point) bool) Points {
	var found Points
	for _, list := range []Points{s.Points, s.Withheld} {
		for _, point := range list {
			if test(point) {
				found = append(found, point)
			}
		}
	}
	return found
}

// Has reports whether the saved lab holds exactly that point, on the plot or withheld.
func (s *Saved) Has(point Point) bool {
	found := cmp.Or(s.Points.get(point.ID), s.Withheld.get(point.ID))
	return found != nil && *found == point
}

// Bytes is about how much memory it takes.
func (s *Saved) Bytes() int {
	const overhead = 1 << 10
	size := overhead + PointBytes*(len(s.Points)+len(s.Withheld)) + curveSampleBytes*len(s.Curve) + 3*8*len(s.State.Weights) + PinsBytes(s.Pinned) + trailBytes(s.Trail)
	if s.Past != nil {
		size += historySize(s.Past.Marks, len(s.Past.Edits))
	}
	return size
}
