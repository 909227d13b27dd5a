package room

import (
	"cmp"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/refusal"
)

// mostKept bounds the sets of the class's points on offer. Each holds a whole lab.
const mostKept = 6

// putAside returns the lab as it stands, which is about to be replaced. If it holds
// the class's own points, they stay on offer, those with most by students first.
func (s *state) putAside() *lab.Keepsake {
	kept, featuring := s.lab.Keep(), s.display.now.Featuring
	s.display.now.Featuring = false
	awaitsReadmission := slices.ContainsFunc(kept.Withheld, func(p lab.Point) bool { return s.erased.holdsAuthor(p.Author) })
	if featuring || !awaitsReadmission && (len(kept.Points) == 0 || kept.Setup.Title != "" && s.byStudents(kept) == 0) {
		return kept
	}
	sets := slices.DeleteFunc(slices.Clone(s.classPoints), kept.Succeeds)
	sets = append(sets[:min(len(sets), mostKept-1)], kept)
	slices.SortStableFunc(sets, func(a, b *lab.Keepsake) int { return cmp.Compare(s.byStudents(b), s.byStudents(a)) })
	s.classPoints, s.fresh.ClassPoints = sets, sets
	s.countKept()
	return kept
}

func (s *state) byStudents(kept *lab.Keepsake) int {
	return kept.Count(func(p lab.Point) bool { return p.Author > 0 && !s.erased.Holds(p) })
}

func (s *state) countKept() {
	var counts [mostKept]int
	for i, kept := range s.classPoints {
		counts[i] = min(kept.Count(func(p lab.Point) bool { return !s.erased.Holds(p) }), demos.MaxPoints)
	}
	s.class.now.PointsKept = counts
}

// resume takes up a lab that was put aside.
func (s *state) resume(kept *lab.Keepsake) {
	s.lab.Resume(kept, s.erased.Holds)
	s.dropSceneQuestion()
}

type loadClassPoints struct {
	envelope
	Set strictjson.Whole `json:"set"`
}

func (l loadClassPoints) apply(c *call) error {
	if l.Set < 0 || int(l.Set) >= len(c.classPoints) {
		return refusal.Newf(refusal.NotFound, "No set %d of the class's points has been put aside. Sets count from 0.", l.Set)
	}
	wanted := c.classPoints[l.Set]
	c.remember(reversal{scene: c.putAside()})
	c.resume(wanted)
	return nil
}
