package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// report counts what an import has left out.
type report struct {
	whole          int // rows, before any sampling
	lacking        int
	firstLacking   int32
	marks          []string // that were taken for missing values
	ofOtherClasses int
}

func (r *report) noteMark(cell string) {
	if cell != "" && !slices.ContainsFunc(r.marks, func(mark string) bool { return strings.EqualFold(mark, cell) }) {
		r.marks = append(r.marks, cell)
	}
}

func (im *importer) describe() string {
	r, name := im.report, shortened(im.Names[im.Columns[2]])
	points := fmt.Sprintf("%d points", len(im.rows))
	if len(im.rows) == 1 {
		points = "1 point"
	}
	first := fmt.Sprintf("%s in %d classes", points, len(im.classes))
	if im.classes == nil {
		first = fmt.Sprintf("%s, with %s as a number to predict", points, name)
	} else if len(im.classes) == 1 {
		first = points + " in 1 class"
	}
	if len(im.rows) < r.whole {
		first += fmt.Sprintf(": a random sample of %d rows", r.whole)
	}
	sentences := []string{first + "."}
	if r.ofOtherClasses > 0 {
		sentences = append(sentences, fmt.Sprintf("They are the largest of %d classes: %s. The others, with %d of the rows, are left out.",
			im.label.Values, quotedList(im.classNamesOf(im.classes, im.Columns[2])), r.ofOtherClasses))
	}
	if held := len(slices.DeleteFunc(slices.Clone(im.rows), func(r row) bool { return !im.isHeldOut(r) })); held > 0 {
		sentences = append(sentences, fmt.Sprintf("%d of them are held out.", held))
	}
	if r.lacking == 1 {
		sentences = append(sentences, fmt.Sprintf("1 row lacks a value and is left out: row %d.", r.firstLacking))
	} else if r.lacking > 1 {
		sentences = append(sentences, fmt.Sprintf("%d rows lack a value and are left out, the first being row %d.", r.lacking, r.firstLacking))
	}
	if len(r.marks) > 0 {
		sentences = append(sentences, fmt.Sprintf("Read as missing: %s.", quotedList(r.marks)))
	}
	return strings.Join(append(sentences, im.skipped...), " ")
}

func quotedList(words []string) string {
	quoted := make([]string, len(words))
	for k, word := range words {
		quoted[k] = strconv.Quote(word)
	}
	return strings.Join(quoted, ", ")
}
