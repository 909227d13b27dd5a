package recording

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
)

// visibility says how much of a point a recording may show.
type visibility uint8

const (
	shown visibility = iota
	shownOnlyInWalks
	hidden
)

func visibilityOf(point lab.Point, erasures people.Erasures) visibility {
	switch {
	case erasures.HoldsAsAbuse(point):
		return hidden
	case erasures.Holds(point):
		return shownOnlyInWalks
	}
	return shown
}

// scrubbed is lines with erased points taken out, and any walk that spells out a hidden one.
type scrubbed struct {
	lines []byte
	// hidingWalk says that they end in such a walk, whose later pages must go too.
	hidingWalk bool
}

// scrub removes the points that classify does not call shown, and leaves other lines as they are.
// If every point is shown, classify has been called for each of them.
func scrub(lines []byte, hidingWalk bool, classify func(lab.Point) visibility) (scrubbed, error) {
	isErased := func(point lab.Point) bool { return classify(point) != shown }
	kept := make([]byte, 0, len(lines))
	for line := range bytes.Lines(lines) {
		if mentions(line, "put", "points", "trace", "balls", "dropped", "roll") || hidingWalk && mentions(line, "focus", "altered") {
			var update protocol.Update
			if err := json.Unmarshal(line, &update); err != nil {
				return scrubbed{}, err
			}
			if trace := update.Trace; trace != nil {
				hidingWalk = classify(trace.Row.Point) == hidden || slices.ContainsFunc(trace.Rows, func(row lab.Row) bool { return classify(row.Point) == hidden })
			}
			if hidingWalk {
				hideWalk(&update.Change)
			}
			droppedBalls := update.LeaveOutBalls(func(author int) bool { return isErased(lab.Point{Author: author}) })
			if dropPoints(&update.Change, isErased) || droppedBalls || hidingWalk {
				line = protocol.Line(update)
			}
		}
		kept = append(kept, line...)
	}
	return scrubbed{kept, hidingWalk}, nil
}

// mentions reports whether a line may have one of the keys. Most lines are frames, which then need no decoding.
func mentions(line []byte, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return bytes.Contains(line, []byte(`"`+key+`":`)) })
}

func dropPoints(change *lab.Change, isErased func(lab.Point) bool) (droppedAny bool) {
	before := len(change.Points) + len(change.Put)
	change.Points, change.Put = slices.DeleteFunc(change.Points, isErased), slices.DeleteFunc(change.Put, isErased)
	return len(change.Points)+len(change.Put) < before
}

func hideWalk(change *lab.Change) {
	change.Trace, change.Altered = nil, nil
	if focus := change.Focus; focus != nil {
		change.Focus = &lab.Focus{View: focus.View, Part: focus.Part}
	}
}
