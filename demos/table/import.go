package table

import (
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/frontend/i18n"
)

// Errors that one of the Choices can answer.
var (
	ErrTooMany        = i18n.New("tableFile.pointLimit", "most", demos.MaxPoints)
	ErrTooManyClasses = i18n.New("tableFile.classLimit", "most", demos.MaxClasses)
)

// Choices says what to make of a table's columns.
type Choices struct {
	Columns Columns
	// Kind is guessed if it is empty. Classes keeps the largest, if there are too many.
	Kind LabelKind
	// MarkIsClass says whether Label.Mark is a class. It is guessed if it is nil.
	MarkIsClass *bool
	MaySample   bool
}

// Import is a table as a scene.
type Import struct {
	Scene  json.RawMessage `json:"scene"`
	Report string          `json:"report"` // what was kept and what was not, in English
	// ReportMessages holds the sentences of Report, for a page to word.
	ReportMessages []*i18n.Message `json:"reportMessages,omitempty"`
	Label          Label           `json:"label"`
}

// importer narrows a table's rows down to those that become points.
type importer struct {
	*Table
	Choices
	label   Label
	rows    []row
	values  categories  // of the label
	classes []*category // nil for a quantity
	report  report
}

// Import makes a point of each row that has all its values. It describes the label even when it fails.
func (t *Table) Import(choices Choices) (Import, error) {
	im := &importer{Table: t, Choices: choices}
	for _, step := range []func() error{im.checkColumns, im.keepCompleteRows, im.readLabel, im.keepSample} {
		if err := step(); err != nil {
			return Import{Label: im.label}, err
		}
	}
	scene, err := im.scene()
	if err != nil {
		return Import{Label: im.label}, err
	}
	sentences := im.describe()
	return Import{Scene: scene, Report: inEnglish(sentences), ReportMessages: sentences, Label: im.label}, nil
}

var separatorNames = map[rune]*i18n.Message{
	',': i18n.New("tableFile.comma"), ';': i18n.New("tableFile.semicolon"), '\t': i18n.New("tableFile.tab"), ' ': i18n.New("tableFile.space"),
}

func (im *importer) checkColumns() error {
	columns := slices.Compact(slices.Sorted(slices.Values(im.Columns.used())))
	if len(columns) < len(im.Columns.used()) || columns[0] < 0 || slices.Max(columns) >= len(im.Names) {
		if im.Columns.isCurve() {
			return i18n.New("tableFile.repeatedCurveColumn")
		}
		return i18n.New("tableFile.repeatedColumn")
	}
	k := slices.IndexFunc(im.body, func(r row) bool { return im.width(r) > len(im.Names) })
	if k < 0 || im.Header == 0 || im.separator == noSeparator {
		return nil
	}
	separator := cmp.Or(separatorNames[im.separator], &i18n.Message{English: string(im.separator)})
	return i18n.New("tableFile.extraCells", "row", im.body[k].line, "cells", im.width(im.body[k]), "columns", len(im.Names), "separator", separator)
}

func (im *importer) keepCompleteRows() error {
	columns, profiles := im.Columns.used(), slices.Clone(im.profiles)
	profiles[im.Columns[2]].markAsValue = im.settleMark(profiles[im.Columns[2]])
	im.rows = make([]row, 0, len(im.body))
	for _, r := range im.body {
		isWhole := im.width(r) >= im.leastWidth
		for _, column := range columns {
			if cell := im.cell(r, column); profiles[column].lacks(cell) {
				isWhole = false
				im.report.noteMark(cell)
			}
		}
		if isWhole {
			im.rows = append(im.rows, r)
		} else {
			im.report.lacking, im.report.firstLacking = im.report.lacking+1, cmp.Or(im.report.firstLacking, r.line)
		}
	}
	if len(im.rows) == 0 {
		return i18n.New("tableFile.noCompleteRows")
	}
	return nil
}

// settleMark returns the mark, if any, that is to be one of the label's classes.
func (im *importer) settleMark(p profile) string {
	if p.isNumeric {
		return ""
	}
	im.label.Mark = p.markAsValue
	if k := slices.IndexFunc(im.body, func(r row) bool { return isMarkedMissing(im.cell(r, im.Columns[2])) }); k >= 0 {
		im.label.Mark = cmp.Or(p.markAsValue, im.cell(im.body[k], im.Columns[2]))
	}
	if im.label.MarkIsClass = *cmp.Or(im.MarkIsClass, new(p.markAsValue != "")); im.label.MarkIsClass {
		return im.label.Mark
	}
	return ""
}

func (im *importer) readLabel() error {
	column, label := im.Columns[2], &im.label
	p, name := im.profiles[column], shortened(im.Names[column])
	im.values = im.categorise(im.rows, column)
	label.Values, label.IsNumeric = len(im.values.inOrder()), p.isNumeric
	hasTooMany := im.values == nil || label.Values > demos.MaxClasses
	if label.Kind = Classes; p.isNumeric && hasTooMany {
		label.Kind = Quantity
	}
	label.IsInDoubt = im.Kind == "" && label.Values > demos.MaxClasses && (!p.isNumeric || p.isWhole() && p.isCategorical() && p.high-p.low < maxCategories)
	if im.Columns.isCurve() && p.isNumeric {
		label.Kind, label.IsInDoubt = Quantity, false
	}
	label.Kind = cmp.Or(im.Kind, label.Kind)

	switch {
	case im.Columns.isCurve() && label.Kind == Classes:
		label.IsInDoubt = false
		return i18n.New("tableFile.curveOfClasses", "column", name)
	case label.Values == 1 && !im.isOwnExport():
		return i18n.New("tableFile.constantLabel", "column", name, "value", i18n.Clip(im.cell(im.rows[0], column)))
	case label.Kind == Quantity:
		return nil
	case im.values == nil:
		return i18n.New("tableFile.tooManyValues", "column", name, "most", maxValuesCounted)
	case hasTooMany && im.Kind == "":
		rarest := slices.MinFunc(im.values.inOrder(), func(a, b *category) int { return cmp.Compare(a.rows, b.rows) })
		at := slices.IndexFunc(im.rows, func(r row) bool { return im.values[im.cell(r, column)] == rarest })
		return i18n.New("tableFile.tooManyClasses", "column", name, "count", label.Values, "cause", ErrTooManyClasses, "rarest", i18n.Clip(rarest.name), "row", im.rows[at].line)
	}
	im.classes = im.values.largest()
	before := len(im.rows)
	im.rows = slices.DeleteFunc(im.rows, func(r row) bool { return im.classOf(r) < 0 })
	im.report.ofOtherClasses = before - len(im.rows)
	return nil
}

// classOf returns −1 for a row of no class that is kept.
func (im *importer) classOf(r row) int {
	return slices.Index(im.classes, im.values[im.cell(r, im.Columns[2])])
}

// keepSample takes the same rows each time, and misses no class.
func (im *importer) keepSample() error {
	if im.report.whole = len(im.rows); len(im.rows) <= demos.MaxPoints {
		return nil
	} else if !im.MaySample {
		return i18n.New("tableFile.tooManyRows", "count", len(im.rows), "cause", ErrTooMany)
	}
	rows, seen := im.rows, map[int]bool{}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	for at := 0; len(seen) < len(im.classes); at++ {
		if class := im.classOf(rows[at]); !seen[class] {
			rows[len(seen)], rows[at] = rows[at], rows[len(seen)]
			seen[class] = true
		}
	}
	im.rows = rows[:demos.MaxPoints]
	slices.SortFunc(im.rows, func(a, b row) int { return cmp.Compare(a.line, b.line) })
	return nil
}
