// Package simulated decides what a simulated student does, from what their screen shows. It has no clock or I/O.
package simulated

import (
	"math/rand/v2"
	"strconv"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/protocol"
)

// Command is a command's fields, without its id.
type Command map[string]any

// Student takes part in every activity. It is not safe for concurrent use.
type Student struct {
	Seat int // which deals the student a colour
	// IsTraining says that the student's own lab is running, and that they should wait for it.
	IsTraining bool

	random    *rand.Rand
	maxPoints int

	asked       assignment
	contributed int // to that
	votedIn     [2]int
	exploration int
	attempt     []Command // what is left of it
}

// assignment is what the class has been asked to contribute to.
type assignment struct {
	scene int
	title string
	task  string
}

// NewStudent returns a student who adds at most so many points to each scene.
func NewStudent(random *rand.Rand, maxPoints int) *Student {
	return &Student{random: random, maxPoints: maxPoints}
}

// Next returns what the student does now, or nil if they are waiting.
func (s *Student) Next(view *protocol.View) Command {
	class := view.Class
	if now := (assignment{class.SceneID, view.Setup.Title, class.Task}); now != s.asked {
		s.asked, s.contributed = now, 0
	}
	switch q := view.Question; {
	case q.Open && s.votedIn != [2]int{q.ID, q.Round}:
		s.votedIn = [2]int{q.ID, q.Round}
		return plausibleVote(view, s.random)
	case class.Exploring:
		return s.explore(view)
	case class.Watching:
		return nil
	case class.Task == demos.BallsTask:
		return s.dropBall(view)
	case s.contributed < min(s.maxPoints, class.Quota):
		s.contributed++
		return addPoint(s.Point(view))
	}
	return nil
}

// dropBall picks a start anywhere on the surface, once that has been drawn.
func (s *Student) dropBall(view *protocol.View) Command {
	if s.contributed > 0 || view.Surface == nil || view.Surface.Side == 0 || view.Balls.Roll != nil {
		return nil
	}
	s.contributed++
	drop := Command{"type": "dropBall", "x": s.Within(view.Surface.X)}
	if len(view.Surface.Y) > 0 {
		drop["y"] = s.Within(view.Surface.Y)
	}
	return drop
}

// Within returns where the student taps between the two ends of an axis.
func (s *Student) Within(ends []float64) float64 {
	return ends[0] + (0.02+0.96*s.random.Float64())*(ends[1]-ends[0])
}

// rounded keeps so many significant digits, as someone who types a number would.
func rounded(value float64, digits int) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
	return short
}
