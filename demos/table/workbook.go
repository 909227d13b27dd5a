package table

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/chalknet/chalknet/frontend/i18n"
)

// readWorkbook reads the sheet that is asked for, or else the first that holds a table of numbers.
func readWorkbook(data []byte, layout Layout) (*Table, error) {
	if err := checkArchive(data); err != nil {
		return nil, err
	}
	// With equal limits, nothing is unpacked to a temporary file.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	if err != nil {
		return nil, errDamaged
	}
	defer book.Close()
	sheets := slices.DeleteFunc(book.GetSheetList(), func(name string) bool {
		isVisible, _ := book.GetSheetVisible(name)
		return !isVisible
	})
	tried := sheets
	if layout.Sheet != "" {
		at := slices.IndexFunc(sheets, func(name string) bool { return strings.EqualFold(name, layout.Sheet) })
		if at < 0 {
			return nil, i18n.New("tableFile.unknownSheet", "name", i18n.Clip(layout.Sheet), "choices", clipList(sheets))
		}
		tried = sheets[at : at+1]
	}

	var best *Table
	var firstErr error
	for _, name := range tried[:min(len(tried), maxSheetsTried)] {
		t, err := readSheet(book, name, layout.Header)
		if err != nil {
			firstErr = cmp.Or[error](firstErr, i18n.New("tableFile.inSheet", "name", i18n.Clip(name), "cause", err))
			continue
		}
		t.Sheets, t.Sheet = sheets, name
		if best == nil || t.dataScore() > best.dataScore() {
			best = t
		}
		if best.dataScore() == topDataScore {
			break
		}
	}
	if best == nil {
		return nil, cmp.Or[error](firstErr, i18n.New("tableFile.noVisibleSheet"))
	}
	return best, nil
}

const (
	maxSheetsTried = 20
	topDataScore   = 60
)

// dataScore is higher for a sheet of data than for one of notes or of totals. Of two that are as long, it prefers the one with two inputs.
func (t *Table) dataScore() int {
	if !slices.ContainsFunc(t.profiles, func(p profile) bool { return p.isNumeric }) {
		return 0
	}
	return min(2*len(t.body), topDataScore) - (planeWidth - t.least)
}

// A date, a time or a truth value is stored as a number, which would mean nothing to a reader.
var shownAsWords = regexp.MustCompile(`^(TRUE|FALSE)$|\d[-/:]\d|\d\.\d+\.\d|\d[年月]\d|` +
	`\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Mon|Tue|Wed|Thu|Fri|Sat|Sun)(r?uary|ch|il|e|y|ust|[a-z]*ber|[a-z]*day)?\b`)

// readSheet takes numbers as they are stored, since a format may round them or add a unit.
func readSheet(book *excelize.File, name string, header *int) (*Table, error) {
	stored, err1 := book.Rows(name)
	shown, err2 := book.Rows(name)
	if err1 != nil || err2 != nil {
		return nil, errDamaged
	}
	g, hasWords := &grid{separator: noSeparator}, false
	for line := 1; stored.Next(); line++ {
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		// Formatting is slow, so it goes on past the first rows only if they had need of it.
		if err == nil && (hasWords || len(g.rows) < rowsSampled) && shown.Next() {
			var texts []string
			texts, err = shown.Columns()
			for k, text := range texts[:min(len(texts), len(cells))] {
				if text != cells[k] && shownAsWords.MatchString(text) {
					cells[k], hasWords = text, true
				}
			}
		}
		if err != nil {
			return nil, errDamaged
		}
		if err := g.add(line, cells); err != nil {
			return nil, err
		}
	}
	if stored.Error() != nil {
		return nil, errDamaged
	}
	return newTable(g, header)
}
