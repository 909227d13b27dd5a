package recording

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/lab"
)

// scrubbed is lines with erased points taken out, and any walk that spells one out.
type scrubbed struct {
	lines []byte
	// hidingWalk says that they end in such a walk, whose later pages must go too.
	hidingWalk bool
}

// scrub asks isErased about every point in the lines, unless it finds an erased one. It leaves other lines as they are.
func scrub(lines []byte, hidingWalk bool, isErased func(lab.Point) bool) (scrubbed, error) {
	kept := make([]byte, 0, len(lines))
	for line := range bytes.Lines(lines) {
		if mentions(line, "put", "points", "trace") || hidingWalk && mentions(line, "focus", "altered") {
			var update room.Update
			if err := json.Unmarshal(line, &update); err != nil {
				return scrubbed{}, err
			}
			if trace := update.Trace; trace != nil {
				hidingWalk = isErased(trace.Row.Point) || slices.ContainsFunc(trace.Rows, func(row lab.Row) bool { return isErased(row.Point) })
			}
			if hidingWalk {
				hideWalk(&update.Change)
			}
			if dropPoints(&update.Change, isErased) || hidingWalk {
				line = room.Line(update)
			}
		}
		kept = append(kept, line...)
	}
	return scrubbed{kept, hidingWalk}, nil
}

// mentions spares most lines, which are frames, from being decoded.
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
