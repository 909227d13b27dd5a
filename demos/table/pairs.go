package table

import (
	"cmp"
	"math"
	"slices"

	"github.com/chalknet/chalknet/demos"
)

const (
	fewestRowsCompared = 30
	maxRowsCompared    = 300
	maxColumnsCompared = 60
	maxColumnsPaired   = 7
	// The best of many pairs gains about half of this by luck.
	clearGain = 0.2
)

// bestInputPair returns the first pair of inputs, unless another shows the label clearly better on a plot.
func (t *Table) bestInputPair(inputs []int, first [2]int, label int) [2]int {
	rows := slices.DeleteFunc(t.spread(t.body), func(cells []string) bool { return t.profiles[label].lacks(cellAt(cells, label)) })
	if len(rows) < fewestRowsCompared || !slices.Contains(inputs, first[0]) || !slices.Contains(inputs, first[1]) {
		return first
	}
	var chosen [][]string
	for k := range min(len(rows), maxRowsCompared) {
		chosen = append(chosen, rows[k*len(rows)/min(len(rows), maxRowsCompared)])
	}
	inputs = inputs[:min(len(inputs), maxColumnsCompared)]
	differences, places, alone := t.labelDifferences(chosen, label), map[int][]float64{}, map[int]float64{}
	for _, column := range inputs {
		places[column] = t.scaledPositions(chosen, column)
		alone[column] = neighbourError(places[column], places[column], differences)
	}
	slices.SortStableFunc(inputs, func(a, b int) int { return cmp.Compare(alone[a], alone[b]) })
	inputs = inputs[:min(len(inputs), maxColumnsPaired)]

	best, least := first, neighbourError(places[first[0]], places[first[1]], differences)-clearGain
	for k, a := range inputs {
		for _, b := range inputs[:k] {
			if found := neighbourError(places[a], places[b], differences); found < least {
				best, least = [2]int{a, b}, found
			}
		}
	}
	return best
}

// scaledPositions returns where rows would lie on an axis, from 0 to 1, and NaN for one with no number.
func (t *Table) scaledPositions(rows [][]string, column int) []float64 {
	p, places := t.profiles[column], make([]float64, len(rows))
	for k, cells := range rows {
		places[k] = math.NaN()
		if n, ok := readNumeral(cellAt(cells, column)); ok {
			places[k] = (n.value - p.low) / (p.high - p.low)
		}
	}
	return places
}

// labelDifferences says how far apart the labels of each two rows are.
func (t *Table) labelDifferences(rows [][]string, label int) [][]float64 {
	isQuantity := t.profiles[label].isNumeric && len(t.profiles[label].values) > demos.MaxClasses
	places, keys := t.scaledPositions(rows, label), make([]string, len(rows))
	for k, cells := range rows {
		keys[k] = classKey(cellAt(cells, label))
	}
	differences := make([][]float64, len(rows))
	for i := range rows {
		differences[i] = make([]float64, len(rows))
		for j := range rows {
			if gap := math.Abs(places[i] - places[j]); isQuantity && !math.IsNaN(gap) {
				differences[i][j] = gap
			} else if keys[i] != keys[j] {
				differences[i][j] = 1
			}
		}
	}
	return differences
}

// neighbourError is 0 if each point has the label of its nearest neighbours, and about 1 if those say no more than any point.
func neighbourError(x1, x2 []float64, differences [][]float64) float64 {
	var ofNeighbours, ofAll float64
	for i := range x1 {
		nearest, sum, tied, chance := math.Inf(1), 0.0, 0.0, 0.0
		for j := range x1 {
			chance += differences[i][j] / float64(len(x1)-1)
			across, up := x1[i]-x1[j], x2[i]-x2[j]
			distance := across*across + up*up
			if i == j || math.IsNaN(distance) {
				continue
			}
			if distance < nearest {
				nearest, sum, tied = distance, 0, 0
			}
			if distance == nearest {
				sum, tied = sum+differences[i][j], tied+1
			}
		}
		if tied == 0 { // a row that lacks a value is lost to the plot
			sum, tied = chance, 1
		}
		ofNeighbours, ofAll = ofNeighbours+sum/tied, ofAll+chance
	}
	if ofAll == 0 {
		return 1
	}
	return ofNeighbours / ofAll
}
