package table

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/chalknet/chalknet/frontend/i18n"
)

// numeral is a cell that holds a number.
type numeral struct {
	value float64 // with its one mark taken as the decimal one, if that is in doubt
	// mark is the decimal mark that the cell shows, or 0. With doubtful, as in 1,234,
	// it may as well separate thousands.
	mark     byte
	doubtful bool
}

var (
	decorations = strings.NewReplacer("−", "-", "\u00a0", " ", "\u202f", " ", "'", " ", "’", " ", "%", "", "$", "", "€", "", "£", "")
	grouped     = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}((,\d{3})+(\.\d*)?|(\.\d{3})+(,\d*)?|( \d{3})+([.,]\d*)?)$`)
)

func isNumber(cell string) bool {
	_, ok := readNumeral(cell)
	return ok
}

func readNumeral(cell string) (numeral, bool) {
	if n, ok := readUngrouped(cell); ok || !strings.ContainsAny(cell, "0123456789") {
		return n, ok
	}
	cell = strings.TrimSpace(decorations.Replace(cell))
	if n, ok := readUngrouped(cell); ok || !grouped.MatchString(cell) {
		return n, ok
	}
	group := cell[strings.IndexAny(cell, ",. ")]
	n, ok := readUngrouped(strings.ReplaceAll(cell, string(group), ""))
	n.doubtful = false
	if group != ' ' {
		n.mark = otherMark(group)
	}
	return n, ok
}

func otherMark(mark byte) byte { return ',' + '.' - mark }

func readUngrouped(cell string) (n numeral, ok bool) {
	// ParseFloat alone would also take inf and hexadecimal.
	if strings.ContainsFunc(cell, func(r rune) bool { return (r < '+' || r > '9') && r != 'e' && r != 'E' }) {
		return n, false
	}
	if at := max(strings.IndexByte(cell, '.'), strings.IndexByte(cell, ',')); at >= 0 {
		whole := strings.TrimLeft(cell[:at], "+-")
		n.mark = cell[at]
		n.doubtful = len(cell)-at == 4 && !strings.ContainsAny(cell, "eE") && len(whole) >= 1 && len(whole) <= 3 && whole[0] != '0'
	}
	value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	n.value = value
	return n, err == nil && math.Abs(value) < 1e300
}

// numbers reads a column of the rows, none of which lacks its value.
func (t *Table) numbers(rows []row, column int) ([]float64, error) {
	numerals, marks, hasWhole := make([]numeral, len(rows)), map[byte]bool{}, false
	for k, r := range rows {
		n, ok := readNumeral(t.cell(r, column))
		if !ok {
			return nil, i18n.New("tableFile.notANumber", "row", r.line, "value", i18n.Clip(t.cell(r, column)), "column", shortened(t.Names[column]))
		}
		if numerals[k], hasWhole = n, hasWhole || n.mark == 0; !n.doubtful && n.mark != 0 {
			marks[n.mark] = true
		}
	}
	if len(marks) == 0 {
		marks = t.marksElsewhere()
	}
	values := make([]float64, len(rows))
	for k, n := range numerals {
		values[k] = n.value
		switch {
		case !n.doubtful || len(marks) == 1 && marks[n.mark] || n.mark == '.' && t.separator == noSeparator:
		case len(marks) == 1 && (n.mark == ',' || t.separator == ';' || hasWhole):
			values[k] = math.Round(1000 * n.value)
		case n.mark == '.' && (t.separator != ';' || !hasWhole), n.mark == ',' && t.separator == ';' && len(marks) == 0:
		default:
			cell := t.cell(rows[k], column)
			return nil, i18n.New("tableFile.ambiguousNumber", "row", rows[k].line, "value", i18n.Clip(cell), "column", shortened(t.Names[column]), "small", n.value, "large", math.Round(1000*n.value))
		}
	}
	return values, nil
}

// marksElsewhere returns the decimal marks that any column shows beyond doubt.
func (t *Table) marksElsewhere() map[byte]bool {
	marks := map[byte]bool{}
	for _, r := range t.body[:min(len(t.body), rowsSampled)] {
		for _, cell := range t.cells(r) {
			if n, ok := readNumeral(cell); ok && !n.doubtful && n.mark != 0 {
				marks[n.mark] = true
			}
		}
	}
	return marks
}
