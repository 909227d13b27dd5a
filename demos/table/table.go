// Package table turns a text table or a workbook, as people really save it, into a scene.
package table

import (
	"bytes"
	"io"

	"github.com/chalknet/chalknet/frontend/i18n"
)

// MaxBytes is the size of the largest file.
const MaxBytes = 10 << 20

// This many rows are looked at to learn a table's layout.
const rowsSampled = 1000

// Layout overrules guesses about where a file keeps its table. A zero field is guessed.
type Layout struct {
	Sheet  string // of a workbook
	Header *int   // the number of the header's row, or 0 for none
}

// Table is a file's rows, under the names of their columns.
type Table struct {
	Names  []string // from the header, or else "Column 1" and so on
	Header int      // the number of the header's row, or 0 for none
	Sheets []string // of a workbook
	Sheet  string

	*grid
	body       []row           // the rows that hold data
	skipped    []*i18n.Message // a sentence on each row that was left out of the body
	classNames []string        // of the last column's values from 0, where the file gives them
	profiles   []profile
	// leastWidth reaches the last column of numbers, where spaces separate. An empty cell
	// leaves no trace there, so in a shorter row any number may have shifted.
	leastWidth int
}

// Read finds a file's header and rows.
func Read(file io.Reader, layout Layout) (*Table, error) {
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > MaxBytes:
		return nil, i18n.New("tableFile.overLimit", "megabytes", MaxBytes>>20)
	case bytes.HasPrefix(data, []byte(zipStart)):
		return readWorkbook(data, layout)
	case bytes.HasPrefix(data, []byte(oldOfficeStart)):
		return nil, errOldWorkbook
	case layout.Sheet != "":
		return nil, i18n.New("tableFile.notAWorkbook", "name", i18n.Clip(layout.Sheet))
	}
	text, err := decodeText(data)
	if err != nil {
		return nil, err
	}
	if arffStart.MatchString(text[:min(len(text), bytesSampled)]) {
		return readARFF(text, layout)
	}
	cells, err := splitText(text)
	if err != nil {
		return nil, err
	}
	return newTable(cells, layout.Header)
}
