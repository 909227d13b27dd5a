package table

import (
	"cmp"
	"slices"
)

// Row is one of a file's first rows, with a cell for each column.
type Row struct {
	Number int      `json:"number"` // in the file, from 1
	Cells  []string `json:"cells"`
	IsData bool     `json:"data,omitempty"`
}

// So many rows are shown above the data, in case one of them is the true header.
const rowsAbove = 5

// Top returns the first rows of data, after the header and whatever else lies just above them.
func (t *Table) Top(dataRows int) (top []Row) {
	first, _ := slices.BinarySearchFunc(t.rows, t.body[0], func(a, b row) int { return cmp.Compare(a.line, b.line) })
	above := t.rows[max(first-rowsAbove, 0):first]
	for k, r := range slices.Concat(above, t.body[:min(dataRows, len(t.body))]) {
		cells, shown := t.cells(r), make([]string, len(t.Names))
		for column := range shown {
			shown[column] = shortened(tidied(cellAt(cells, column)))
		}
		top = append(top, Row{Number: int(r.line), Cells: shown, IsData: k >= len(above)})
	}
	return top
}
