package table

import (
	"slices"
	"strconv"
	"strings"

	"github.com/chalknet/chalknet/frontend/i18n"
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

// describe returns the sentences of the report.
func (im *importer) describe() []*i18n.Message {
	r, sentences := im.report, []*i18n.Message{im.describePoints()}
	if r.ofOtherClasses > 0 {
		sentences = append(sentences, i18n.New("tableFile.largestClasses",
			"classes", im.label.Values, "names", quoteEach(im.classNamesOf(im.classes, im.Columns[2])), "rows", r.ofOtherClasses))
	}
	if held := len(slices.DeleteFunc(slices.Clone(im.rows), func(r row) bool { return !im.isHeldOut(r) })); held > 0 {
		sentences = append(sentences, i18n.New("tableFile.heldOut", "count", held))
	}
	if r.lacking > 0 {
		sentences = append(sentences, i18n.New("tableFile.incompleteRows", "count", r.lacking, "row", r.firstLacking))
	}
	if len(r.marks) > 0 {
		sentences = append(sentences, i18n.New("tableFile.missingMarks", "marks", quoteEach(r.marks)))
	}
	return append(sentences, im.skipped...)
}

func (im *importer) describePoints() *i18n.Message {
	count, rows, label := len(im.rows), im.report.whole, shortened(im.Names[im.Columns[2]])
	switch isSample := count < rows; {
	case im.classes == nil && isSample:
		return i18n.New("tableFile.sampleOfQuantity", "count", count, "column", label, "rows", rows)
	case im.classes == nil:
		return i18n.New("tableFile.pointsOfQuantity", "count", count, "column", label)
	case len(im.classes) == 1 && isSample:
		return i18n.New("tableFile.sampleInOneClass", "count", count, "rows", rows)
	case len(im.classes) == 1:
		return i18n.New("tableFile.pointsInOneClass", "count", count)
	case isSample:
		return i18n.New("tableFile.sampleInClasses", "count", count, "classes", len(im.classes), "rows", rows)
	default:
		return i18n.New("tableFile.pointsInClasses", "count", count, "classes", len(im.classes))
	}
}

func inEnglish(sentences []*i18n.Message) string {
	english := make([]string, len(sentences))
	for k, sentence := range sentences {
		english[k] = sentence.English
	}
	return strings.Join(english, " ")
}

func quoteEach(words []string) []string {
	quoted := make([]string, len(words))
	for k, word := range words {
		quoted[k] = strconv.Quote(word)
	}
	return quoted
}

// clipList shortens a file's names to what a sentence can hold.
func clipList(names []string) (clipped []string) {
	const maxListed = 30
	for _, name := range names[:min(len(names), maxListed)] {
		clipped = append(clipped, i18n.Clip(name))
	}
	return clipped
}
