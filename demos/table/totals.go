package table

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/chalknet/chalknet/frontend/i18n"
)

const maxSummaryRows = 8

var (
	totalsWord = regexp.MustCompile(`(?i)^((grand )?totals?|sum|mean|average):?$`)
	// These could be names, so they count only beside one of those.
	statisticWord = regexp.MustCompile(`(?i)^(sd|std|st ?dev|standard deviation|se|var(iance)?|median|min(imum)?|max(imum)?|count|n):?$`)
)

// dropTotals leaves out the rows that a spreadsheet adds at the bottom, which would be points and even classes.
func (t *Table) dropTotals() {
	first := min(max(len(t.body)-maxSummaryRows, 2), len(t.body))
	isNamed := func(k int, word *regexp.Regexp) bool {
		cells := t.cells(t.body[k])
		column := slices.IndexFunc(cells, isFilled)
		recurs := func(r row) bool { return strings.EqualFold(t.cell(r, column), cells[column]) }
		return word.MatchString(cells[column]) && !slices.ContainsFunc(t.body[:k], recurs)
	}
	hasTotals := false
	for k := first; k < len(t.body); k++ {
		hasTotals = hasTotals || isNamed(k, totalsWord)
	}
	for k := len(t.body) - 1; k >= first; k-- {
		if hasTotals && (isNamed(k, totalsWord) || isNamed(k, statisticWord)) || k == len(t.body)-1 && t.isBareSum(k) {
			t.skipped = append(t.skipped, i18n.New("tableFile.skippedTotals", "row", t.body[k].line))
			t.body = slices.Concat(t.body[:k], t.body[k+1:])
		}
	}
}

// isBareSum reports whether a row follows a blank one, and its last two numbers are the sums of those above them.
func (t *Table) isBareSum(k int) bool {
	if t.body[k].line == t.body[k-1].line+1 || t.body[k-1].line != t.body[k-2].line+1 {
		return false
	}
	sums := 0
	for column, cell := range slices.Backward(t.cells(t.body[k])) {
		total, isNumber := readNumeral(cell)
		if !isNumber || sums == 2 {
			continue
		}
		sum := 0.0
		for _, r := range t.body[:k] {
			n, _ := readNumeral(t.cell(r, column)) // anything else adds nothing
			sum += n.value
		}
		if sum == 0 || math.Abs(sum-total.value) > 1e-3*math.Abs(sum) {
			return false
		}
		sums++
	}
	return sums == 2
}
