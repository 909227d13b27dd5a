package classroom

import (
	"slices"

	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

var penHandlers = []handler{
	protocol.Handle((*call).draw),
	protocol.Handle((*call).wipe),
}

// ink is what the teacher has drawn over a scene. It is replaced and never changed, so that its address says whether it is news.
type ink []protocol.Stroke

// strokes may be called on nil, which is no ink.
func (i *ink) strokes() []protocol.Stroke {
	if i == nil {
		return nil
	}
	return *i
}

func inkOf(strokes []protocol.Stroke) *ink {
	if len(strokes) == 0 {
		return nil
	}
	return new(ink(strokes))
}

// changeTo returns nil if the two are alike.
func (i *ink) changeTo(other *ink) *protocol.InkChange {
	if i == other {
		return nil
	}
	return protocol.InkBetween(i.strokes(), other.strokes())
}

func (c *call) draw(d protocol.Draw) error {
	s := c.shown()
	switch {
	case !d.InRange():
		return refusal.New(refusal.OutOfRange, "class.badStroke", "most", protocol.MaxStrokePoints, "scale", protocol.InkScale)
	case len(s.ink.strokes()) >= protocol.MaxStrokes:
		return refusal.New(refusal.Full, "class.tooMuchInk")
	}
	s.ink = inkOf(append(slices.Clip(s.ink.strokes()), d.Stroke))
	return nil
}

// Wiping the last line is the pen's own undo. Wiping them all is a change that Undo takes back.
func (c *call) wipe(w protocol.Wipe) error {
	s := c.shown()
	switch strokes := s.ink.strokes(); {
	case len(strokes) == 0:
	case w.Last:
		last := strokes[len(strokes)-1].Line
		s.ink = inkOf(slices.DeleteFunc(slices.Clone(strokes), func(each protocol.Stroke) bool { return each.Line == last }))
	default:
		s.ink, c.isUndoable = nil, true
	}
	return nil
}

// revertInk brings wiped lines back under those that have been drawn since, or wipes them again.
func (s *scene) revertInk(before, after *ink) {
	switch {
	case before == after:
	case s.ink == after:
		s.ink = before
	case after == nil:
		all := slices.Concat(before.strokes(), s.ink.strokes())
		s.ink = inkOf(all[max(len(all)-protocol.MaxStrokes, 0):])
	}
}
