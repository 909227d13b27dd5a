package lab

import "slices"

const (
	pastBytes = 128 << 10
	// A rewind or a walk is computed from a mark at most this much work away, which is about half a second.
	longestReplay = 50 * firstSpacing
)

// past is a history made small enough to store with every scene. Its marks are further
// apart, so a rewind takes longer, and of a very long run it has only the end.
type past struct {
	Marks   []mark     `json:"marks"`
	Edits   []pastEdit `json:"edits,omitempty"`
	Latest  int        `json:"latest"`
	Spacing float64    `json:"spacing"`
}

// compact returns nil if what fits does not reach back to the lab's epoch.
func (h *history) compact(epoch int, epochWork float64) *past {
	marks, edits := h.marks.items, h.edits.items
	affordable := max(pastBytes/2/historySize(marks[len(marks)-1:], 0), 1)
	gap := int(min(float64(h.latest-h.earliest())/float64(affordable), longestReplay/max(epochWork, 1)))
	forWalk := h.markFor(epoch - 1)

	var kept []mark
	next := h.latest
	for k, m := range slices.Backward(marks) {
		if !m.Pinned && k != forWalk && next-marks[k-1].Epoch <= gap { // the first mark is always pinned
			continue
		}
		if historySize(append(kept, m), len(edits)-h.editsAfter(m.Epoch)) > pastBytes {
			break
		}
		kept, next = append(kept, m), m.Epoch
	}
	if len(kept) == 0 || next > epoch {
		return nil
	}
	slices.Reverse(kept)
	kept[0].Pinned = true
	return &past{Marks: kept, Edits: slices.Clone(edits[h.editsAfter(next):]), Latest: h.latest, Spacing: h.spacing}
}

func (p *past) history() history {
	return history{
		marks: tracked[mark]{items: slices.Clone(p.Marks)}, edits: tracked[pastEdit]{items: slices.Clone(p.Edits)},
		latest: p.Latest, spacing: p.Spacing, sinceMark: p.Spacing,
	}
}
