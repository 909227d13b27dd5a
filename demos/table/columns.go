package table

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/chalknet/chalknet/demos"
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

// profile is what the first rows show of a column.
type profile struct {
	column, distinct, filled int
	numeric, counts          bool // the latter if it just numbers the rows
}

var labelNames = []string{"label", "class", "target", "y", "species", "category", "outcome"}

// Guess picks a label that looks like classes, and the first two columns of measurements.
func (t *Table) Guess() Columns {
	profiles := make([]profile, len(t.Names))
	for column := range profiles {
		profiles[column] = t.profile(column)
	}
	score := func(tests ...bool) (total int) { // earlier tests count for more
		for _, passed := range tests {
			if total *= 2; passed {
				total++
			}
		}
		return total
	}
	asLabel := func(p profile) int {
		isClasses := p.distinct >= 2 && p.distinct <= min(demos.MaxClasses, p.filled-1)
		isNamed := slices.Contains(labelNames, strings.ToLower(t.Names[p.column]))
		isLast := p.column == len(profiles)-1
		// With just three columns, one of words can only be the label.
		return score(len(profiles) == 3 && !p.numeric, isClasses && isNamed, isClasses && isLast, isClasses && !p.numeric, isClasses, p.numeric, isLast)
	}
	label := slices.MaxFunc(profiles, func(a, b profile) int { return cmp.Compare(asLabel(a), asLabel(b)) }).column
	inputs := slices.Delete(profiles, label, label+1)
	asInput := func(p profile) int { return score(p.numeric, !p.counts, p.distinct > demos.MaxClasses) }
	slices.SortStableFunc(inputs, func(a, b profile) int { return cmp.Compare(asInput(b), asInput(a)) })
	return Columns{min(inputs[0].column, inputs[1].column), max(inputs[0].column, inputs[1].column), label}
}

func (t *Table) profile(column int) profile {
	seen, numbers, filled, steps, last := map[string]bool{}, 0, 0, 0, 0.0
	for _, r := range evenRows(t.rows) {
		if cell := r.cell(column); !isMissing(cell) {
			n, ok := readNumeral(cell)
			if ok {
				numbers++
			}
			if ok && n.mark == 0 && filled > 0 && n.value > last {
				steps++
			}
			seen[classKey(cell)], filled, last = true, filled+1, n.value
		}
	}
	return profile{column: column, distinct: len(seen), filled: filled, numeric: 2*numbers > filled, counts: filled > 4 && steps >= filled-1}
}

// evenRows samples the whole table, which is often sorted by its label.
func evenRows(rows []row) (sample []row) {
	for k := 0; k < len(rows); k += 1 + len(rows)/rowsSampled {
		sample = append(sample, rows[k])
	}
	return sample
}
