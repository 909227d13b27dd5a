package table

import (
	"slices"
	"strings"

	"github.com/chalknet/chalknet/frontend/i18n"
)

const (
	maxColumns = 1000
	maxRows    = 2_000_000 // more than a file of whole rows can have
	// Decoding can turn each byte of a file into three.
	maxTextBytes = 3 * MaxBytes
	cellEnd      = "\x00"
)

// The separators of formats that are not cut at one character.
const (
	spaceSeparator = ' '
	noSeparator    = 0 // a workbook's
)

// grid holds the rows that are not blank. All their cells share one string, since a
// string for each cell would take many times the size of a file of short rows.
type grid struct {
	least     int // cells that a row of data fills
	text      strings.Builder
	rows      []row
	separator rune
}

type row struct {
	line       int32 // its number in the file, from 1
	start, end int32 // in the grid's text
	written    int32 // how many cells it had, with the empty ones at its end
}

// add trims a row's cells, drops any empty ones at its end, and stores what is left.
func (g *grid) add(line int, cells []string) error {
	written := len(cells)
	for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	switch {
	case len(cells) == 0:
		return nil
	case len(cells) > maxColumns:
		return i18n.New("tableFile.rowTooWide", "row", line, "most", maxColumns)
	case len(g.rows) == maxRows || g.text.Len() > maxTextBytes:
		return i18n.New("tableFile.tooManyCells", "row", line)
	}
	start := g.text.Len()
	for _, cell := range cells {
		g.text.WriteString(strings.TrimSpace(cell))
		g.text.WriteString(cellEnd)
	}
	g.rows = append(g.rows, row{int32(line), int32(start), int32(g.text.Len() - len(cellEnd)), int32(written)})
	return nil
}

func (g *grid) joined(r row) string { return g.text.String()[r.start:r.end] }

func (g *grid) cells(r row) []string { return strings.Split(g.joined(r), cellEnd) }

func (g *grid) width(r row) int { return strings.Count(g.joined(r), cellEnd) + 1 }

func (g *grid) cell(r row, column int) string {
	cell, rest := "", g.joined(r)
	for range column + 1 {
		cell, rest, _ = strings.Cut(rest, cellEnd)
	}
	return cell
}

// spread returns the cells of rows from all over a list, which is often sorted by its label.
// The step is odd and no multiple of 3 or 5, so that it meets all the classes if they take turns.
func (g *grid) spread(rows []row) (sample [][]string) {
	step := 1 + len(rows)/rowsSampled
	for step%2 == 0 || step%3 == 0 || step%5 == 0 {
		step++
	}
	for k := 0; k < len(rows); k += step {
		sample = append(sample, g.cells(rows[k]))
	}
	return sample
}

// usualWidth returns the commonest number of cells among the rows that have at least so many, or 0.
func usualWidth(rows [][]string, least int) (usual int) {
	counts := map[int]int{}
	for _, cells := range rows {
		if width := len(cells); width >= least {
			if counts[width]++; counts[width] >= counts[usual] {
				usual = width
			}
		}
	}
	return usual
}

func widestOf(rows [][]string) (widest int) {
	for _, cells := range rows {
		widest = max(widest, len(cells))
	}
	return widest
}

func cellAt(cells []string, column int) string {
	if column < len(cells) {
		return cells[column]
	}
	return ""
}

func count(cells []string, test func(cell string) bool) (n int) {
	for _, cell := range cells {
		if test(cell) {
			n++
		}
	}
	return n
}

func isFilled(cell string) bool { return cell != "" }

// A row of data has an input and a number to predict, or else at least two inputs and a label.
const (
	curveWidth = 2
	planeWidth = 3
)

// leastFilled returns how many cells a row of data fills. A title or a stray note makes no third column.
func leastFilled(sample [][]string) int {
	var narrow, wide int
	for _, cells := range sample {
		switch filled := count(cells, isFilled); {
		case count(cells, isNumber) == 0:
		case filled == curveWidth:
			narrow++
		case filled > curveWidth:
			wide++
		}
	}
	if narrow > 4*wide {
		return curveWidth
	}
	return planeWidth
}

// wholeRows returns a sample of those rows that fill enough cells to be data.
func (g *grid) wholeRows(rows []row) [][]string {
	return slices.DeleteFunc(g.spread(rows), func(cells []string) bool { return count(cells, isFilled) < g.least })
}
