package recording

import (
	"encoding/json"
	"iter"

	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// MaxCuts bounds the separate cuts in one recording.
const MaxCuts = 200

// ErrBadCut refuses a cut that is no stretch of time.
var ErrBadCut = refusal.New(refusal.OutOfRange, "cut.badTimes")

// Span is a stretch of a room's time, in milliseconds.
type Span struct {
	From int64 `json:"from"`
	To   int64 `json:"to"`
}

// Overlaps is false for two that only touch.
func (s Span) Overlaps(other Span) bool { return s.From < other.To && other.From < s.To }

// InRange reports whether a room could have such a stretch.
func (s Span) InRange() bool { return 0 <= s.From && s.From < s.To && s.To <= protocol.LongestTime }

// areCuts reports whether a recording could have them: few enough, in order and apart.
func areCuts(spans []Span) bool {
	for k, span := range spans {
		if !span.InRange() || k > 0 && span.From <= spans[k-1].To {
			return false
		}
	}
	return len(spans) <= MaxCuts
}

// Gap is what a cut takes out of a recording's updates: those after one seq and up to another, which may be none.
type Gap struct {
	After, Until uint64
	// Snapshot takes their place, with the seq of the last, so that every later moment is as it was.
	Snapshot []byte
	// IsFollowed says that there is an update after the gap.
	IsFollowed bool
	// Pictures are those that the updates in the gap name.
	Pictures Shown
}

// FindGap reads a recording from its start, and returns the gap that holds its updates from one time to another, with both.
// The lines must not have been scrubbed, since an erasure can be taken back.
func FindGap(lines iter.Seq2[[]byte, error], span Span) (Gap, error) {
	var view protocol.View
	gap := Gap{Pictures: Shown{}}
	for line, err := range lines {
		var update protocol.Update
		if err == nil {
			err = json.Unmarshal(line, &update)
		}
		if err != nil {
			return gap, err
		}
		if gap.IsFollowed = update.Time > span.To; gap.IsFollowed {
			// Only now is it sure that no later update has an earlier time. A live room's next may.
			view.Time = span.To
			break
		}
		view.Apply(update)
		if gap.Until = update.Seq; update.Time < span.From {
			gap.After = update.Seq
		} else {
			gap.Pictures.Add(line)
		}
	}
	if gap.Until > gap.After {
		gap.Snapshot = protocol.Line(view.Snapshot())
	}
	return gap, nil
}
