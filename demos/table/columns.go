package table

import (
	"slices"
	"strconv"
	"strings"

	"github.com/chalknet/chalknet/frontend/i18n"
)

// Columns holds the places of the two inputs and the label, from 0. A curve's second input is NoColumn.
type Columns [3]int

// NoColumn stands for the second input of a curve.
const NoColumn = -1

// ColumnsAt returns the columns at the places of one or two inputs and a label.
func ColumnsAt(places ...int) Columns {
	if len(places) == curveWidth {
		return Columns{places[0], NoColumn, places[1]}
	}
	return Columns(places)
}

func (c Columns) isCurve() bool { return c[1] == NoColumn }

// used returns the places of the one or two inputs, and then of the label.
func (c Columns) used() []int {
	if c.isCurve() {
		return []int{c[0], c[2]}
	}
	return c[:]
}

// Find returns the columns that have those names, or those numbers from 1.
func (t *Table) Find(wanted []string) (columns Columns, _ error) {
	if len(wanted) != curveWidth && len(wanted) != planeWidth {
		return columns, i18n.New("tableFile.columnCount", "count", len(wanted))
	}
	for k, name := range wanted {
		isIt := func(each string) bool { return strings.EqualFold(each, strings.TrimSpace(name)) }
		number, _ := strconv.Atoi(strings.TrimSpace(name))
		switch at := slices.IndexFunc(t.Names, isIt); {
		case at >= 0 && slices.ContainsFunc(t.Names[at+1:], isIt):
			return columns, i18n.New("tableFile.ambiguousColumn", "name", i18n.Clip(name))
		case at >= 0:
			columns[k] = at
		case number >= 1 && number <= len(t.Names):
			columns[k] = number - 1
		default:
			return columns, i18n.New("tableFile.unknownColumn", "name", i18n.Clip(name), "choices", clipList(t.Names), "count", len(t.Names))
		}
	}
	return ColumnsAt(columns[:len(wanted)]...), nil
}
