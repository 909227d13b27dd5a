package table

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/chalknet/chalknet/demos"
)

// LabelKind says what a network is to make of the label.
type LabelKind string

// The kinds of label.
const (
	Classes  LabelKind = "classes"
	Quantity LabelKind = "quantity"
)

// Label describes the label's column, so that a teacher can overrule how it is read.
type Label struct {
	Kind      LabelKind `json:"kind"`
	Values    int       `json:"values"` // how many different ones it has, or 0 for too many to count
	IsNumeric bool      `json:"numeric"`
	// IsInDoubt says that the kind was guessed for more classes than a network has, or for numbers that may be such classes.
	IsInDoubt bool `json:"inDoubt,omitempty"`
	// Mark is one in the column that could be a class or a missing value.
	Mark        string `json:"mark,omitempty"`
	MarkIsClass bool   `json:"markIsClass,omitempty"`
}

const maxValuesCounted = 1000

// category is one of the values of a column, in all its spellings.
type category struct {
	key, name string
	rows      int
}

// categories maps each spelling to its value.
type categories map[string]*category

// categorise returns nil if a column has too many values to count.
func (t *Table) categorise(rows []row, column int) categories {
	bySpelling, byKey := categories{}, categories{}
	for _, r := range rows {
		cell := t.cell(r, column)
		if bySpelling[cell] == nil {
			if len(bySpelling) == maxValuesCounted {
				return nil
			}
			key := classKey(withoutFormulaGuard(cell))
			byKey[key] = cmp.Or(byKey[key], &category{key: key, name: shortened(withoutFormulaGuard(tidied(cell)))})
			bySpelling[cell] = byKey[key]
		}
		bySpelling[cell].rows++
	}
	return bySpelling
}

func (c categories) inOrder() []*category {
	return slices.Compact(slices.SortedFunc(maps.Values(c), compareCategories))
}

// largest returns as many as a network can tell apart, in order.
func (c categories) largest() []*category {
	all := c.inOrder()
	slices.SortStableFunc(all, func(a, b *category) int { return cmp.Compare(b.rows, a.rows) })
	return slices.SortedFunc(slices.Values(all[:min(len(all), demos.MaxClasses)]), compareCategories)
}

// compareCategories orders numbers by size, minus before plus, our own colours as themselves, and other words by the alphabet.
func compareCategories(a, b *category) int {
	place := func(key string) float64 {
		if n, ok := readNumeral(key); ok {
			return n.value
		} else if key == "+" {
			return 1
		}
		return float64(slices.IndexFunc(demos.ClassColours(demos.MaxClasses), func(colour string) bool { return strings.EqualFold(colour, key) }))
	}
	return cmp.Or(cmp.Compare(place(a.key), place(b.key)), strings.Compare(a.key, b.key))
}

// classNamesOf prefers the names that the file gives to its numbered classes.
func (t *Table) classNamesOf(classes []*category, column int) (names []string) {
	for _, class := range classes {
		if k, err := strconv.Atoi(class.key); err == nil && column == len(t.Names)-1 && k >= 0 && k < len(t.classNames) {
			names = append(names, shortened(t.classNames[k]))
		} else {
			names = append(names, class.name)
		}
	}
	return names
}

// The console's export puts an apostrophe before text that a spreadsheet would run as a formula.
var formulaGuard = regexp.MustCompile(`^'([-=+@])`)

func withoutFormulaGuard(text string) string { return formulaGuard.ReplaceAllString(text, "$1") }

// tidied writes NumPy's 2.149999999999999911e+00 as 2.15.
func tidied(cell string) string {
	if n, ok := readNumeral(cell); ok && n.mark == '.' && len(cell) > 15 {
		return strconv.FormatFloat(n.value, 'g', 15, 64)
	}
	return cell
}

func shortened(text string) string {
	if letters := []rune(fmt.Sprintf("%.*s", demos.MaxName+1, text)); len(letters) > demos.MaxName {
		return string(letters[:demos.MaxName-1]) + "…"
	}
	return text
}
