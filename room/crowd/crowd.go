// Package crowd stands in for the class, for a student who works alone. It makes the points and balls that
// a class would add, and trains the networks that a class would try. The same lesson always gives the same crowd.
package crowd

import (
	"math/rand/v2"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/simulated"
)

const (
	// Size is how many students are simulated.
	Size = 40
	// Learner is the number of the one real student. The simulated ones have those after it.
	Learner = 1
	// Each adds no more points than this, so that the real student's own still matter.
	pointsEach = 2
)

// IsSimulated reports whether the author of a point or a ball is one of the crowd.
func IsSimulated(author int) bool { return author > Learner }

// IsGenerated reports whether a point is the crowd's.
func IsGenerated(point lab.Point) bool { return IsSimulated(point.Author) }

func authorOf(k int) int { return Learner + 1 + k }

func randomFor(scene, k int) *rand.Rand { return rand.New(rand.NewPCG(uint64(scene), uint64(k))) }

// viewOf returns what a student's screen would show of a lab.
func viewOf(l *lab.Lab, rules lesson.Rules) *protocol.View {
	view := &protocol.View{Class: protocol.Class{Colours: rules.Colours, Pattern: rules.Pattern, Task: rules.Task, Controls: rules.Controls}}
	view.Setup, view.Points = l.Setup(), l.Where(func(p lab.Point) bool { return p.Author != Learner })
	return view
}

// AddPoints adds what the crowd contributes to a scene, counted from 1. As in class, points from an earlier scene use up the quota.
func AddPoints(l *lab.Lab, rules lesson.Rules, scene int) {
	if rules.Task == demos.BallsTask {
		return
	}
	view, areForTesting, lastID := viewOf(l, rules), rules.Task == demos.TestPointsTask, l.LastID()
	for k := range Size {
		student := simulated.NewStudent(randomFor(scene, k), 0)
		student.Seat = k
		used := l.CountWhere(func(p lab.Point) bool { return p.Author == authorOf(k) && p.TestOnly == areForTesting })
		// The real student's quota must still fit.
		for ; used < min(rules.Quota, pointsEach) && l.Count()+rules.Quota < demos.MaxPoints; used++ {
			example := student.Point(view)
			if _, err := l.Add(authorOf(k), example); err == nil {
				view.Points = append(view.Points, lab.Point{Author: authorOf(k), Example: example})
			}
		}
	}
	if areForTesting {
		l.KeepForTesting(lastID)
	}
}

// Balls returns where the crowd drops its balls on a surface.
func Balls(window lab.Window) protocol.BallStarts {
	starts := protocol.BallStarts{}
	for k := range Size {
		student := simulated.NewStudent(randomFor(0, k), 0)
		var start [2]float64
		for axis, ends := range [][]float64{window.X, window.Y}[:len(window.Weights)] {
			start[axis] = lab.Rounded(student.Within(ends), 6)
		}
		starts[authorOf(k)] = start
	}
	return starts
}
