package classroom

import (
	"cmp"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

var pointHandlers = []handler{
	protocol.Handle((*call).addPoint),
	protocol.Handle((*call).addPoints),
	protocol.Handle((*call).editPoint),
	protocol.Handle((*call).deletePoint),
}

func (c *call) addPoint(p protocol.AddPoint) error {
	if err := c.checkStudentEdit(p.Y); err != nil {
		return err
	}
	// Test points have a quota of their own, since the class has often just used up the other.
	isCounted := func(p lab.Point) bool { return p.Author == c.From.Number && p.TestOnly == c.wantsTestPoints() }
	switch quota := c.shown().Rules.Quota; {
	case c.From.Role != protocol.Student:
	case quota == 0:
		return refusal.New(refusal.OverQuota, "class.noQuota")
	case c.lab.CountWhere(isCounted) >= quota:
		return refusal.New(refusal.OverQuota, "class.quotaUsed", "count", quota)
	}
	return c.addAsTaskSays(p)
}

func (c *call) addPoints(dab protocol.AddPoints) error { return c.addAsTaskSays(dab) }

func (c *call) wantsTestPoints() bool { return c.shown().Rules.Task == demos.TestPointsTask }

// addAsTaskSays runs a command that adds points, and makes test points of them if the class is asked for those.
func (c *call) addAsTaskSays(command protocol.Command) error {
	lastID := c.lab.LastID()
	err := c.runInLab(command)
	if err == nil && c.wantsTestPoints() {
		c.lab.KeepForTesting(lastID)
	}
	return err
}

func (c *call) editPoint(p protocol.EditPoint) error {
	if _, err := c.pointToChange(int(p.Point), p.Y); err != nil {
		return err
	}
	return c.runInLab(p)
}

// A student's point is erased, whoever deletes it, so that it leaves the recording and every other scene too.
func (c *call) deletePoint(p protocol.DeletePoint) error {
	point, err := c.pointToChange(int(p.Point), nil)
	erasure := people.Erasures{OneByOne: []int{point.ID}}
	switch {
	case err != nil:
		return err
	case point.Author == 0:
		return c.runInLab(p)
	case c.From.Role != protocol.Student:
		c.erase(erasure)
		c.erasedUndo, c.isUndoable = erasure.Reversed(), true
		return nil
	case point.ID > c.copiedUpTo:
		c.removals.ApplyToRecording(erasure)
	default:
		c.removals.Apply(erasure)
	}
	// Nothing takes back an author's own erasure, so the lab need not withhold the point.
	c.lab.Remove(point.ID)
	c.removals.NoteErased(lab.Points{point})
	return nil
}

// pointToChange returns a point that the sender may change, perhaps to a new label.
func (c *call) pointToChange(id int, y *float64) (lab.Point, error) {
	point, err := c.lab.Point(id)
	if err == nil && c.From.Role == protocol.Student && point.Author != c.From.Number {
		err = refusal.New(refusal.Forbidden, "class.notYourPoint")
	}
	return point, cmp.Or(c.checkStudentEdit(y), err)
}

// checkStudentEdit applies the scene's rules to an edit, which may set a label.
func (c *call) checkStudentEdit(y *float64) error {
	switch s := c.shown(); {
	case c.From.Role != protocol.Student:
		return nil
	case s.Mode == demos.Explore:
		return refusal.New(refusal.WrongMode, "class.timeToExplore")
	case s.Mode == demos.Watch:
		return refusal.New(refusal.WrongMode, "class.timeToWatch")
	case s.Rules.Task == demos.BallsTask:
		return refusal.New(refusal.WrongMode, "class.timeForBalls")
	}
	return c.checkColour(y)
}

func (c *call) checkColour(y *float64) error {
	if classes := c.lab.Setup().Network.Classes(); c.shown().Rules.Colours && classes > 0 && y != nil && *y != float64(c.From.Seat%classes) {
		return errOtherColour[c.From.Seat%classes]
	}
	return nil
}

var errOtherColour = [demos.MaxClasses]error{
	refusal.New(refusal.Forbidden, "class.youAreOrange"), refusal.New(refusal.Forbidden, "class.youAreBlue"),
	refusal.New(refusal.Forbidden, "class.youAreGreen"), refusal.New(refusal.Forbidden, "class.youArePurple"),
}
