package balls

import (
	"math"
	"slices"

	"github.com/chalknet/chalknet/room/protocol"
)

const (
	// tolerance is how far a drawn path may stray from the true one, in its own units: about a pixel on a projector.
	tolerance = 2
	// A ball that is a little ahead or behind on the right line is this much harder to notice than one that is off it.
	timingSlack = 5
	// maxCorners bounds one path, when there are few to share the roll's.
	maxCorners = 400
)

// beyondWindow returns how far outside the window a corner is, or 0.
func beyondWindow(c protocol.Corner) int {
	return max(-c.X, -c.Y, c.X-protocol.RollScale, c.Y-protocol.RollScale, 0)
}

// visibleDistance leaves out movement beyond the window's edges.
func visibleDistance(a, b protocol.Corner) float64 {
	inside := func(value int) float64 { return float64(min(max(value, 0), protocol.RollScale)) }
	return length(inside(b.X)-inside(a.X), inside(b.Y)-inside(a.Y))
}

// withoutFlight ends a trail where it goes far off for good. A diverging ball would otherwise streak across the window in every epoch.
func withoutFlight(trail []protocol.Corner) []protocol.Corner {
	isFar := func(c protocol.Corner) bool { return beyondWindow(c) > protocol.RollScale/4 }
	for len(trail) > 1 && isFar(trail[len(trail)-1]) && isFar(trail[len(trail)-2]) {
		trail = trail[:len(trail)-1]
	}
	return trail
}

// simplify picks up to so many of a trail's corners, of which it has one for each epoch. It keeps the ends and one other, and then
// adds whichever the lines so far miss most (Ramer, Douglas and Peucker), so a zigzag keeps its turns and a glide needs few.
func simplify(trail []protocol.Corner, kept, most int) []protocol.Corner {
	last := len(trail) - 1
	if last == 0 {
		return slices.Clone(trail)
	}
	lines := []line{lineOver(trail, 0, last)}
	if kept > 0 && kept < last {
		lines = []line{lineOver(trail, 0, kept), lineOver(trail, kept, last)}
	}
	for len(lines)+1 < min(most, maxCorners) {
		worst := 0
		for k, each := range lines {
			if each.miss > lines[worst].miss {
				worst = k
			}
		}
		split := lines[worst]
		if split.miss <= tolerance {
			break
		}
		lines = slices.Replace(lines, worst, worst+1, lineOver(trail, split.from, split.missed), lineOver(trail, split.missed, split.to))
	}
	corners := []protocol.Corner{trail[0]}
	for _, each := range lines {
		corners = append(corners, trail[each.to])
	}
	return corners
}

// line joins two epochs of a trail, and knows the one between them that it misses most.
type line struct {
	from, to, missed int
	miss             float64
}

func lineOver(trail []protocol.Corner, from, to int) line {
	found, a := line{from: from, to: to}, trail[from]
	dx, dy := float64(trail[to].X-a.X), float64(trail[to].Y-a.Y)
	for epoch := from + 1; epoch < to; epoch++ {
		x, y := float64(trail[epoch].X-a.X), float64(trail[epoch].Y-a.Y)
		nearest, due := min(max((x*dx+y*dy)/max(dx*dx+dy*dy, 1), 0), 1), float64(epoch-from)/float64(to-from)
		if miss := max(length(x-nearest*dx, y-nearest*dy), length(x-due*dx, y-due*dy)/timingSlack); miss > found.miss {
			found.missed, found.miss = epoch, miss
		}
	}
	return found
}

// length is math.Hypot, which is several times slower, for numbers that cannot overflow.
func length(x, y float64) float64 { return math.Sqrt(x*x + y*y) }
