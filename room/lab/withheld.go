package lab

import (
	"cmp"
	"slices"

	"github.com/chalknet/chalknet/demos"
)

// Past this, the oldest withheld points are forgotten.
const maxWithheld = 4 * demos.MaxPoints

// LeaveOut takes the points that pass a test off the plot, and returns them. The lab goes on holding them, and
// puts back any that it holds which no longer pass, as far as the plot has room.
func (l *Lab) LeaveOut(test func(Point) bool) (gone Points) {
	gone = l.Where(test)
	for _, point := range gone {
		l.Remove(point.ID)
	}
	withheld := slices.Clone(gone)
	for _, point := range l.withheld {
		if test(point) || l.Count() >= demos.MaxPoints || l.Put(point) != nil {
			withheld = append(withheld, point)
		}
	}
	l.setWithheld(withheld)
	return gone
}

func (l *Lab) setWithheld(points Points) {
	slices.SortFunc(points, func(a, b Point) int { return cmp.Compare(a.ID, b.ID) })
	points = points[max(len(points)-maxWithheld, 0):]
	l.withheld, l.withheldUnsaved = points, l.withheldUnsaved || !slices.Equal(points, l.withheld)
}

// relabelWithheld follows a change of output. A point of a class that no longer exists stays withheld until it does again.
func (l *Lab) relabelWithheld(had, classes int) {
	points := slices.Clone(l.withheld)
	_ = points.relabel(had, classes)
	l.setWithheld(points)
}
