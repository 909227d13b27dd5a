// Package explore runs the students' own labs: their copies of the class's lab, their turns
// on the processor, and their results.
package explore

import (
	"maps"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

// Exploration is one scene's set of own labs, as the journal has them. It belongs to the room's
// goroutine, and a Scheduler brings it to life while its scene is on show.
type Exploration struct {
	Start
	// Spread is the scheduler's latest summary, or nil.
	Spread *protocol.Spread

	variants map[int]*lab.Variant // by student. One who has changed nothing has none.
	unsaved  map[int]*lab.Variant

	// latest belongs to the scheduler's goroutine. It may be ahead of variants, when the scene is left and shown again.
	latest map[int]*lab.Variant
}

// Start is what every student's lab begins from. It never changes.
type Start struct {
	ID   int        `json:"id"`
	Base *lab.Saved `json:"base"`
	// With Epochs, each lab draws a start of its own and trains for that long.
	Epochs int `json:"epochs,omitempty"`
}

// New returns an exploration in which each student has a copy of a lab.
func New(id int, of *lab.Lab, epochs int) *Exploration {
	base := of.Save().WithoutPast()
	base.Withheld = nil // or the copies would put them back
	return &Exploration{Start: Start{id, base, epochs}, variants: map[int]*lab.Variant{}}
}

// Labs counts the students who have changed their copy.
func (e *Exploration) Labs() int { return len(e.variants) }

// Bytes is about how much memory it takes.
func (e *Exploration) Bytes() int {
	const perLab = 1 << 10
	size := e.Base.Bytes() + len(e.variants)*(perLab+3*8*len(e.Base.State.Weights))
	for _, variant := range e.variants {
		size += lab.PinsBytes(variant.Pinned)
	}
	return size
}

// Put stores a student's lab.
func (e *Exploration) Put(student int, variant *lab.Variant) {
	if e.unsaved == nil {
		e.unsaved = map[int]*lab.Variant{}
	}
	// Pins are most of a variant's size and seldom change, so the journal gets them only when they do.
	news, before, waiting := variant, e.variants[student], e.unsaved[student]
	if len(variant.Pinned) > 0 && before != nil && lab.ArePinsSame(before.Pinned, variant.Pinned) && (waiting == nil || waiting.KeepsPins) {
		news = new(*variant)
		news.Pinned, news.KeepsPins = nil, true
	}
	e.variants[student], e.unsaved[student] = variant, news
}

// maxGenerated bounds a dataset that a student generates.
func (s Start) maxGenerated() int { return max(len(s.Base.Points), demos.DefaultCount) }

// Record is an exploration as the journal has it, or the labs that have changed in it.
type Record struct {
	Start *Start               `json:"start,omitempty"`
	Labs  map[int]*lab.Variant `json:"labs,omitempty"`
}

// Save returns what the journal lacks, or with whole everything. It returns nil if there is nothing.
func (e *Exploration) Save(whole bool) *Record {
	news := e.unsaved
	e.unsaved = nil
	switch {
	case whole:
		return &Record{Start: &e.Start, Labs: maps.Clone(e.variants)}
	case news != nil:
		return &Record{Labs: news}
	}
	return nil
}

// Restore applies what Save returned. The first record must be a whole one.
func (e *Exploration) Restore(record Record) {
	if record.Start != nil {
		e.Start, e.variants = *record.Start, map[int]*lab.Variant{}
	}
	for student, variant := range record.Labs {
		if before := e.variants[student]; variant.KeepsPins && before != nil {
			variant = new(*variant)
			variant.Pinned, variant.KeepsPins = before.Pinned, false
		}
		e.variants[student] = variant
	}
}
