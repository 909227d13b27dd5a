package lab

import (
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/refusal"
)

// ErrFull refuses one point too many.
var ErrFull = refusal.New(refusal.Full, "lab.full", "most", demos.MaxPoints)

var errBadPoint = errors.New("a point must be five to eight numbers")

// Point is an example with an identity. Its author is a number that means
// nothing to the lab; a scene's own points have 0.
type Point struct {
	ID, Author int
	nn.Example
	HeldOut bool
	// TestOnly says that it was added as a test point. It is then held out whatever the share.
	TestOnly bool
	// OriginalY is the class that Y stands in for under regression, or the number that it does under classes.
	HasOriginalY bool
	OriginalY    float64
}

// MarshalJSONTo writes [id, author, x1, x2, y], and then x3, a 1 for held out or a 2 for test only,
// and the original y, as far as they are needed.
func (p Point) MarshalJSONTo(encoder *jsontext.Encoder) error {
	row := []float64{float64(p.ID), float64(p.Author), p.X1, p.X2, p.Y, p.X3, 0, p.OriginalY}
	if p.TestOnly {
		row[6] = 2
	} else if p.HeldOut {
		row[6] = 1
	}
	for !p.HasOriginalY && len(row) > 5 && row[len(row)-1] == 0 {
		row = row[:len(row)-1]
	}
	return json.MarshalEncode(encoder, &row)
}

// UnmarshalJSONFrom reads what MarshalJSONTo writes.
func (p *Point) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if token, err := decoder.ReadToken(); err != nil || token.Kind() != jsontext.KindBeginArray {
		return cmp.Or(err, errBadPoint)
	}
	var row [8]float64
	for count := 0; ; count++ {
		token, err := decoder.ReadToken()
		switch {
		case err != nil:
			return err
		case token.Kind() == jsontext.KindEndArray && count >= 5:
			*p = Point{ID: int(row[0]), Author: int(row[1]), X1: row[2], X2: row[3], Y: row[4], X3: row[5], HeldOut: row[6] != 0, TestOnly: row[6] == 2}
			p.OriginalY, p.HasOriginalY = row[7], count == len(row)
			return nil
		case token.Kind() != jsontext.KindNumber || count == len(row):
			return errBadPoint
		}
		if row[count], err = token.Float(); err != nil {
			return errBadPoint
		}
	}
}

// Points is a list in order of id.
type Points []Point

func (ps Points) find(id int) (index int, found bool) {
	return slices.BinarySearchFunc(ps, id, func(p Point, id int) int { return cmp.Compare(p.ID, id) })
}

// get returns a copy of a point, or nil.
func (ps Points) get(id int) *Point {
	if index, found := ps.find(id); found {
		return new(ps[index])
	}
	return nil
}

func (ps *Points) put(point Point) {
	if index, found := ps.find(point.ID); found {
		(*ps)[index] = point
	} else {
		*ps = slices.Insert(*ps, index, point)
	}
}

func (ps *Points) remove(id int) {
	if index, found := ps.find(id); found {
		*ps = slices.Delete(*ps, index, index+1)
	}
}

// examples returns those that train, and those that are held out.
func (ps Points) examples() (training, heldOut []nn.Example) {
	training = make([]nn.Example, 0, len(ps))
	for _, point := range ps {
		if point.HeldOut {
			heldOut = append(heldOut, point.Example)
		} else {
			training = append(training, point.Example)
		}
	}
	return training, heldOut
}

func (ps Points) giveTo(trainer *nn.Trainer) {
	training, heldOut := ps.examples()
	trainer.SetExamples(training)
	trainer.SetHeldOut(heldOut)
}

// deal chooses afresh which points are held out, among those that may train.
func (ps Points) deal(share float64) {
	var dealt []*Point
	for k := range ps {
		if !ps[k].TestOnly {
			dealt = append(dealt, &ps[k])
		}
	}
	for k, isHeld := range demos.Deal(len(dealt), share) {
		dealt[k].HeldOut = isHeld
	}
}

func (ps Points) anyTrains() bool {
	return slices.ContainsFunc(ps, func(p Point) bool { return !p.HeldOut })
}

// Point returns the point with that id.
func (l *Lab) Point(id int) (Point, error) {
	index, found := l.points.find(id)
	if !found {
		return Point{}, refusal.New(refusal.NotFound, "lab.noSuchPoint")
	}
	return l.points[index], nil
}

// Where returns the points that pass a test.
func (l *Lab) Where(test func(Point) bool) Points {
	return slices.DeleteFunc(slices.Clone(l.points), func(p Point) bool { return !test(p) })
}

// Count counts the points.
func (l *Lab) Count() int { return len(l.points) }

// HasHeldOut reports whether any point is held out of training.
func (l *Lab) HasHeldOut() bool {
	return slices.ContainsFunc(l.points, func(p Point) bool { return p.HeldOut })
}

// CountBy counts an author's points.
func (l *Lab) CountBy(author int) int {
	return l.CountWhere(func(p Point) bool { return p.Author == author })
}

// CountWhere counts the points that pass a test.
func (l *Lab) CountWhere(test func(Point) bool) int {
	count := 0
	for _, point := range l.points {
		if test(point) {
			count++
		}
	}
	return count
}

// Add adds a point and returns its id. Where points have an x3, it lands on the
// slice that the plot shows.
func (l *Lab) Add(author int, example nn.Example) (int, error) {
	if len(l.points) >= demos.MaxPoints {
		return 0, ErrFull
	}
	if l.setup.HasX3 {
		example.X3 = 1
	}
	point := Point{ID: l.lastID + 1, Author: author, Example: example}
	if share := l.setup.HeldOutShare; share > 0 {
		dealt := l.CountWhere(func(p Point) bool { return !p.TestOnly })
		held := l.CountWhere(func(p Point) bool { return p.HeldOut && !p.TestOnly })
		point.HeldOut = float64(held+1) <= share*float64(dealt+1)
	}
	if err := l.Put(point); err != nil {
		return 0, err
	}
	l.lastID++
	return l.lastID, nil
}

// KeepForTesting makes test points, for good, of those that have been added since the one with that id.
func (l *Lab) KeepForTesting(afterID int) {
	first, _ := l.points.find(afterID + 1)
	for _, point := range l.points[first:] {
		point.HeldOut, point.TestOnly = true, true
		l.put(point)
	}
}

// Put stores a changed copy of a point.
func (l *Lab) Put(point Point) error {
	if err := l.setup.CheckPoint(point.Example); err != nil {
		return refusal.New(refusal.OutOfRange, "lab.badPoint", "cause", err)
	}
	// A label that is changed by hand replaces the original too.
	if was := l.points.get(point.ID); was != nil && was.HasOriginalY && was.Y != point.Y {
		point.OriginalY, point.HasOriginalY = 0, false
	}
	l.put(point)
	return nil
}

func (l *Lab) put(point Point) {
	l.history.edited(point.ID, l.points.get(point.ID), false)
	if l.walk != nil && l.walk.points.get(point.ID) != nil && !slices.Contains(l.altered, point.ID) {
		l.altered, l.unsent.altered = append(l.altered, point.ID), true
	}
	l.points.put(point)
	l.edited(point.ID)
}

// Remove deletes a point.
func (l *Lab) Remove(id int) {
	l.history.edited(id, l.points.get(id), true)
	l.points.remove(id)
	l.edited(id)
}

// Clear deletes every point, with the title and notes about them, and resets the network.
func (l *Lab) Clear() {
	l.setup.Name, l.setup.Title, l.setup.Notes = "", "", ""
	l.setup.Recipe, l.setup.Legend, l.setup.ByStudent = nil, nil, false
	l.points, l.unsent.allPoints = Points{}, true
	l.setWithheld(nil)
	l.Reset()
}

func (l *Lab) edited(id int) {
	l.unsent.points = append(l.unsent.points, id)
	l.staleTrainer = true
	if l.run.Running && !l.points.anyTrains() {
		l.stop(ErrNoPoints)
	}
	// While training, the next frame measures the edit anyway.
	l.unsent.frame = l.unsent.frame || !l.run.Running
}
