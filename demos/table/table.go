// Package table turns a CSV or TSV file, as people really save it, into a scene.
package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// The limits of a table.
const (
	MaxBytes    = 10 << 20
	mostColumns = 1000
)

// This many rows are looked at to learn a table's layout.
const rowsSampled = 1000

// Table is a file cut into cells.
type Table struct {
	Names     []string // from the header, or else "Column 1" and so on
	rows      []row
	separator rune
}

type row struct {
	line  int
	cells []string // trimmed, and with no empty ones at the end
}

func (r row) cell(column int) string {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return ""
}

func (r row) count(test func(cell string) bool) (n int) {
	for _, cell := range r.cells {
		if test(cell) {
			n++
		}
	}
	return n
}

var separatorLine = regexp.MustCompile(`^"?sep=([^"\n\x80-\x{10FFFF}])"?[,;\t]*\n`)

// Read finds a file's header and rows.
func Read(file io.Reader) (*Table, error) {
	text, err := readText(file)
	if err != nil {
		return nil, err
	}
	t := &Table{}
	if hint := separatorLine.FindStringSubmatch(text); hint != nil {
		t.separator, text = rune(hint[1][0]), text[len(hint[0])-1:] // the line stays, empty, for the numbering
	} else {
		t.separator = separatorOf(text)
	}
	if t.rows, err = split(text, t.separator, -1); err != nil {
		return nil, err
	}
	return t, t.findHeader()
}

func readText(file io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	switch {
	case err != nil:
		return "", err
	case bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return "", errors.New("it is a workbook, and not a text table: save the sheet as CSV, or copy its cells and paste them")
	case len(data) > MaxBytes:
		return "", fmt.Errorf("a table may be at most %d MB", MaxBytes>>20)
	}
	// The library looks at the first 1,024 bytes that it is given, and plain ASCII tells it nothing.
	encoding, _, _ := charset.DetermineEncoding(bytes.TrimLeftFunc(data, func(r rune) bool { return r < utf8.RuneSelf }), "")
	if data, err = encoding.NewDecoder().Bytes(data); err != nil || bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("it is not text: save it as CSV in UTF-8")
	}
	return strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n").Replace(string(data)), nil
}

// separatorOf prefers any other to the comma, which numbers and names may hold.
func separatorOf(text string) rune {
	for _, separator := range "\t;|" {
		rows, _ := split(text[:min(len(text), 256<<10)], separator, rowsSampled)
		cut := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return len(r.cells) < 2 })
		if 2*len(cut) > len(rows) {
			return separator
		}
	}
	return ','
}

// split returns so many rows that are not blank, or with -1 all of them.
func split(text string, separator rune, most int) ([]row, error) {
	if strings.Contains(text, `" `) { // the csv package takes a space after a closing mark for part of the cell
		text = regexp.MustCompile(`" +(`+regexp.QuoteMeta(string(separator))+`|\n|$)`).ReplaceAllString(text, `"$1`)
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t' && separator != ' '
	reader.LazyQuotes = true                                              // as in 12" cups
	rows := make([]row, 0, min(strings.Count(text, "\n"), len(text)/6)+1) // a whole row takes six bytes
	for len(rows) != most {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("its cells cannot be separated by %q", separator)
		}
		for k, cell := range cells {
			// A stray mark takes in the rows that follow, which must not vanish unnoticed.
			if _, below, found := strings.Cut(cell, "\n"); found && strings.Count(below, string(separator)) >= 2 && strings.ContainsAny(below, "0123456789") {
				line, _ := reader.FieldPos(k)
				return rows, fmt.Errorf("row %d has a quotation mark that is never closed", line)
			}
			cells[k] = strings.TrimSpace(cell)
		}
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		if line, _ := reader.FieldPos(0); len(cells) > mostColumns {
			return rows, fmt.Errorf("row %d has more than %d columns", line, mostColumns)
		} else if len(cells) > 0 {
			rows = append(rows, row{line, cells})
		}
	}
	return rows, nil
}

// findHeader drops any title above the table, and takes the names from the header if there is one.
func (t *Table) findHeader() error {
	isFilled := func(cell string) bool { return cell != "" }
	first := slices.IndexFunc(t.rows, func(r row) bool { return r.count(isNumber) >= 2 && r.count(isFilled) >= 3 })
	if first < 0 {
		return errors.New("no row has two numbers and a label, in cells separated by commas, semicolons or tabs")
	}
	width := 0
	for _, r := range t.rows[first:min(first+rowsSampled, len(t.rows))] {
		width = max(width, len(r.cells))
	}
	// Rows just above the first whole one may be data with values missing.
	isData := func(r row) bool { return r.count(isFilled) >= 2 && r.count(isNumber)+r.count(isMarkedMissing) > 0 }
	start := first
	for start > 0 && isData(t.rows[start-1]) && len(t.rows[start-1].cells) >= 3 {
		start--
	}
	at := -1
	for k, r := range t.rows[:first] {
		if r.count(isFilled) >= 3 && !isData(r) && (at < 0 || r.count(isFilled) > t.rows[at].count(isFilled)) {
			at, start = k, k+1
		}
	}
	var header row
	if at >= 0 {
		header = t.rows[at]
	}
	t.rows = slices.DeleteFunc(t.rows[start:], func(r row) bool { return slices.Equal(r.cells, header.cells) })
	if at >= 0 {
		if k := slices.IndexFunc(t.rows, func(r row) bool { return len(r.cells) > len(header.cells) }); k >= 0 {
			return fmt.Errorf("row %d has %d cells, but the header has %d: a cell that holds %q needs quotation marks, and every column needs a name",
				t.rows[k].line, len(t.rows[k].cells), len(header.cells), t.separator)
		}
		width = len(header.cells)
	}
	for column := range width {
		name := strings.Join(strings.Fields(header.cell(column)), " ")
		if name == "" {
			name = "Column " + strconv.Itoa(column+1)
		}
		t.Names = append(t.Names, name)
	}
	return nil
}

// Preview returns the first rows.
func (t *Table) Preview(count int) [][]string {
	var rows [][]string
	for _, r := range t.rows[:min(count, len(t.rows))] {
		cells := make([]string, len(t.Names))
		for column := range cells {
			cells[column] = shortened(r.cell(column))
		}
		rows = append(rows, cells)
	}
	return rows
}
