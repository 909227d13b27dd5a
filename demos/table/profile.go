package table

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// profile is what a sample of the rows shows of a column.
type profile struct {
	filled    int            // cells that are neither empty nor marked as missing
	values    map[string]int // how often each occurs, by its classKey
	isNumeric bool           // most of the cells are numbers
	fractions int            // numbers that are not whole
	doubtful  int            // those of them, like 1.234, that may be whole after all
	rises     bool           // each number is above the one before
	low, high float64
	// markAsValue elsewhere means "no value", but is a class here.
	markAsValue string
}

// A column of more values than this is not taken for classes.
const maxCategories = 20

func profilesOf(rows [][]string, width int) []profile {
	profiles := make([]profile, width)
	for column := range profiles {
		p, numbers := profile{values: map[string]int{}, rises: true, low: math.Inf(1), high: math.Inf(-1)}, 0
		for _, cells := range rows {
			cell := cellAt(cells, column)
			if isMissing(cell) {
				continue
			}
			p.filled++
			// A wide table has too many values to keep, and a hundred already tell a measurement from a label.
			if key := classKey(cell); column < 50 || len(p.values) < 100 {
				p.values[key]++
			}
			if n, ok := readNumeral(cell); ok {
				numbers++
				if n.value != math.Trunc(n.value) {
					p.fractions++
					if n.doubtful {
						p.doubtful++
					}
				}
				p.rises, p.low, p.high = p.rises && n.value > p.high, min(p.low, n.value), max(p.high, n.value)
			}
		}
		p.isNumeric = 2*numbers > p.filled
		profiles[column] = p
	}
	return profiles
}

// isCategorical reports whether a column has a few values that recur.
func (p profile) isCategorical() bool {
	return len(p.values) >= 1 && len(p.values) <= min(maxCategories, p.filled/2)
}

func (p profile) canBeInput() bool { return p.isNumeric || len(p.values) == 2 }

func (p profile) isWhole() bool { return p.isNumeric && p.fractions == 0 }

// classKey makes one class of a label's spellings.
func classKey(cell string) string {
	if n, ok := readNumeral(cell); ok {
		return strconv.FormatFloat(n.value+0, 'g', -1, 64)
	}
	return strings.TrimSuffix(strings.ToLower(norm.NFKC.String(singleSpaced(cell))), ".")
}

func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }

func (p profile) lacks(cell string) bool {
	return cell == "" || isMarkedMissing(cell) && cell != p.markAsValue
}
