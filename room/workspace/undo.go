package workspace

import (
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/refusal"
)

// Undo takes back one change to a lab: to some points, or else to the whole of it.
type Undo struct {
	points earlierPoints
	pins   *[]lab.Pin // set if only the pinned runs changed, so that training since then stays

	before *lab.Saved
	// after tells the points that the change left from those that students have added or moved since, which must stay.
	after *lab.Saved

	gesture gesture
	isEmpty bool // the change left the lab as it was, as a second Reset does
}

// earlierPoints holds nil for a point that was not there.
type earlierPoints map[int]*lab.Point

// gesture is equal for changes that are parts of one drag, if they follow closely. Its zero value is no drag.
type gesture struct {
	kind    gestureKind
	subject int
}

type gestureKind int

const (
	pointDrag gestureKind = iota + 1
	brushStroke
	weightDrag
	settingsDrag // of those that let training go on
)

// undoably makes a change to the whole lab, and notes how to take it back.
func (c *call) undoably(change func() error) (err error) {
	if c.erasures == nil {
		return change()
	}
	c.outcome.Undo, err = c.capture(change)
	return err
}

func (w *Workspace) capture(change func() error) (*Undo, error) {
	before := w.Save()
	if err := change(); err != nil {
		return nil, err
	}
	after := w.Save()
	undo := &Undo{before: before, after: after.WithoutPast(), isEmpty: before.IsSameAs(after)}
	if slices.Equal(after.Points, before.Points) {
		undo.after.Points = before.Points // so that they take memory once
	}
	return undo, nil
}

func (u *Undo) bytes() int {
	if u.pins != nil {
		return lab.PinsBytes(*u.pins)
	}
	if u.before == nil {
		return len(u.points) * lab.PointBytes
	}
	return u.before.Bytes() + u.after.Bytes()
}

// Revert takes a change back, and returns what makes it again.
func (w *Workspace) Revert(u *Undo) (*Undo, error) {
	if u.pins != nil {
		return &Undo{pins: new(w.SwapPins(*u.pins))}, nil
	}
	if u.before == nil {
		now, err := w.restorePoints(u.points)
		return &Undo{points: now}, err
	}
	redo, err := w.capture(func() error { return w.restore(u) })
	if err == nil {
		redo.gesture = u.gesture
	}
	return redo, err
}

func (w *Workspace) restore(u *Undo) error {
	hasTrainedOn := w.Running() || w.Epoch() != u.after.State.Epoch
	switch {
	case u.gesture.kind == settingsDrag && hasTrainedOn:
		return w.TakeSettings(u.before)
	case u.gesture.kind == weightDrag && w.TakeWeights(u.before):
		return nil
	}
	now := w.Save()
	w.Resume(u.before, w.erasures)
	KeepStudentsEdits(w.Lab, u.after, now, w.erasures)
	return nil
}

// KeepStudentsEdits gives a lab the points that students have added or changed between two moments of another.
func KeepStudentsEdits(l *lab.Lab, since, now *lab.Saved, erasures lab.Erasures) {
	l.Adopt(now, func(p lab.Point) bool { return p.Author > 0 && !since.Has(p) }, erasures.IsErased)
}

// restorePoints puts points back as they were, and returns them as they are.
func (w *Workspace) restorePoints(points earlierPoints) (earlierPoints, error) {
	now, count := earlierPoints{}, w.Count()
	for id, point := range points {
		if now[id] = nil; point != nil && w.Setup().CheckPoint(point.Example) != nil {
			return nil, refusal.New(refusal.OutOfRange, "workspace.pointNoLongerFits")
		}
		if found, err := w.Point(id); err == nil {
			now[id] = &found
		} else if point != nil {
			count++
		}
	}
	if count > demos.MaxPoints {
		return nil, lab.ErrFull
	}
	for id, point := range points {
		if point == nil {
			w.Remove(id)
		} else if !w.erasures.IsErased(*point) {
			_ = w.Put(*point) // it has been checked
		}
	}
	return now, nil
}
