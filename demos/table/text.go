package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"github.com/chalknet/chalknet/frontend/i18n"
)

const (
	// This much of a file is looked at to learn its format.
	bytesSampled = 256 << 10
	// A row takes some 40 bytes of memory for each of its cells, even the empty ones.
	longestRow = 256 << 10
)

func decodeText(data []byte) (string, error) {
	// The library looks at the first 1,024 bytes that it is given, and plain ASCII tells it nothing.
	encoding, _, _ := charset.DetermineEncoding(bytes.TrimLeftFunc(data, func(r rune) bool { return r < utf8.RuneSelf }), "")
	data, err := encoding.NewDecoder().Bytes(data)
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return "", i18n.New("tableFile.notText")
	}
	text := strings.ReplaceAll(string(data), "\ufeff", "")
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), nil
}

// splitter cuts text into rows, and hands each to take, which must not keep the list of cells.
type splitter struct {
	separator rune
	split     func(text string, take func(line int, cells []string) error) error
}

var separatorLine = regexp.MustCompile(`^"?sep=([^"\n\x80-\x{10FFFF}])"?[,;\t]*\n`)

func splitText(text string) (*grid, error) {
	var chosen splitter
	if hint := separatorLine.FindStringSubmatch(text); hint != nil {
		chosen, text = delimitedBy(rune(hint[1][0])), text[len(hint[0])-1:] // the line stays, empty, for the numbering
	} else {
		chosen = guessSplitter(text[:min(len(text), bytesSampled)])
	}
	g := &grid{separator: chosen.separator, rows: make([]row, 0, min(strings.Count(text, "\n")+1, maxRows))}
	g.text.Grow(len(text) + 1)
	return g, chosen.split(text, g.add)
}

// trial is how well a splitter cuts the start of a file.
type trial struct {
	splitter
	width         int
	rows, numbers int // the rows of the usual width, and the numbers in them
}

// candidate returns a splitter's trial, given how many cells a row has at least.
type candidate func(least int) trial

// on cuts the start of a text only once, and only if a trial is asked for.
func (s splitter) on(text string) candidate {
	rows := sync.OnceValue(func() [][]string { return s.firstRows(text) })
	return func(least int) trial { return s.try(rows(), least) }
}

func (s splitter) firstRows(text string) (rows [][]string) {
	// A fault only ends the trial. It is reported if this splitter is chosen.
	_ = s.split(text, func(_ int, cells []string) error {
		if rows = append(rows, slices.Clone(cells)); len(rows) == rowsSampled {
			return io.EOF
		}
		return nil
	})
	return rows
}

func (s splitter) try(rows [][]string, least int) trial {
	result := trial{splitter: s, width: usualWidth(rows, least)}
	for _, cells := range rows {
		if result.width > 0 && len(cells) == result.width {
			result.rows++
			result.numbers += count(cells, func(cell string) bool { return isNumber(cell) && !strings.HasSuffix(cell, ",") })
		}
	}
	return result
}

// guessSplitter cuts a file into just two columns only if that finds as many numbers as any wider cut, such as one at its decimal commas.
func guessSplitter(text string) splitter {
	all := candidates{commas: delimitedBy(',').on(text), words: spacedBy(wordCell).on(text), aligned: spacedBy(alignedCell).on(text)}
	for _, separator := range "\t;|" {
		all.others = append(all.others, delimitedBy(separator).on(text))
	}
	wide, narrow := all.best(planeWidth), all.best(curveWidth)
	if narrow.width == curveWidth && narrow.numbers > 0 && narrow.numbers >= wide.numbers {
		return narrow.splitter
	}
	return wide.splitter
}

type candidates struct {
	commas, words, aligned candidate
	others                 []candidate
}

// best takes commas and spaces last, since numbers and names may hold them. A row has at least so many cells.
func (c candidates) best(least int) trial {
	best := c.commas(least)
	for _, try := range c.others {
		if other := try(least); 2*other.rows > best.rows && (other.numbers > 0 || best.numbers == 0) {
			best = other
			break
		}
	}
	spaces := c.words(least)
	if aligned := c.aligned(least); aligned.rows > spaces.rows {
		spaces = aligned
	}
	// Tabs give way only where they leave rows uneven, as when some are doubled to line the columns up.
	isAsEven := spaces.rows > best.rows || spaces.rows == best.rows && best.separator == ','
	if isAsEven && spaces.numbers > best.numbers && (best.separator == ',' || best.separator == '\t') {
		return spaces
	}
	return best
}

func delimitedBy(separator rune) splitter {
	return splitter{separator, func(text string, take func(int, []string) error) error {
		if strings.Contains(text, `" `) { // the csv package takes a space after a closing mark for part of the cell
			text = regexp.MustCompile(`" +(`+regexp.QuoteMeta(string(separator))+`|\n|$)`).ReplaceAllString(text, `"$1`)
		}
		source := &io.LimitedReader{R: strings.NewReader(text)}
		reader := csv.NewReader(source)
		reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t' && separator != ' '
		reader.ReuseRecord, reader.LazyQuotes = true, true // the latter as in 12" cups
		for {
			source.N = longestRow
			cells, err := reader.Read()
			switch {
			case errors.Is(err, io.EOF) && source.N == 0: // it has read nothing but blank lines
				continue
			case errors.Is(err, io.EOF):
				return nil
			case err != nil:
				return i18n.New("tableFile.badSeparator", "separator", i18n.Clip(string(separator)))
			}
			if k := slices.IndexFunc(cells, func(cell string) bool { return holdsRows(cell, separator) }); k >= 0 {
				line, _ := reader.FieldPos(k)
				return i18n.New("tableFile.unclosedQuote", "row", line)
			}
			line, _ := reader.FieldPos(0)
			if source.N == 0 {
				return errLongRow(line)
			}
			if err := take(line, cells); err != nil {
				return err
			}
		}
	}}
}

// holdsRows reports whether a stray quotation mark has taken in the rows that follow, which must not vanish unnoticed.
func holdsRows(cell string, separator rune) bool {
	_, below, found := strings.Cut(cell, "\n")
	return found && strings.Count(below, string(separator)) >= 2 && strings.ContainsAny(below, "0123456789")
}

func errLongRow(line int) error {
	return i18n.New("tableFile.rowTooLong", "row", line, "kilobytes", longestRow>>10)
}

const quotedCell = `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`

var (
	wordCell    = regexp.MustCompile(quotedCell + `|\S+`)
	alignedCell = regexp.MustCompile(quotedCell + `|\S+(?: \S+)*`) // it may hold single spaces
)

// spacedBy reads what NumPy and R write. A # starts a comment, and those at the top may hold the header.
func spacedBy(cell *regexp.Regexp) splitter {
	return splitter{spaceSeparator, func(text string, take func(int, []string) error) error {
		atTop := true
		return eachLine(text, func(number int, line string) error {
			line, isComment := strings.CutPrefix(line, "#")
			if atTop = atTop && isComment; isComment && !atTop {
				return nil
			}
			return take(number, findCells(cell, line))
		})
	}}
}

// eachLine hands over the lines that are not blank, trimmed.
func eachLine(text string, take func(number int, line string) error) error {
	number := 0
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimSpace(line); len(line) > longestRow {
			return errLongRow(number)
		} else if line == "" {
			continue
		}
		if err := take(number, line); err != nil {
			return err
		}
	}
	return nil
}

var escapedQuotes = strings.NewReplacer(`\"`, `"`, `\'`, `'`, `\\`, `\`)

// findCells returns a line's cells without their quotation marks.
func findCells(cell *regexp.Regexp, line string) []string {
	cells := cell.FindAllString(line, maxColumns+1)
	for k, text := range cells {
		if last := len(text) - 1; last > 0 && (text[0] == '"' || text[0] == '\'') && text[last] == text[0] {
			cells[k] = escapedQuotes.Replace(text[1:last])
		}
	}
	return cells
}
