package table

import (
	"slices"
	"strconv"
	"strings"

	"github.com/chalknet/chalknet/frontend/i18n"
)

var errNoRows = i18n.New("tableFile.noRows")

// newTable finds the header, unless it is given, and the rows of data beneath it.
func newTable(g *grid, header *int) (*Table, error) {
	g.least = leastFilled(g.spread(g.rows))
	sample := g.wholeRows(g.rows)
	if len(sample) == 0 {
		return nil, errNoRows
	}
	t, finder := &Table{grid: g}, newHeaderFinder(g, sample)
	at, start := finder.find()
	if header != nil {
		at = slices.IndexFunc(g.rows, func(r row) bool { return int(r.line) == *header })
		if at < 0 && *header != 0 {
			return nil, i18n.New("tableFile.emptyHeader", "row", *header)
		}
		if start = at + 1; at < 0 {
			start = slices.IndexFunc(g.rows, func(r row) bool { return count(g.cells(r), isFilled) >= g.least })
		}
	}
	var names []string
	if at >= 0 {
		t.Header, names = int(g.rows[at].line), g.cells(g.rows[at])
		for ; start < min(at+4, len(g.rows)-1) && finder.isSubheading(g.cells(g.rows[start])); start++ {
			t.skipped = append(t.skipped, i18n.New("tableFile.skippedUnits", "row", g.rows[start].line))
		}
	}
	t.body = g.rows[start:]
	if at >= 0 { // tables that were joined repeat their header
		isHeader := func(r row) bool { return g.joined(r) == g.joined(g.rows[at]) }
		if slices.ContainsFunc(names, isWord) && slices.ContainsFunc(t.body, isHeader) && !finder.isData(names) {
			t.body = slices.DeleteFunc(slices.Clone(t.body), isHeader)
		}
	}
	t.dropTotals()
	if sample = g.spread(t.body); len(sample) == 0 {
		return nil, i18n.New("tableFile.onlyHeader")
	}
	switch width := usualWidth(sample, g.least); {
	case at < 0:
	case finder.isCounts(names):
		t.classNames, names = names[2:], append(make([]string, width-1), "class")
	case len(names) < width && g.rows[at].written == t.body[0].written: // the last columns have a cell in the header, but no name
		names = append(names, make([]string, width-len(names))...)
	case len(names) == width-1 && width == widestOf(sample) && t.startsWithRowNames(sample):
		names = slices.Insert(names, 0, "")
	}
	t.nameColumns(names, widestOf(sample))
	if len(t.Names) < g.least {
		return nil, errNoRows
	}
	t.profileColumns(sample)
	for column, p := range t.profiles {
		if t.separator == spaceSeparator && p.isNumeric && 2*p.filled > len(sample) {
			t.leastWidth = column + 1
		}
	}
	return t, nil
}

func (t *Table) nameColumns(header []string, widest int) {
	width := len(header)
	// Where a separator may be part of a cell, a row wider than the header is a fault and not a new column.
	if header == nil || t.separator == noSeparator || t.separator == '\t' {
		width = max(width, widest)
	}
	for column := range width {
		name := singleSpaced(cellAt(header, column))
		// NumPy writes its header as a comment.
		if rest, found := strings.CutPrefix(name, "# "); column == 0 && found && !strings.HasPrefix(rest, "of ") {
			name = rest
		}
		if name == "" {
			name = "Column " + strconv.Itoa(column+1)
		}
		t.Names = append(t.Names, withoutFormulaGuard(name))
	}
}

// startsWithRowNames recognises the first column that R writes, which has no cell in the header.
func (t *Table) startsWithRowNames(sample [][]string) bool {
	first := profilesOf(sample, 1)[0]
	isUnique := len(first.values) == len(sample)
	return t.separator != noSeparator && isUnique && (first.isWhole() && (first.rises || t.separator == spaceSeparator) || !first.isNumeric && t.separator != ',')
}

func isWord(cell string) bool { return !isMissing(cell) && !isNumber(cell) }

// profileColumns looks at each column, and settles which marks stand for a missing value in it.
func (t *Table) profileColumns(sample [][]string) {
	t.profiles = profilesOf(sample, len(t.Names))
	for column := range t.profiles {
		p := &t.profiles[column]
		if p.isNumeric || len(p.values) > maxCategories {
			continue
		}
		cells := make([]string, len(sample))
		for k := range sample {
			cells[k] = cellAt(sample[k], column)
		}
		if p.markAsValue = markThatIsAValue(cells); p.markAsValue != "" {
			marked := count(cells, func(cell string) bool { return cell == p.markAsValue })
			p.values[classKey(p.markAsValue)], p.filled = marked, p.filled+marked
		}
	}
}
