package protocol

import (
	"errors"
	"maps"
	"math"
	"reflect"

	"github.com/chalknet/chalknet/demos"
)

// The limits of the balls in one scene.
const (
	MaxBalls         = 2000
	MaxTeachersBalls = 20
)

// DropBall puts a student's ball on the cost surface, or adds one of the teacher's. X and Y are values of its two weights.
type DropBall struct {
	Envelope
	X *float64 `json:"x" required:"true"`
	Y *float64 `json:"y"` // not needed along one weight
}

// ClearBalls takes every ball off the surface.
type ClearBalls struct{ Envelope }

// BallStarts holds where each ball starts, by its id: a student's author number, or a number below 0 for the teacher's.
type BallStarts = map[int][2]float64

// Balls is all that has been dropped on one scene's surface.
type Balls struct {
	Starts BallStarts
	Roll   *Roll // nil until they have been rolled
	Clock  RollClock
}

// RollClock says how much of a roll has been played, so that every screen shows the same moment of it.
type RollClock struct {
	Elapsed int64 `json:"elapsed"` // milliseconds
	// Since is the room's time at which so much had elapsed, while the roll goes on from there.
	Since     int64 `json:"since,omitempty"`
	IsRunning bool  `json:"running,omitempty"`
}

// BallsChange is the balls' part of an update.
type BallsChange struct {
	Balls     BallStarts `json:"balls,omitzero"`    // all of them
	Dropped   BallStarts `json:"dropped,omitempty"` // those that are new, or have moved
	Roll      *Roll      `json:"roll,omitempty"`    // one of no epochs takes the last away
	RollClock *RollClock `json:"rollClock,omitempty"`
}

// ChangeTo returns what turns these balls into others. It shares their memory.
func (b Balls) ChangeTo(now Balls) (change BallsChange) {
	kept := 0
	for id, start := range now.Starts {
		was, wasThere := b.Starts[id]
		if wasThere {
			kept++
		}
		if !wasThere || was != start {
			if change.Dropped == nil {
				change.Dropped = BallStarts{}
			}
			change.Dropped[id] = start
		}
	}
	if kept < len(b.Starts) {
		change.Balls, change.Dropped = BallStarts{}, nil
		maps.Copy(change.Balls, now.Starts)
	}
	if !reflect.DeepEqual(b.Roll, now.Roll) {
		if change.Roll = now.Roll; now.Roll == nil {
			change.Roll = &Roll{}
		}
	}
	if b.Clock != now.Clock {
		change.RollClock = &now.Clock
	}
	return change
}

// ChangesBalls reports whether there is anything in it.
func (c BallsChange) ChangesBalls() bool {
	return c.Balls != nil || c.Dropped != nil || c.Roll != nil || c.RollClock != nil
}

// Apply folds a change in. It changes the map of starts in place.
func (b *Balls) Apply(change BallsChange) {
	if change.Balls != nil {
		b.Starts = maps.Clone(change.Balls)
	}
	if b.Starts == nil && len(change.Dropped) > 0 {
		b.Starts = BallStarts{}
	}
	maps.Copy(b.Starts, change.Dropped)
	if change.Roll != nil {
		if b.Roll = change.Roll; change.Roll.Epochs == 0 {
			b.Roll = nil
		}
	}
	b.Clock = ValueOr(change.RollClock, b.Clock)
}

// LeaveOutBalls takes some students' balls and paths out of a change that shares no memory, and reports whether it had any.
func (c *BallsChange) LeaveOutBalls(isRemoved func(author int) bool) bool {
	isGone := func(id int, _ [2]float64) bool { return id > 0 && isRemoved(id) }
	count, roll := len(c.Balls)+len(c.Dropped), c.Roll
	maps.DeleteFunc(c.Balls, isGone)
	maps.DeleteFunc(c.Dropped, isGone)
	c.Roll = roll.Without(func(path BallPath) bool { return path.ID > 0 && isRemoved(path.ID) })
	return len(c.Balls)+len(c.Dropped) < count || c.Roll != roll
}

// checkBalls reports the first way in which no room could have made this change to so many balls.
func (c BallsChange) checkBalls(before int) error {
	if max(before, len(c.Balls), len(c.Dropped)) > MaxBalls {
		return errors.New("there are too many")
	}
	for _, starts := range []BallStarts{c.Balls, c.Dropped} {
		for id, start := range starts {
			if id == 0 || id < -MaxTeachersBalls || max(math.Abs(start[0]), math.Abs(start[1])) > demos.MaxValue {
				return errors.New("a start is out of range")
			}
		}
	}
	if clock := ValueOr(c.RollClock, RollClock{}); clock.Since < 0 || clock.Elapsed < 0 || clock.Elapsed > LongestRoll {
		return errors.New("their clock is out of range")
	}
	return c.Roll.check()
}
