package poll

import (
	"math"
	"slices"

	"github.com/chalknet/chalknet/room/protocol"
)

// A dot's place is worked out in whole steps across the plot, so that it does not depend on the order of the votes.
const stepsAcross = 1000

// dot sums the places of some voters, who were all right or all not.
type dot struct{ x, y, voters, isRight int }

// cloud merges neighbouring spots, on ever coarser grids, until there are few enough dots. Their order is that of the grid, and so names nobody.
func cloud(spots []Ballot, q protocol.Question, mostDots int) protocol.RoundResult {
	low, high := q.Range[0], q.Range[1]
	result, singles := protocol.RoundResult{Voters: len(spots)}, make([]dot, len(spots))
	stepOf := func(x float64) int { return int(math.Round((x - low) / (high - low) * stepsAcross)) }
	for k, spot := range spots {
		singles[k] = dot{x: stepOf(spot[0]), y: stepOf(spot[1]), voters: 1}
		if q.Solution != nil && q.Solution.Region.Holds(spot[0], spot[1], q.Range) {
			singles[k].isRight = 1
			result.Right++
		}
	}
	var dots []dot
	for side := 64; dots == nil || len(dots) > mostDots; side = side * 4 / 5 {
		dots = merge(singles, side)
	}
	placeOf := func(sum, voters int) float64 {
		return min(max(tidy(low+(high-low)*float64(sum/voters)/stepsAcross), low), high)
	}
	for _, d := range dots {
		row := []float64{placeOf(d.x, d.voters), placeOf(d.y, d.voters), float64(d.voters), 1}
		result.Cloud = append(result.Cloud, row[:3+d.isRight])
	}
	return result
}

// merge never returns nil.
func merge(singles []dot, side int) []dot {
	cells := make([]dot, 2*side*side)
	cellOf := func(step int) int { return step * side / (stepsAcross + 1) }
	for _, d := range singles {
		cell := &cells[2*(cellOf(d.y)*side+cellOf(d.x))+d.isRight]
		*cell = dot{cell.x + d.x, cell.y + d.y, cell.voters + 1, d.isRight}
	}
	return slices.DeleteFunc(cells, func(d dot) bool { return d.voters == 0 })
}
