package table

import (
	"slices"
	"strconv"
	"strings"

	"github.com/chalknet/chalknet/frontend/i18n"
)

// Columns holds the places of the two inputs and the label, from 0.
type Columns [3]int

// Find returns the columns that have those names, or those numbers from 1.
func (t *Table) Find(wanted []string) (columns Columns, _ error) {
	if len(wanted) != len(columns) {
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
	return columns, nil
}
