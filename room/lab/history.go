package lab

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
)

const (
	historyBytes = 9_500_000
	markOverhead = 260
	editBytes    = 80
	// Marks start about this much work apart, which is some 10 ms of training.
	firstSpacing = 7e6
)

// history lets any earlier epoch be computed again, exactly: from the mark before
// it, with the points as they were at each epoch in between.
type history struct {
	marks  tracked[mark]
	edits  tracked[pastEdit]
	latest int // the epoch reached, which the lab may since have rewound from

	spacing, sinceMark float64
	logged             map[int]bool // the points that have been edited at the latest epoch

	last *lastRules // only a copy or a learner's lab has them, once it has trained. They are replaced, and never changed.
}

// mark is the state at the start of an epoch, and the rules from then on.
type mark struct {
	Epoch    int         `json:"epoch"`
	Updates  int         `json:"updates,omitempty"`
	Numbers  []byte      `json:"numbers"` // weights, velocity and square, as float64
	Training nn.Training `json:"training"`
	Network  nn.Shape    `json:"network"`
	// A pinned mark cannot be computed from the one before it.
	Pinned bool `json:"pinned,omitempty"`
}

// pastEdit says how a point was before an edit, which counts from Epoch on.
type pastEdit struct {
	Epoch int    `json:"epoch"`
	ID    int    `json:"id"`
	Was   *Point `json:"was,omitempty"`
}

func newMark(state nn.State, setup demos.Setup, pinned bool) mark {
	numbers, _ := binary.Append(nil, order, slices.Concat(state.Weights, state.Velocity, state.Square)) // floats always encode
	return mark{Epoch: state.Epoch, Updates: state.Updates, Numbers: numbers, Training: setup.Training, Network: setup.Network, Pinned: pinned}
}

func (m mark) state(size int) nn.State {
	numbers := make([]float64, len(m.Numbers)/8)
	_, _ = binary.Decode(m.Numbers, order, numbers) // the lengths match
	part := func(k int) []float64 { return numbers[min(k*size, len(numbers)):min((k+1)*size, len(numbers))] }
	return nn.State{Epoch: m.Epoch, Updates: m.Updates, Weights: part(0), Velocity: part(1), Square: part(2)}
}

func newHistory(start nn.State, setup demos.Setup) history {
	return history{marks: tracked[mark]{items: []mark{newMark(start, setup, true)}}, latest: start.Epoch, spacing: firstSpacing}
}

func (h *history) earliest() int { return h.marks.items[0].Epoch }

// markFor returns the index of the last mark at or before an epoch.
func (h *history) markFor(epoch int) int {
	next, _ := slices.BinarySearchFunc(h.marks.items, epoch+1, func(m mark, epoch int) int { return cmp.Compare(m.Epoch, epoch) })
	return next - 1
}

// editsAfter returns the index of the first edit that does not count for an epoch.
func (h *history) editsAfter(epoch int) int {
	first, _ := slices.BinarySearchFunc(h.edits.items, epoch+1, func(u pastEdit, epoch int) int { return cmp.Compare(u.Epoch, epoch) })
	return first
}

// edited notes a change to a point. Only its first change between two epochs matters.
func (h *history) edited(id int, was *Point, removed bool) {
	switch {
	case h.latest == h.earliest():
	case !h.logged[id]:
		if h.logged == nil {
			h.logged = map[int]bool{}
		}
		h.logged[id] = true
		h.edits.replace(len(h.edits.items), pastEdit{Epoch: h.latest, ID: id, Was: was})
	case removed:
		// A point that came and went between two epochs needs no memory.
		first := h.editsAfter(h.latest - 1)
		if recent := h.edits.items[first:]; slices.Contains(recent, pastEdit{Epoch: h.latest, ID: id}) {
			h.edits.replace(first, slices.DeleteFunc(slices.Clone(recent), func(u pastEdit) bool { return u.ID == id })...)
			delete(h.logged, id)
		}
	}
}

// trained notes an epoch that ran from a state and took so much work.
func (h *history) trained(from nn.State, setup demos.Setup, work float64) {
	last := &h.marks.items[h.markFor(from.Epoch)]
	newRules := setup.Training != last.Training || !setup.Network.Equal(last.Network)
	isBranch := from.Epoch < h.latest // its optimiser may have been restarted since the rewind
	if newRules || isBranch || h.sinceMark >= h.spacing || h.overgrown() {
		h.mark(from, setup, newRules || isBranch)
	}
	h.latest, h.sinceMark = from.Epoch+1, h.sinceMark+work
	clear(h.logged)
}

// mark makes a state the latest. If it lies in the past, what followed it is
// forgotten, and the edits made since count from there.
func (h *history) mark(state nn.State, setup demos.Setup, pinned bool) {
	keep := h.markFor(state.Epoch) + 1
	if last := h.marks.items[keep-1]; last.Epoch == state.Epoch {
		keep, pinned = keep-1, pinned || last.Pinned
	}
	h.marks.replace(keep, newMark(state, setup, pinned))

	first := h.editsAfter(state.Epoch)
	later := slices.Clone(h.edits.items[first:])
	for i := range later {
		later[i].Epoch = state.Epoch
	}
	h.edits.replace(first, later...)
	h.latest, h.sinceMark = state.Epoch, 0
	for h.overgrown() {
		h.shrink()
	}
}

// expect spaces the marks out for a run that is starting, so that it need not be
// thinned afterwards. A very long one may well be paused, and is left to shrink.
func (h *history) expect(epochs int, epochWork float64, markBytes int) {
	const planned = 100_000
	if room := (historyBytes*0.97 - float64(h.bytes())) / float64(markBytes+markOverhead); room > 100 {
		h.spacing = max(firstSpacing, float64(min(epochs, planned))*epochWork/room)
	}
}

func (h *history) bytes() int { return historySize(h.marks.items, len(h.edits.items)) }

func historySize(marks []mark, edits int) int {
	return len(marks)*(len(marks[len(marks)-1].Numbers)+markOverhead) + edits*editBytes
}

func (h *history) overgrown() bool { return h.bytes() > historyBytes }

// shrink drops every other mark that can be computed again. When edits and pinned
// marks take most of the room, it forgets the older half of the past instead.
func (h *history) shrink() {
	marks, loose := h.marks.items, 0
	thinned := slices.DeleteFunc(slices.Clone(marks), func(m mark) bool {
		if m.Pinned || m.Epoch == h.latest {
			return false
		}
		loose++
		return loose%2 == 1
	})
	if 2*loose > len(marks) && 2*len(h.edits.items)*editBytes < historyBytes {
		h.marks.replace(0, thinned...)
		h.spacing *= 2
		return
	}
	h.forgetOlderHalf()
}

func (h *history) forgetOlderHalf() {
	h.marks.replace(0, h.marks.items[len(h.marks.items)/2:]...)
	h.marks.items[0].Pinned = true
	h.edits.replace(0, h.edits.items[h.editsAfter(h.earliest()):]...)
}

// ForgetFarPast keeps only enough history to walk the last epoch again, for a lab that nobody will rewind.
func (l *Lab) ForgetFarPast() {
	const mostMarks = 4
	for len(l.history.marks.items) > mostMarks {
		l.history.forgetOlderHalf()
	}
}

// workOf estimates an epoch's cost, in multiplications.
func workOf(shape nn.Shape, training nn.Training, points int) float64 {
	const activation = 10
	neurons, size, updates := shape.Outputs, shape.Size(), 1
	for _, count := range shape.Hidden {
		neurons += count
	}
	if training.Batch > 0 {
		updates = max(points/training.Batch, 1)
	}
	return float64((points + 2*updates) * (size + activation*neurons))
}
