package classroom

import (
	"maps"
	"math"
	"strconv"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

var ballHandlers = []handler{
	protocol.Handle((*call).dropBall),
	protocol.Handle((*call).clearBalls),
}

// ballsOf returns no balls for nil. A scene's balls are replaced and never changed, so that their address says whether they are news.
func ballsOf(held *protocol.Balls) protocol.Balls { return protocol.ValueOr(held, protocol.Balls{}) }

func (s *scene) setBalls(now protocol.Balls) {
	if s.balls = &now; len(now.Starts) == 0 {
		s.balls = nil
	}
}

// withStarts returns the balls with more added, or moved.
func withStarts(b protocol.Balls, starts protocol.BallStarts) protocol.Balls {
	b.Starts = maps.Clone(b.Starts)
	b.Apply(protocol.BallsChange{Dropped: starts})
	return b
}

func ballsBytes(held *protocol.Balls) int {
	const startBytes, cornerBytes = 48, 24
	b := ballsOf(held)
	size := startBytes * len(b.Starts)
	for _, path := range protocol.ValueOr(b.Roll, protocol.Roll{}).Paths {
		size += startBytes + cornerBytes*len(path.Corners)
	}
	return size
}

func (c *Classroom) wantsBalls() bool { return c.shown().Rules.Task == demos.BallsTask }

// shownBalls remembers what screens may see of a scene's balls, and what that was worked out from.
type shownBalls struct {
	protocol.Balls
	from ballsSource
}

type ballsSource struct {
	held     *protocol.Balls
	erasures int
	key      string
}

// ballsOnShow leaves out removed students, and any path that is not true of its ball on the surface as it now is.
// The scene keeps those, so that they come back with a readmission or an Undo.
func (c *Classroom) ballsOnShow() *shownBalls {
	var from ballsSource
	if held := c.shown().balls; held != nil && c.wantsBalls() {
		if from = (ballsSource{held: held, erasures: c.removals.Version()}); held.Roll != nil {
			from.key = c.lab.DescentKey(c.lab.SurfaceWindow().Weights)
		}
	}
	if c.cachedBalls != nil && c.cachedBalls.from == from {
		return c.cachedBalls
	}
	held := ballsOf(from.held)
	shown := protocol.Balls{Starts: maps.Clone(held.Starts)}
	maps.DeleteFunc(shown.Starts, func(id int, _ [2]float64) bool { return c.removals.IsRemoved(id) })
	if held.Roll != nil && held.Roll.Key == from.key {
		roll := held.Roll.Without(func(path protocol.BallPath) bool {
			start, isThere := shown.Starts[path.ID]
			return !isThere || held.Roll.CornerAt(0, start) != path.Corners[0]
		})
		if len(roll.Paths) > 0 {
			shown.Roll, shown.Clock = roll, held.Clock
		}
	}
	c.cachedBalls = &shownBalls{shown, from}
	return c.cachedBalls
}

// ballsNews returns what screens have yet to be told.
func (c *Classroom) ballsNews() protocol.BallsChange {
	now := c.ballsOnShow()
	if now == c.outbox.balls {
		return protocol.BallsChange{}
	}
	news := protocol.ValueOr(c.outbox.balls, shownBalls{}).ChangeTo(now.Balls)
	if !news.ChangesBalls() {
		c.outbox.balls = now // so that they are not compared again
	}
	return news
}

func (c *call) dropBall(d protocol.DropBall) error {
	s := c.shown()
	isStudent := c.From.Role == protocol.Student || c.From.Role == protocol.Learner
	switch {
	case isStudent && s.Mode == demos.Explore:
		return refusal.New(refusal.WrongMode, "class.timeToExplore")
	case isStudent && s.Mode == demos.Watch:
		return refusal.New(refusal.WrongMode, "class.timeToWatch")
	case !c.wantsBalls():
		return refusal.New(refusal.WrongMode, "balls.notWanted")
	}
	start, err := startIn(c.lab.SurfaceWindow(), d)
	if err != nil {
		return err
	}
	held, id := ballsOf(s.balls), c.From.Number
	has := func(id int) bool { _, isThere := held.Starts[id]; return isThere }
	if !isStudent {
		id = -1
		for has(id) {
			id--
		}
	}
	switch {
	case id < -protocol.MaxTeachersBalls:
		return refusal.New(refusal.Full, "balls.teacherHasEnough", "count", protocol.MaxTeachersBalls)
	case !has(id) && len(held.Starts) >= protocol.MaxBalls:
		return refusal.New(refusal.Full, "balls.full", "count", protocol.MaxBalls)
	case c.ballsOnShow().Roll.Has(id):
		return refusal.New(refusal.Closed, "balls.hasRolled") // a stray tap must not cost a student their path, or change the counts
	}
	s.setBalls(withStarts(held, protocol.BallStarts{id: start}))
	c.isUndoable = !isStudent
	return nil
}

// startIn returns where a ball is dropped, to a millionth of the window, which keeps the updates short.
func startIn(window lab.Window, d protocol.DropBall) (start [2]float64, _ error) {
	values, ranges := []*float64{d.X, d.Y}, [][]float64{window.X, window.Y}
	for k := range window.Weights {
		value, low, high := values[k], ranges[k][0], ranges[k][1]
		if value == nil {
			return start, refusal.New(refusal.Malformed, "balls.needsY")
		}
		// Screens may know the window only to a few digits.
		if slack := (high - low) / 1000; *value < low-slack || *value > high+slack {
			return start, refusal.New(refusal.OutOfRange, "balls.offTheSurface", "axis", "xy"[k:k+1], "low", low, "high", high, "value", *value)
		}
		decimals := 6 - int(math.Log10(high-low))
		start[k], _ = strconv.ParseFloat(strconv.FormatFloat(min(max(*value, low, -demos.MaxValue), high, demos.MaxValue), 'f', max(decimals, 0), 64), 64)
	}
	return start, nil
}

func (c *call) clearBalls(protocol.ClearBalls) error {
	c.shown().balls, c.isUndoable = nil, true
	return nil
}

// mergeBalls makes the change from one moment's balls to another's, but for whatever has changed again since the first.
func (s *scene) mergeBalls(from, to *protocol.Balls) {
	if from == to {
		return
	}
	was, wanted, now := ballsOf(from), ballsOf(to), ballsOf(s.balls)
	starts := protocol.BallStarts{}
	maps.Copy(starts, wanted.Starts)
	maps.DeleteFunc(starts, func(id int, _ [2]float64) bool {
		_, wasThere := was.Starts[id]
		_, isThere := now.Starts[id]
		return wasThere && !isThere
	})
	for id, start := range now.Starts {
		if before, wasThere := was.Starts[id]; !wasThere || before != start {
			starts[id] = start
		}
	}
	if len(starts) > protocol.MaxBalls {
		return // others have filled the surface since, and a recording with more would be refused
	}
	if now.Starts = starts; now.Roll == was.Roll && was.Roll != wanted.Roll {
		now.Roll, now.Clock = wanted.Roll, wanted.Clock
	}
	if s.balls == from {
		s.balls = to // Undo knows an unused scene by such addresses
	} else {
		s.setBalls(now)
	}
}

// carryBalls opens the surface in a lesson's scene that is about to begin with that task, and gives it the starts of the scene that it
// carries on from. Their paths come too, unless it trains differently or starts afresh, as it does if its earlier self is given.
// Balls that were dropped in a scene that it replaces stay where they are.
func (c *Classroom) carryBalls(s *scene, number int, earlier *scene) {
	p := c.course.plan
	part := p.lesson.Parts[number-1]
	var own protocol.Balls
	if replaced := c.scenes.find(s.ID); replaced != nil {
		own.Starts = ballsOf(replaced.balls).Starts
	}
	if s.setBalls(own); s.Rules.Task != demos.BallsTask || s.HasNoLab {
		return
	}
	if part.View == "" {
		c.editLab(s, func(l *lab.Lab) { _ = l.ShowView(demos.SurfaceView) }) // every lab has it
	}
	var source *scene
	for ; source == nil && p.lesson.Parts[number-1].Scene == nil; number = max(p.lastLabBefore(number), 1) {
		source = c.sourceOf(number) // nil if that scene was skipped
	}
	var carried protocol.Balls
	if source != nil {
		carried = ballsOf(source.balls)
	}
	if roll := carried.Roll; roll != nil && earlier == nil && !part.Reset && roll.Training == s.saved.Setup.Training {
		carried.Clock = protocol.RollClock{Elapsed: roll.Duration}
	} else {
		carried = protocol.Balls{Starts: carried.Starts}
	}
	if carried = withStarts(carried, own.Starts); len(carried.Starts) <= protocol.MaxBalls {
		s.setBalls(carried)
	}
}
