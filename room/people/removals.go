package people

import (
	"encoding/json"
	"slices"

	"github.com/chalknet/chalknet/room/lab"
)

const maxRecentlyErased = 2000

// Removals holds the points and students that have been taken away. Its zero value is empty.
type Removals struct {
	erased  Erasures
	version int
	// recent has students' points, oldest first, by which a teacher finds who drew something.
	recent      lab.Points
	lastRemoval []int // a restart forgets it

	unsaved    removalsRecord
	unrecorded Erasures
}

type removalsRecord struct {
	Erased Erasures   `json:"erased,omitzero"`
	Recent lab.Points `json:"recentlyErased,omitempty"`
}

// Erased returns what no plot in the room may show.
func (r *Removals) Erased() Erasures { return r.erased }

// Version changes whenever Erased does.
func (r *Removals) Version() int { return r.version }

// IsRemoved reports whether a student has been removed.
func (r *Removals) IsRemoved(number int) bool { return r.erased.HoldsAuthor(number) }

// IsErased reports whether a point has been erased in any way.
func (r *Removals) IsErased(point lab.Point) bool { return r.erased.Holds(point) }

// IsAbuse reports whether a point must not be shown even in a walk.
func (r *Removals) IsAbuse(point lab.Point) bool { return r.erased.HoldsAsAbuse(point) }

// Apply makes erasures, or takes some back.
func (r *Removals) Apply(change Erasures) {
	if len(change.Authors) > 0 {
		r.lastRemoval = slices.DeleteFunc(slices.Clone(change.Authors), r.IsRemoved)
	}
	r.erased, r.unsaved.Erased = r.erased.With(change), r.unsaved.Erased.With(change)
	r.version++
	r.ApplyToRecording(change)
}

// ApplyToRecording takes points out of the recording alone. That is enough for those that
// nothing in the room could bring back, and it keeps a flood of them cheap.
func (r *Removals) ApplyToRecording(change Erasures) { r.unrecorded = r.unrecorded.With(change) }

// TakeUnrecorded returns what the recording has yet to be told.
func (r *Removals) TakeUnrecorded() Erasures {
	news := r.unrecorded
	r.unrecorded = Erasures{}
	return news
}

// NoteErased adds points to those that were erased lately, unless their author has been removed.
func (r *Removals) NoteErased(points lab.Points) {
	points = slices.DeleteFunc(points, func(p lab.Point) bool { return r.IsRemoved(p.Author) })
	r.unsaved.Recent = append(r.unsaved.Recent, points...)
	r.addRecent(points)
}

func (r *Removals) addRecent(points lab.Points) {
	r.recent = append(r.recent, points...)
	r.recent = r.recent[max(len(r.recent)-maxRecentlyErased, 0):]
}

// RecentlyErased returns a copy of the students' points that were last erased, oldest first.
func (r *Removals) RecentlyErased() lab.Points { return append(lab.Points{}, r.recent...) }

// LastRemoval returns the students who were last removed together.
func (r *Removals) LastRemoval() []int { return r.lastRemoval }

// Save returns what the journal lacks, or with whole everything.
func (r *Removals) Save(whole bool) any {
	record := r.unsaved
	r.unsaved = removalsRecord{}
	if whole {
		record = removalsRecord{r.erased, r.RecentlyErased()}
	}
	if record.Erased.IsZero() && len(record.Recent) == 0 {
		return nil
	}
	return record
}

// Restore applies what Save returned.
func (r *Removals) Restore(data []byte) error {
	var record removalsRecord
	err := json.Unmarshal(data, &record)
	r.erased = r.erased.With(record.Erased)
	r.addRecent(record.Recent)
	return err
}
