package balls

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

// Distances are shares of the window. Heights are shares of the surface's usual height above a valley's bottom.
const (
	firstStep, lastStep = 0.01, 0.0002 // of the search for a bottom
	maxProbes           = 120
	halvings            = 3 // of the way between two bottoms, in the search for a ridge
	sameSpot            = 0.004
	// A ball this little above the bottom has arrived, and a ridge this low divides nothing.
	arrivedWithin, lowestRidge = 0.005, 0.0005
)

// spot is a place in the window, from 0 to 1 each way.
type spot [2]float64

func (s spot) distanceTo(other spot) float64 { return math.Hypot(other[0]-s[0], other[1]-s[1]) }

// toward returns the spot that is a share of the way to another, kept within the window.
func (s spot) toward(other spot, share float64) spot {
	for k := range s {
		s[k] = min(max(s[k]+share*(other[k]-s[k]), 0), 1)
	}
	return s
}

// ground is the surface that the balls feel, which includes any regularisation.
type ground struct {
	descent *nn.Descent
	axes    int
	x, y    [2]float64
}

func (g ground) spotOf(place [2]float64) spot {
	return spot{(place[0] - g.x[0]) / (g.x[1] - g.x[0]), (place[1] - g.y[0]) / (g.y[1] - g.y[0])}
}

// level is a spot with its height.
type level struct {
	spot
	height float64
}

// probe leaves the descent at that spot.
func (g ground) probe(s spot) level {
	g.descent.StartAt([2]float64{g.x[0] + s[0]*(g.x[1]-g.x[0]), g.y[0] + s[1]*(g.y[1]-g.y[0])})
	if height := g.descent.RegularisedCost(); height < math.MaxFloat64 {
		return level{s, height}
	}
	return level{s, math.MaxFloat64}
}

// usualHeight is the median over the window, which one steep corner cannot sway.
func (g ground) usualHeight() float64 {
	const side = 6
	var heights []float64
	for k := range side * side {
		heights = append(heights, g.probe(spot{(float64(k%side) + 0.5) / side, (float64(k/side) + 0.5) / side}).height)
	}
	slices.Sort(heights)
	return heights[len(heights)/2]
}

// slideDown follows the ground down in some directions, by Hooke and Jeeves's pattern search. Unlike training, that cannot overshoot, whatever η is.
func (g ground) slideDown(at level, directions []spot, step float64) level {
	probes := 0
	lookAround := func(best level, step float64) level {
		for _, way := range directions {
			for _, move := range []float64{step, -step} {
				next := best.toward(spot{best.spot[0] + way[0], best.spot[1] + way[1]}, move)
				probes++
				if found := g.probe(next); found.height < best.height {
					best = found
					break
				}
			}
		}
		return best
	}
	for step > lastStep && probes < maxProbes {
		next := lookAround(at, step)
		if next.height >= at.height {
			step /= 2
		}
		for next.height < at.height && probes < maxProbes {
			ahead := at.toward(next.spot, 2) // what worked once is tried again, so a long slope takes few probes
			at = next
			if next = lookAround(g.probe(ahead), step); next.distanceTo(at.spot) < step/2 {
				break
			}
		}
	}
	return at
}

// hasRidge reports whether the way between two spots must rise above a height. It looks at the
// middle, and then at those of the halves. A valley may bend, so it slides each sideways if it is too high.
func (g ground) hasRidge(a, b spot, height float64, halvings int) bool {
	distance := a.distanceTo(b)
	if halvings == 0 || distance < sameSpot {
		return false
	}
	middle := g.probe(a.toward(b, 0.5))
	if middle.height > height && g.axes > 1 {
		sideways := spot{(a[1] - b[1]) / distance, (b[0] - a[0]) / distance}
		middle = g.slideDown(middle, []spot{sideways}, distance/8)
	}
	return middle.height > height || g.hasRidge(a, middle.spot, height, halvings-1) || g.hasRidge(middle.spot, b, height, halvings-1)
}

// ball is one that ended in the window.
type ball struct {
	path        *protocol.BallPath
	end, bottom level
}

// basin holds the balls of one valley. The first has the lowest bottom.
type basin []ball

func (b basin) floor() level { return b[0].bottom }

func (b basin) nearestTo(s spot) spot {
	return slices.MinFunc(b, func(p, q ball) int { return cmp.Compare(p.bottom.distanceTo(s), q.bottom.distanceTo(s)) }).bottom.spot
}

// findBottoms returns the balls that ended in the window, each with the bottom that lies below it.
func (p *Plan) findBottoms(ctx context.Context, paths []protocol.BallPath, ends []spot) ([]ball, error) {
	var (
		balls []ball
		twins []int // for each ball, an earlier one that ended on the same spot, or -1
	)
	for k := range paths {
		if paths[k].Valley == 0 {
			twins = append(twins, slices.IndexFunc(balls, func(b ball) bool { return b.end.distanceTo(ends[k]) < lastStep }))
			balls = append(balls, ball{path: &paths[k], end: level{spot: ends[k]}})
		}
	}
	err := inGroups(ctx, len(balls), func(ctx context.Context, _, from, to int) error {
		g := p.newGround()
		for k := from; k < to && ctx.Err() == nil; k++ {
			if balls[k].end = g.probe(balls[k].end.spot); twins[k] < 0 {
				balls[k].bottom = g.slideDown(balls[k].end, []spot{{1, 0}, {0, 1}}[:g.axes], firstStep)
			}
		}
		return ctx.Err()
	})
	for k, twin := range twins {
		if twin >= 0 {
			balls[k].bottom = balls[twin].bottom
		}
	}
	return balls, err
}

// sortIntoValleys gives each ball's path its valley, and returns those that most reached. A ball that
// is still on its way belongs to the valley that lies below it.
func (g ground) sortIntoValleys(balls []ball) []protocol.Valley {
	usual := g.usualHeight()
	above := func(height, share float64) float64 { return height + share*math.Abs(usual-height) }
	basins := g.gather(balls, above)
	for k, b := range basins {
		basins[k] = slices.DeleteFunc(b, func(each ball) bool {
			each.path.HasArrived = each.end.height <= above(b.floor().height, arrivedWithin) || each.end.distanceTo(b.floor().spot) < sameSpot
			isStuck := each.bottom.height > above(b.floor().height, arrivedWithin) && each.bottom.distanceTo(each.end.spot) < sameSpot
			if each.path.Valley = protocol.EndedElsewhere; isStuck && !each.path.HasArrived {
				each.path.Valley = protocol.EndedFlat
			}
			return each.path.Valley == protocol.EndedFlat
		})
	}
	return g.list(basins)
}

// gather joins each ball, from the lowest up, to a basin that no ridge divides it from.
func (g ground) gather(balls []ball, above func(height, share float64) float64) (basins []basin) {
	const neighbours = 3 // so that rough ground with many dips takes no longer
	slices.SortStableFunc(balls, func(a, b ball) int { return cmp.Compare(a.bottom.height, b.bottom.height) })
	for _, next := range balls {
		at, nearest, order := next.bottom, make([]spot, len(basins)), make([]int, len(basins))
		for k, b := range basins {
			nearest[k], order[k] = b.nearestTo(at.spot), k
		}
		slices.SortFunc(order, func(j, k int) int { return cmp.Compare(at.distanceTo(nearest[j]), at.distanceTo(nearest[k])) })
		open := slices.DeleteFunc(order[:min(neighbours, len(order))], func(k int) bool { return g.hasRidge(at.spot, nearest[k], above(at.height, lowestRidge), halvings) })
		if len(open) == 0 {
			basins = append(basins, basin{next})
			continue
		}
		basins[open[0]] = append(basins[open[0]], next)
		// A ball on a long level floor shows its two ends to be one valley. One on a saddle, high between two, does not.
		if len(open) > 1 {
			lower, higher := min(open[0], open[1]), max(open[0], open[1])
			if at.height <= above(basins[higher].floor().height, arrivedWithin) {
				basins[lower] = append(basins[lower], basins[higher]...)
				basins = slices.Delete(basins, higher, higher+1)
			}
		}
	}
	return basins
}

// list numbers the fullest basins from left to right, so that each keeps its colour when the balls roll again.
func (g ground) list(basins []basin) (valleys []protocol.Valley) {
	slices.SortStableFunc(basins, func(a, b basin) int { return cmp.Compare(len(b), len(a)) })
	basins = basins[:min(len(basins), protocol.MaxValleys)]
	slices.SortFunc(basins, func(a, b basin) int { return cmp.Compare(a.floor().spot[0], b.floor().spot[0]) })
	for k, b := range basins {
		for _, each := range b {
			each.path.Valley = k
		}
		g.probe(b.floor().spot)
		place := g.descent.Place()
		valleys = append(valleys, protocol.Valley{X: float32(place[0]), Y: float32(place[1]), Cost: lab.NarrowCost(g.descent.Cost())})
	}
	return valleys
}
