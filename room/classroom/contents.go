package classroom

import (
	"cmp"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

// pointCount describes a saved lab's points, as of one version of the erasures.
type pointCount struct {
	of       *lab.Saved
	erasures int

	all, byClass int
	// hasStudents also counts the points of removed students, who may be readmitted.
	hasStudents bool
	hasAdded    bool // by anyone, since the scene began
}

// countPoints remembers its last answer for each scene.
func (c *Classroom) countPoints(s *scene, saved *lab.Saved) pointCount {
	if s.counted.of == saved && s.counted.erasures == c.removals.Version() {
		return s.counted
	}
	count := pointCount{of: saved, erasures: c.removals.Version()}
	for _, points := range []lab.Points{saved.Points, saved.Withheld} {
		for _, p := range points {
			isByClass := s.isPlacedByClass(saved, p)
			if p.Author > 0 && c.removals.IsErased(p) {
				count.hasStudents = count.hasStudents || isByClass && c.removals.IsRemoved(p.Author)
				continue
			}
			count.all, count.hasAdded = min(count.all+1, demos.MaxPoints), count.hasAdded || p.ID > s.LastGivenID
			if isByClass {
				count.byClass, count.hasStudents = count.byClass+1, true
			}
		}
	}
	s.counted = count
	return count
}

// isPlacedByClass leaves out what a student drew in their own lab, of which this scene has only a copy.
func (s *scene) isPlacedByClass(saved *lab.Saved, p lab.Point) bool {
	return p.Author > 0 && (!saved.Setup.ByStudent || p.ID > s.LastGivenID)
}

// holdsWork reports whether a scene out of view has anything that could not be loaded again: points placed by hand, balls, votes or students' labs.
func (c *Classroom) holdsWork(s *scene) bool {
	points := c.countPoints(s, s.saved)
	return points.hasStudents || points.hasAdded || s.balls != nil || s.votes()+s.ownLabs() > 0
}

// isClassPlot reports whether a lab's points are the class's own: placed by students, or on a plot that is no example's or lesson's.
func (c *Classroom) isClassPlot(s *scene, saved *lab.Saved) bool {
	points := c.countPoints(s, saved)
	return points.hasStudents || saved.Setup.Title == "" && points.all > 0 && (points.hasAdded || c.course.numberOf(s.ID) == 0)
}

// classPlots returns the scenes out of view that hold the class's own points, those with most by students first.
func (c *Classroom) classPlots() []*scene {
	if c.assigned != nil {
		return nil
	}
	plots := slices.DeleteFunc(slices.Clone(c.scenes.all), func(s *scene) bool { return s == c.shown() || !c.isClassPlot(s, s.saved) })
	slices.SortStableFunc(plots, func(a, b *scene) int {
		return cmp.Compare(c.countPoints(b, b.saved).byClass, c.countPoints(a, a.saved).byClass)
	})
	return plots
}

// summaries describes the scenes out of view that are worth going back to, newest first.
func (c *Classroom) summaries() []protocol.SceneSummary {
	list := []protocol.SceneSummary{}
	for _, s := range slices.Backward(c.scenes.all) {
		if s == c.shown() {
			continue
		}
		setup, points, epoch := s.saved.Setup, c.countPoints(s, s.saved), s.saved.State.Epoch
		isOnlyHere := setup.Name == "" && !setup.ByStudent && points.all > 0 // as a table or a file is
		if isOnlyHere || epoch != s.FirstEpoch || c.holdsWork(s) {
			list = append(list, protocol.SceneSummary{
				ID: s.ID, Number: c.course.numberOf(s.ID), Title: setup.Title, Name: setup.Name, ByStudent: setup.ByStudent,
				Epoch: epoch, Points: points.all, ClassPoints: points.byClass, Votes: s.votes(), Labs: s.ownLabs(),
			})
		}
	}
	return list
}
