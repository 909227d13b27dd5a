package protocol

import (
	"slices"

	"github.com/chalknet/chalknet/demos/strictjson"
)

// The limits of the teacher's pen.
const (
	// InkScale is the width and the height of whatever is drawn on.
	InkScale        = 2000
	MaxStrokes      = 2000 // in one scene
	MaxStrokePoints = 100
)

// InkSurfaces lists what can be drawn on.
var InkSurfaces = []string{"slide", "plot"}

// Stroke is a piece of a drawn line. A line is sent in pieces, so that the class sees it grow.
type Stroke struct {
	Line strictjson.Whole `json:"line"` // the same in all the pieces of one line
	On   string           `json:"on" required:"true"`
	// Points holds x and y in turn, from the top left corner.
	Points []strictjson.Whole `json:"points" required:"true"`
}

// InRange reports whether a pen could have drawn it.
func (s Stroke) InRange() bool {
	count := len(s.Points)
	return slices.Contains(InkSurfaces, s.On) && count > 0 && count%2 == 0 && count <= 2*MaxStrokePoints &&
		slices.Min(s.Points) >= 0 && slices.Max(s.Points) <= InkScale
}

// Draw adds a stroke to the scene on show.
type Draw struct {
	Envelope
	Stroke
}

// Wipe takes every line off the scene on show, or only the last.
type Wipe struct {
	Envelope
	Last bool `json:"last"`
}

// InkChange keeps a screen's first strokes, and adds others after them.
type InkChange struct {
	Keep int      `json:"keep"`
	Add  []Stroke `json:"add,omitempty"`
}

// InkBetween returns the change from one list of strokes to another, or nil if they are the same.
func InkBetween(before, after []Stroke) *InkChange {
	keep := 0
	for keep < min(len(before), len(after)) && before[keep].equals(after[keep]) {
		keep++
	}
	if keep == len(before) && keep == len(after) {
		return nil
	}
	return &InkChange{keep, after[keep:]}
}

func (s Stroke) equals(other Stroke) bool {
	return s.Line == other.Line && s.On == other.On && slices.Equal(s.Points, other.Points)
}

// Apply returns the strokes after the change, which may be nil. It leaves its argument as it is.
func (c *InkChange) Apply(before []Stroke) []Stroke {
	if c == nil {
		return before
	}
	return slices.Concat(before[:min(c.Keep, len(before))], c.Add)
}

// fits reports whether a room could have made this change to so many strokes.
func (c *InkChange) fits(strokes int) bool {
	return c.Keep >= 0 && c.Keep <= strokes && c.Keep+len(c.Add) <= MaxStrokes && !slices.ContainsFunc(c.Add, func(s Stroke) bool { return !s.InRange() })
}
