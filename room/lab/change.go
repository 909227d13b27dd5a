package lab

import (
	"slices"

	"github.com/chalknet/chalknet/demos"
)

// Change is the lab's part of an update: plain replacements, to be applied in
// the order of the fields. It shares no memory that the lab will change.
type Change struct {
	Setup   *demos.Setup `json:"setup,omitempty"`
	Points  Points       `json:"points,omitzero"` // all of them
	Put     Points       `json:"put,omitempty"`
	Removed []int        `json:"removed,omitempty"`
	Curve   Curve        `json:"curve,omitzero"`
	Frames  []Frame      `json:"frames,omitempty"`
	Run     *Run         `json:"run,omitempty"`
	Focus   *Focus       `json:"focus,omitempty"`
	// These two hold only while the focus is on a walk.
	Trace   *Trace `json:"trace,omitempty"`
	Altered []int  `json:"altered,omitzero"`
	Analysis
	Pinned []Pin `json:"pinned,omitzero"` // all of them
}

// unsent notes what has changed since the last TakeChange.
type unsent struct {
	setup, allPoints, curve, run  bool
	focus, trace, altered, pinned bool
	surface                       bool
	frame                         bool // the lab must be measured again
	points                        []int
	frames                        []Frame
}

// Changed reports whether TakeChange has anything to tell.
func (l *Lab) Changed() bool {
	return l.unsent.isMoreThanTraining() || l.unsent.surface || len(l.unsent.frames) > 0
}

func (u *unsent) isMoreThanTraining() bool {
	return u.setup || u.allPoints || u.curve || u.run || u.focus || u.pinned || u.frame || len(u.points) > 0
}

// HasFrames reports whether training has made frames that screens have yet to see.
func (l *Lab) HasFrames() bool { return len(l.unsent.frames) > 0 }

// TakeChange returns all that has changed since it was last called.
func (l *Lab) TakeChange() Change {
	if l.unsent.frame || l.span.open {
		l.addFrame()
	}
	change := Change{Frames: l.unsent.frames}
	if l.unsent.setup {
		change.Setup = new(l.setup)
	}
	if l.unsent.allPoints {
		change.Points = append(Points{}, l.points...)
	} else {
		slices.Sort(l.unsent.points)
		for _, id := range slices.Compact(l.unsent.points) {
			if index, found := l.points.find(id); found {
				change.Put = append(change.Put, l.points[index])
			} else {
				change.Removed = append(change.Removed, id)
			}
		}
	}
	if l.unsent.curve {
		change.Curve = append(Curve{}, l.curve...)
	}
	if l.unsent.run {
		change.Run = new(l.run)
	}
	if l.unsent.focus {
		change.Focus = new(l.focus)
	}
	if (l.unsent.trace || l.unsent.focus && l.isTraceStored) && l.walk != nil {
		change.Trace, l.isTraceStored = l.walk.shown(l.focus), false
	}
	if l.unsent.altered && l.walk != nil {
		change.Altered = append([]int{}, l.altered...)
	}
	change.Pinned = l.takePins()
	change.Analysis = l.takeAnalysis()
	l.sinceExact.isDerivable = l.sinceExact.isDerivable && !l.unsent.isMoreThanTraining()
	l.unsent = unsent{}
	return change
}

// Resend makes the next change a whole one, for a screen that knows nothing yet.
func (l *Lab) Resend() {
	l.surface.sent = SurfaceNews{}
	l.unsent = unsent{setup: true, allPoints: true, curve: true, run: true, focus: true, trace: true, altered: true, pinned: len(l.pinned) > 0, frame: true, frames: l.unsent.frames}
}

// View is what a screen knows of a lab: the sum of the changes it has seen.
type View struct {
	Setup   demos.Setup
	Points  Points
	Curve   Curve
	Frame   Frame
	Run     Run
	Focus   Focus
	Trace   *Trace
	Altered []int
	Analysis
	Pinned []Pin
}

// Apply folds a change into the view, which may keep its memory.
func (v *View) Apply(change Change) {
	if change.Setup != nil {
		v.Setup = *change.Setup
	}
	if change.Points != nil {
		v.Points = change.Points
	}
	for _, point := range change.Put {
		v.Points.put(point)
	}
	for _, id := range change.Removed {
		v.Points.remove(id)
	}
	if change.Curve != nil {
		v.Curve = change.Curve
	}
	for _, frame := range change.Frames {
		if len(frame.Weights) == 0 {
			frame.Weights = v.Frame.Weights
		}
		v.Frame = frame
		v.Curve.extend(frame)
	}
	if change.Run != nil {
		v.Run = *change.Run
	}
	if change.Focus != nil {
		v.Focus = *change.Focus
	}
	if change.Trace != nil || !v.Focus.Walking {
		v.Trace = change.Trace
	}
	if change.Altered != nil || !v.Focus.Walking {
		v.Altered = change.Altered
	}
	v.Analysis = v.after(change.Analysis, v.Focus.View)
	if change.Pinned != nil {
		v.Pinned = change.Pinned
	}
}

// Whole returns a change that turns any view into this one.
func (v *View) Whole() Change {
	return Change{
		Setup: new(v.Setup), Points: append(Points{}, v.Points...), Curve: append(Curve{}, v.Curve...),
		Frames: []Frame{v.Frame}, Run: new(v.Run), Focus: new(v.Focus), Trace: v.Trace, Altered: v.Altered,
		Analysis: v.Analysis, Pinned: v.Pinned,
	}
}
