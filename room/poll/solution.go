package poll

import (
	"math"
	"strconv"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

// withTeachersAnswer returns q with the answer that the teacher wrote, or with none if they wrote none.
func withTeachersAnswer(q protocol.Question, written demos.Question) protocol.Question {
	if q.Solution = nil; written.Value != nil {
		q.Solution = around(*written.Value, protocol.ValueOr(written.Tolerance, 0))
	}
	return withRightOptions(q, written.RightOptions()...)
}

func withRightOptions(q protocol.Question, right ...int) protocol.Question {
	q.Answer, q.Answers = nil, nil
	if len(right) > 0 {
		q.Answer = &right[0]
	}
	if len(right) > 1 {
		q.Answers = right
	}
	return q
}

// withNetworksAnswer returns q with the answer that a lab gives at the end of its run.
func withNetworksAnswer(q protocol.Question, tolerance *float64, l *lab.Lab) protocol.Question {
	within := func(value, usual float64) *protocol.Solution {
		value = min(max(value, -nn.Limit), nn.Limit)
		return around(value, protocol.ValueOr(tolerance, min(usual, nn.Limit)))
	}
	switch score := l.Score(); {
	case q.Kind == demos.ScoreQuestion:
		return withRightOptions(q, min(score.Total-score.Correct, 1))
	case q.Kind == demos.ColourQuestion:
		return withRightOptions(q, l.ClassAt(q.Spot[0], q.Spot[1]))
	case q.Measure == demos.CostMeasure:
		q.Solution = within(score.Cost, max(0.2*score.Cost, 0.01))
	case q.Measure == demos.CorrectMeasure:
		q.Solution = within(float64(score.Correct), math.Round(0.05*float64(score.Total)))
	case q.Measure == demos.OutputMeasure:
		output := l.Predict([2]float64(q.Spot))[0].Output
		usual := 0.1 * max(math.Abs(output), 1)
		// Students read a curve's height off its axis, which is in real units.
		if setup := l.Setup(); setup.IsCurve() && setup.Legend != nil {
			output, usual = setup.Legend.Y.Centre+setup.Legend.Y.Scale*output, usual*math.Abs(setup.Legend.Y.Scale)
		}
		q.Solution = within(output, usual)
	case q.Target == demos.ColourTarget:
		q.Solution = &protocol.Solution{Region: classesOn(l).regionOf(q.Class)}
	default:
		side := q.Range[1] - q.Range[0]
		q.Solution = &protocol.Solution{Region: classesOn(l).nearBoundary(protocol.ValueOr(tolerance, 0.05*side) / side * protocol.RegionSide)}
	}
	return q
}

func around(value, tolerance float64) *protocol.Solution {
	return &protocol.Solution{Value: value, Low: min(tidy(value-tolerance), value), High: max(tidy(value+tolerance), value)}
}

// tidy drops the error of binary arithmetic, so that 0.8 is within 0.1 of 0.7.
func tidy(number float64) float64 {
	tidied, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'e', 13, 64), 64) // it always parses
	return tidied
}

// classGrid has the network's class at the middle of each cell of a Region, by row and column.
type classGrid [protocol.RegionSide][protocol.RegionSide]uint8

func classesOn(l *lab.Lab) *classGrid {
	var grid classGrid
	plot, spots := l.Setup().Range, make([][2]float64, len(grid))
	middleOf := func(cell int) float64 { return plot[0] + (plot[1]-plot[0])*(float64(cell)+0.5)/protocol.RegionSide }
	for row := range grid {
		for column := range spots {
			spots[column] = [2]float64{middleOf(column), middleOf(row)}
		}
		for column, prediction := range l.Predict(spots...) {
			grid[row][column] = uint8(prediction.Class)
		}
	}
	return &grid
}

func (g *classGrid) regionOf(class int) protocol.Region {
	region := protocol.NewRegion()
	for row := range g {
		for column, found := range g[row] {
			if int(found) == class {
				region.Add(column, row)
			}
		}
	}
	return region
}

// nearBoundary returns the cells within reach, counted in cells, of a border between two classes. Those that touch one always are.
func (g *classGrid) nearBoundary(reach float64) protocol.Region {
	const last = protocol.RegionSide - 1
	reach = min(max(reach, 0.5), 2*last)
	// Each row counts how many spans of near cells open or close at each column, so a wide reach costs no more than a narrow one.
	var opened [last + 1][last + 2]int
	addDisc := func(x, y float64) {
		for row := max(int(math.Ceil(y-reach)), 0); row <= min(int(y+reach), last); row++ {
			rise := float64(row) - y
			half := math.Sqrt(max(reach*reach-rise*rise, 0))
			opened[row][max(int(math.Ceil(x-half)), 0)]++
			opened[row][min(int(x+half), last)+1]--
		}
	}
	for row := range g {
		for column, class := range g[row] {
			if column < last && g[row][column+1] != class {
				addDisc(float64(column)+0.5, float64(row))
			}
			if row < last && g[row+1][column] != class {
				addDisc(float64(column), float64(row)+0.5)
			}
		}
	}
	region := protocol.NewRegion()
	for row := range g {
		for column, spans := 0, 0; column <= last; column++ {
			if spans += opened[row][column]; spans > 0 {
				region.Add(column, row)
			}
		}
	}
	return region
}
