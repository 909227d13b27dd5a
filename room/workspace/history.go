package workspace

import (
	"slices"
	"time"

	"github.com/chalknet/chalknet/room/refusal"
)

const (
	maxChanges = 200
	// Past this, the oldest changes are forgotten, but never the last few.
	maxBytes, minChanges = 32 << 20, 10
	// Changes that follow this closely can be one drag, or one stroke of the brush.
	dragGap = 700 * time.Millisecond
)

// Context is what a workspace's owner changes along with it, such as which scene is shown.
type Context interface {
	IsEmpty() bool
	Bytes() int
}

// Change is one step of a history.
type Change[C Context] struct {
	Lab     *Undo // nil if only the context changed
	Context C
	at      time.Time
}

func (c Change[C]) bytes() int {
	if c.Lab == nil {
		return c.Context.Bytes()
	}
	return c.Context.Bytes() + c.Lab.bytes()
}

// History holds what Undo and Redo would do. It lives in memory only. Its zero value is empty.
type History[C Context] struct{ undo, redo []Change[C] }

// Record notes how to take back a change that has just been made to a workspace.
func (h *History[C]) Record(w *Workspace, change Change[C], now time.Time) {
	change.at = now
	if change.Context.IsEmpty() && (change.Lab == nil || change.Lab.isEmpty) {
		return
	}
	h.redo = nil
	if change.Context.IsEmpty() && (h.cancelsWeightDrags(w, change) || h.extendsGesture(change)) {
		return
	}
	h.undo = append(h.undo, change)
	size := 0
	for k, each := range slices.Backward(h.undo) {
		size += each.bytes()
		if count := len(h.undo) - k; count > maxChanges || count > minChanges && size > maxBytes {
			h.undo = slices.Delete(h.undo, 0, k+1)
			return
		}
	}
}

// cancelsWeightDrags forgets the last hand edits if the weights are back where those began, as they
// are after Esc. A screen knows them only as float32, so this also restores them in full.
func (h *History[C]) cancelsWeightDrags(w *Workspace, change Change[C]) bool {
	if change.Lab.gesture.kind != weightDrag {
		return false
	}
	for k, earlier := range slices.Backward(h.undo) {
		if earlier.Lab == nil || earlier.Lab.gesture.kind != weightDrag {
			break
		}
		if w.IsAtWeightsOf(earlier.Lab.before) && w.restore(earlier.Lab) == nil {
			h.undo = h.undo[:k]
			return true
		}
	}
	return false
}

// extendsGesture makes a change part of the last one, if they are one gesture.
func (h *History[C]) extendsGesture(change Change[C]) bool {
	if len(h.undo) == 0 || change.Lab.gesture == (gesture{}) {
		return false
	}
	last := &h.undo[len(h.undo)-1]
	if last.Lab == nil || last.Lab.gesture != change.Lab.gesture || change.at.Sub(last.at) >= dragGap {
		return false
	}
	for id, point := range change.Lab.points {
		if _, isKnown := last.Lab.points[id]; !isKnown {
			last.Lab.points[id] = point
		}
	}
	last.at = change.at
	return true
}

// Undo hands the last change to revert, which returns the opposite one.
func (h *History[C]) Undo(revert func(Change[C]) (Change[C], error)) error {
	if len(h.undo) == 0 {
		return refusal.New(refusal.NotFound, "workspace.nothingToUndo")
	}
	return moveLast(&h.undo, &h.redo, revert)
}

// Redo is Undo for the last change that was undone.
func (h *History[C]) Redo(revert func(Change[C]) (Change[C], error)) error {
	if len(h.redo) == 0 {
		return refusal.New(refusal.NotFound, "workspace.nothingToRedo")
	}
	return moveLast(&h.redo, &h.undo, revert)
}

func moveLast[C Context](from, to *[]Change[C], revert func(Change[C]) (Change[C], error)) error {
	last := len(*from) - 1
	opposite, err := revert((*from)[last])
	if err == nil {
		*from, *to = slices.Delete(*from, last, last+1), append(*to, opposite)
	}
	return err
}

// Bytes is about how much memory the history holds.
func (h *History[C]) Bytes() (size int) {
	for _, change := range slices.Concat(h.undo, h.redo) {
		size += change.bytes()
	}
	return size
}
