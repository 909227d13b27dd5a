// Package spreadsheet writes CSV that Excel and its kin open as it was meant.
package spreadsheet

import (
	"encoding/csv"
	"io"
	"strings"
)

// NewWriter begins a file. Without a byte order mark, Excel takes UTF-8 for a local code page.
func NewWriter(w io.Writer) (*csv.Writer, error) {
	_, err := io.WriteString(w, "\ufeff")
	return csv.NewWriter(w), err
}

// Text keeps a spreadsheet from running a cell as a formula.
func Text(cell string) string {
	if strings.IndexAny(strings.TrimLeft(cell, " \n"), "=+-@\t\r") == 0 {
		return "'" + cell
	}
	return cell
}
