package recording

import (
	"bytes"
	"encoding/json"
	"iter"
	"slices"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/lab"
)

// Scrub takes erased points out of a room's updates, with any walk that spells one out.
func Scrub(updates iter.Seq2[[]byte, error], erased room.Erasures) iter.Seq2[[]byte, error] {
	if len(erased.Points)+len(erased.Authors) == 0 {
		return updates
	}
	return func(yield func([]byte, error) bool) {
		hidingWalk := false
		for line, err := range updates {
			if err == nil && mentions(line, "put", "points", "focus", "altered") {
				var update room.Update
				if err = json.Unmarshal(line, &update); err == nil {
					hidingWalk = scrub(&update.Change, erased, hidingWalk)
					line = room.Line(update)
				}
			}
			if !yield(line, err) {
				return
			}
		}
	}
}

// mentions spares most lines, which are frames, from being decoded.
func mentions(line []byte, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return bytes.Contains(line, []byte(`"`+key+`":`)) })
}

func scrub(change *lab.Change, erased room.Erasures, hidingWalk bool) bool {
	change.Points, change.Put = slices.DeleteFunc(change.Points, erased.Holds), slices.DeleteFunc(change.Put, erased.Holds)
	if trace := change.Trace; trace != nil {
		hidingWalk = erased.Holds(trace.Row.Point) || slices.ContainsFunc(trace.Rows, func(row lab.Row) bool { return erased.Holds(row.Point) })
	}
	if hidingWalk {
		change.Trace, change.Altered = nil, nil
		if focus := change.Focus; focus != nil {
			change.Focus = &lab.Focus{View: focus.View, Part: focus.Part}
		}
	}
	return hidingWalk
}
