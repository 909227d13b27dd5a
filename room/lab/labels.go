package lab

import (
	"math"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/refusal"
)

// A point's label is a class or a number, whichever the network's output needs. When the
// output changes kind, each point keeps the label that it was given, and gets it back with that kind.

// relabel changes the labels of points for a network of so many classes, with 0 for regression.
// It changes them all, and reports one whose class the network lacks.
func (ps Points) relabel(had, classes int) (err error) {
	standForClasses := had == 0 && ps.lieOnLevels(classes)
	for k := range ps {
		point := &ps[k]
		switch {
		case (had == 0) == (classes == 0):
		case point.HasOriginalY:
			point.Y, point.OriginalY, point.HasOriginalY = point.OriginalY, 0, false
		case classes == 0:
			point.standIn(levelOf(point.Y, had))
		case standForClasses:
			point.standIn(classAt(point.Y, classes))
		case point.Y > 0:
			point.standIn(1)
		default:
			point.standIn(0)
		}
		if classes > 0 && int(point.Y) >= classes {
			err = refusal.New(refusal.OutOfRange, "lab.tooFewClasses", "classes", classes, "colour", demos.ClassName(min(int(point.Y), demos.MaxClasses-1)))
		}
	}
	return err
}

func (p *Point) standIn(y float64) { p.Y, p.OriginalY, p.HasOriginalY = y, p.Y, true }

// levelOf spreads the classes evenly from −1 to 1.
func levelOf(class float64, classes int) float64 { return 2*class/float64(classes-1) - 1 }

func classAt(level float64, classes int) float64 {
	return math.Round((min(max(level, -1), 1) + 1) / 2 * float64(classes-1))
}

// lieOnLevels reports whether numbers are those of three or four classes. A saved scene or a
// fork has only the numbers, and must get the classes back all the same.
func (ps Points) lieOnLevels(classes int) bool {
	isOff := func(p Point) bool { return p.Y != levelOf(classAt(p.Y, classes), classes) }
	return classes > 2 && !slices.ContainsFunc(ps, isOff) && slices.ContainsFunc(ps, func(p Point) bool { return math.Abs(p.Y) < 1 })
}
