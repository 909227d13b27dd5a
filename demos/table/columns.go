package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Columns holds the places of the two inputs and the label, from 0.
type Columns [3]int

// Find returns the columns that have those names, or those numbers from 1.
func (t *Table) Find(wanted []string) (columns Columns, _ error) {
	if len(wanted) != len(columns) {
		return columns, fmt.Errorf("three columns are needed, two inputs and a label, not %d", len(wanted))
	}
	for k, name := range wanted {
		isIt := func(each string) bool { return strings.EqualFold(each, strings.TrimSpace(name)) }
		number, _ := strconv.Atoi(strings.TrimSpace(name))
		switch at := slices.IndexFunc(t.Names, isIt); {
		case at >= 0 && slices.ContainsFunc(t.Names[at+1:], isIt):
			return columns, fmt.Errorf("two columns are called %.40q: give its number instead", name)
		case at >= 0:
			columns[k] = at
		case number >= 1 && number <= len(t.Names):
			columns[k] = number - 1
		default:
			return columns, fmt.Errorf("no column is called %.40q: choose from %.400s, or 1 to %d", name, strings.Join(t.Names, ", "), len(t.Names))
		}
	}
	return columns, nil
}
