package table

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var unitWord = regexp.MustCompile(`(?i)^([(\[].*[)\]]|[µμmck]?[mglsvawn][23²³]?|.{1,5}/.{1,5}|[%°$€£].?|in|ft|lbs?|oz|h|min|sec|k|k?pa|k?hz|mol|ppm|deg ?[cf]?|years?|days?|units?|[-:=]+|continuous|discrete|numeric|float\d*|int\d*|c|d)$`)

// headerFinder tells a header from data by how its cells differ from the rest of their columns.
type headerFinder struct {
	*grid
	width    int
	profiles []profile
}

func newHeaderFinder(g *grid, sample [][]string) headerFinder {
	// Titles, a header and units could outvote the data of a short table.
	if numbered := slices.DeleteFunc(slices.Clone(sample), func(cells []string) bool { return count(cells, isNumber) == 0 }); len(numbered) > 0 {
		sample = numbered
	}
	width := usualWidth(sample, g.least)
	return headerFinder{g, width, profilesOf(sample, width)}
}

// find returns the index of the header, or −1, and of the first row that may be data.
func (f headerFinder) find() (header, start int) {
	top := f.rows[:min(len(f.rows), rowsSampled)]
	first := slices.IndexFunc(top, func(r row) bool { return count(f.cells(r), isFilled) >= f.least && f.isData(f.cells(r)) })
	if first < 0 { // with no numbers to go by, the first whole row is the header
		header = slices.IndexFunc(top, func(r row) bool { return f.width == f.grid.width(r) })
		return header, header + 1
	}
	header, best := -1, 0
	for k, r := range top[:first] {
		cells := f.cells(r)
		if numbers, words := f.numbersAndWords(cells); header >= 0 && numbers > words && f.grid.width(top[header]) >= f.width-1 {
			break // data with a mistyped number, under a whole header
		}
		if score := f.headerScore(cells); score > 0 && score >= best && (header < 0 || k > header+2 || !f.isUnits(cells)) {
			header, best = k, score
		}
	}
	if header < 0 && f.hasNumbersAsNames(first) || header >= 0 && f.headerScore(f.cells(top[first])) > best && f.hasNumbersAsNames(first) {
		header = first
	}
	if header >= 0 {
		return header, header + 1
	}
	// Rows just above the first whole one may be data with values missing.
	for first > 0 && f.isData(f.cells(top[first-1])) {
		first--
	}
	return -1, first
}

// numbersAndWords counts what a row has in the columns that hold numbers.
func (f headerFinder) numbersAndWords(cells []string) (numbers, words int) {
	for column, p := range f.profiles {
		if cell := cellAt(cells, column); p.isNumeric && isNumber(cell) {
			numbers++
		} else if p.isNumeric && isWord(cell) {
			words++
		}
	}
	return numbers, words
}

// isData allows a mistyped number in a row that has a class.
func (f headerFinder) isData(cells []string) bool {
	numbers, words := f.numbersAndWords(cells)
	hasValues := numbers > 0 || words == 0 && slices.ContainsFunc(cells, isMarkedMissing)
	return hasValues && count(cells, isFilled) >= 2 && (words == 0 || f.hasClass(cells)) && !f.isCounts(cells)
}

// hasClass reports whether one of a row's words recurs in its column.
func (f headerFinder) hasClass(cells []string) bool {
	for column, p := range f.profiles {
		if !p.isNumeric && p.values[classKey(cellAt(cells, column))] > 1 {
			return true
		}
	}
	return false
}

// isCounts recognises scikit-learn's first row: the numbers of rows and of inputs, and then the classes. Only numbers follow it.
func (f headerFinder) isCounts(cells []string) bool {
	return len(cells) >= 4 && isNumber(cells[0]) && cells[1] == strconv.Itoa(f.width-1) && count(cells, isWord) == len(cells)-2 &&
		!slices.ContainsFunc(f.profiles, func(p profile) bool { return !p.isNumeric })
}

// headerScore is 0 for a row that cannot be the header, and higher the more columns it names.
func (f headerFinder) headerScore(cells []string) int {
	names := slices.Compact(slices.Sorted(slices.Values(cells[:min(len(cells), f.width)])))
	switch filled := count(cells, isFilled); {
	case f.isCounts(cells):
		return 1
	case filled < min(planeWidth, max(f.width-1, curveWidth)):
		return 0
	case f.separator == spaceSeparator && len(cells) != f.width && len(cells) != f.width-1: // it is a sentence
		return 0
	default:
		return 2*count(names, isFilled) + count(names, isWord)
	}
}

func (f headerFinder) isUnits(cells []string) bool {
	return 2*count(cells, unitWord.MatchString) >= count(cells, isFilled)
}

// isSubheading reports whether a row beneath the header has words, and no numbers, where numbers belong.
func (f headerFinder) isSubheading(cells []string) bool {
	numbers, words := f.numbersAndWords(cells)
	return numbers == 0 && words > 0 && (!f.hasClass(cells) || f.isUnits(cells))
}

// hasNumbersAsNames reports whether a row that looks like data is a header all the same,
// such as one of years, or the 0, 1, 2 that pandas writes.
func (f headerFinder) hasNumbersAsNames(at int) bool {
	cells := f.cells(f.rows[at])
	if f.hasClass(cells) || at+1 == len(f.rows) {
		return false
	}
	var strangers, usual, wholeAmongFractions int
	for column, p := range profilesOf(f.wholeRows(f.rows[at+1:]), f.width) {
		cell := cellAt(cells, column)
		n, isNumber := readNumeral(cell)
		switch reach := 2 * (p.high - p.low); {
		case p.isCategorical() && p.values[classKey(cell)] > 0:
			usual++
		case isMissing(cell):
		case !p.isNumeric && labelName.MatchString(strings.ToLower(cell)):
			strangers += 2
		case p.isCategorical() && (!p.isNumeric || len(p.values) <= 4), isNumber && p.filled >= 4 && (n.value < p.low-reach || n.value > p.high+reach):
			strangers++
		case isNumber && 2*p.fractions > p.filled:
			wholeAmongFractions++
		}
	}
	if steps := evenSteps(cells); steps != nil && evenSteps(f.cells(f.rows[at+1])) == nil {
		isYears, isPandas := steps[0] >= 1800 && steps[len(steps)-1] <= 2200, steps[0] == 0 && steps[1] == 1 && len(steps) >= 3
		return isYears || strangers > 0 && len(steps) >= 3 || strangers > 1 || isPandas && (wholeAmongFractions > 0 || cells[0] == "" || len(steps) > 3)
	}
	return strangers >= 2 && usual == 0 && slices.ContainsFunc(cells, isWord)
}

// evenSteps returns a row's numbers if there are several, all whole, that rise by one amount.
func evenSteps(cells []string) (numbers []float64) {
	for _, cell := range cells {
		n, ok := readNumeral(cell)
		if !ok {
			continue
		}
		k := len(numbers)
		if n.value != math.Trunc(n.value) || k > 0 && n.value <= numbers[k-1] || k > 1 && n.value-numbers[k-1] != numbers[1]-numbers[0] {
			return nil
		}
		numbers = append(numbers, n.value)
	}
	if len(numbers) < 2 {
		return nil
	}
	return numbers
}
