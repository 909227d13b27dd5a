package room

import (
	"cmp"
	"strings"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/refusal"
)

type addPoint struct {
	envelope
	X1 *float64 `json:"x1"`
	X2 *float64 `json:"x2"`
	Y  *float64 `json:"y"`
}

func (p addPoint) apply(c *call) (err error) {
	if p.X1 == nil || p.X2 == nil || p.Y == nil {
		return refusal.Newf(refusal.Malformed, "A new point needs all of x1, x2 and y.")
	}
	author := 0
	if c.from.Role == Student {
		author = c.from.Number
		if err := c.checkStudentEdit(p.Y); err != nil {
			return err
		}
		if c.class.now.Quota == 0 {
			return refusal.Newf(refusal.OverQuota, "The teacher is not taking points just now.")
		}
		if c.lab.CountBy(author) >= c.class.now.Quota {
			return refusal.Newf(refusal.OverQuota, "You have placed all your points (%d each). Move or erase one instead.", c.class.now.Quota)
		}
	}
	c.answer.Point, err = c.lab.Add(author, nn.Example{X1: *p.X1, X2: *p.X2, Y: *p.Y})
	if err == nil {
		c.remember(reversal{points: pointsAsTheyWere{c.answer.Point: nil}})
	}
	return err
}

// addPoints is one dab of the brush.
type addPoints struct {
	envelope
	Points [][]float64 `json:"points"`
}

func (a addPoints) apply(c *call) error {
	if c.lab.Count()+len(a.Points) > demos.MaxPoints {
		return lab.ErrFull
	}
	var examples []nn.Example
	for k, row := range a.Points {
		if len(row) != 3 {
			return refusal.Newf(refusal.Malformed, "Each point is [x1, x2, y], and points[%d] is not.", k)
		}
		examples = append(examples, nn.Example{X1: row[0], X2: row[1], Y: row[2]})
		if err := c.lab.Setup().CheckPoint(examples[k]); err != nil {
			return refusal.Newf(refusal.OutOfRange, "points[%d] does not fit: %v.", k, err)
		}
	}
	added := pointsAsTheyWere{}
	for _, example := range examples {
		id, _ := c.lab.Add(0, example) // it has been checked
		added[id] = nil
	}
	c.remember(reversal{points: added, isStroke: true})
	return nil
}

type editPoint struct {
	envelope
	Point strictjson.Whole `json:"point"`
	X1    *float64         `json:"x1"`
	X2    *float64         `json:"x2"`
	Y     *float64         `json:"y"`
}

func (p editPoint) apply(c *call) error {
	if p.X1 == nil && p.X2 == nil && p.Y == nil {
		return refusal.Newf(refusal.Malformed, "An edit needs at least one of x1, x2 and y.")
	}
	point, err := c.ownPoint(p.Point)
	if err = cmp.Or(c.checkStudentEdit(p.Y), err); err != nil {
		return err
	}
	before := reversal{points: pointsAsTheyWere{point.ID: new(point)}, isDrag: true}
	point.X1, point.X2, point.Y = valueOr(p.X1, point.X1), valueOr(p.X2, point.X2), valueOr(p.Y, point.Y)
	if err = c.lab.Put(point); err == nil {
		c.remember(before)
	}
	return err
}

type deletePoint struct {
	envelope
	Point strictjson.Whole `json:"point"`
}

func (p deletePoint) apply(c *call) error {
	point, err := c.ownPoint(p.Point)
	if err = cmp.Or(c.checkStudentEdit(nil), err); err != nil {
		return err
	}
	isErasure := point.Author > 0 && c.room != nil // a student's point leaves the recording too
	switch {
	case !isErasure:
		c.lab.Remove(point.ID)
	case c.from.Role == Student:
		c.eraseOwn(point)
	default:
		c.erase(Erasures{OneByOne: []int{point.ID}})
	}
	c.remember(reversal{points: pointsAsTheyWere{point.ID: &point}, isErasure: isErasure})
	return nil
}

type clearPoints struct{ envelope }

func (clearPoints) apply(c *call) error {
	c.remember(reversal{scene: c.putAside()})
	c.lab.Clear()
	return nil
}

// checkStudentEdit applies the class's rules to an edit, which may set a label.
func (c *call) checkStudentEdit(y *float64) error {
	rules, classes := c.class.now, c.lab.Setup().Network.Classes()
	switch {
	case c.from.Role != Student:
	case rules.Exploring:
		return refusal.Newf(refusal.WrongMode, "This is a time to explore in your own lab, so the class's points stay as they are.")
	case rules.Watching:
		return refusal.Newf(refusal.WrongMode, "This is a time to watch. The teacher will say when to add points again.")
	case rules.Colours && classes > 0 && y != nil && *y != float64(c.from.Seat%classes):
		return refusal.Newf(refusal.Forbidden, "Your colour is %s.", strings.ToLower(demos.ClassName(c.from.Seat%classes).English))
	}
	return nil
}

// ownPoint returns a point that the sender may change.
func (c *call) ownPoint(id strictjson.Whole) (lab.Point, error) {
	if id == 0 {
		return lab.Point{}, refusal.Newf(refusal.Malformed, "This command needs point, the id of a point.")
	}
	point, err := c.lab.Point(int(id))
	if err == nil && c.from.Role == Student && c.room != nil && point.Author != c.from.Number {
		return lab.Point{}, refusal.Newf(refusal.Forbidden, "That point is someone else's. You can change only your own.")
	}
	return point, err
}

func valueOr[T any](given *T, otherwise T) T {
	if given == nil {
		return otherwise
	}
	return *given
}
