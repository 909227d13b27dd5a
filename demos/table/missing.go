package table

import (
	"regexp"
	"slices"
	"strings"
)

// missingMarks are the ways that programs and people write "no value".
var missingMarks = map[string]bool{
	"na": true, "n/a": true, "<na>": true, "nan": true, "null": true, "?": true, ".": true, "..": true,
	"-": true, "--": true, "−": true, "–": true, "—": true, "#n/a": true, "#div/0!": true, "#value!": true, "#num!": true, "#ref!": true,
}

func isMarkedMissing(cell string) bool { return len(cell) <= 7 && missingMarks[strings.ToLower(cell)] }

func isMissing(cell string) bool { return cell == "" || isMarkedMissing(cell) }

var (
	elementSymbol = regexp.MustCompile(`^[A-Z][a-z]?$`)
	region        = regexp.MustCompile(`^(EU|EUR|AS|ASIA|AF|SA|OC|EMEA|APAC|LATAM)$`)
)

// markThatIsAValue returns the mark, if any, that belongs with a column's other values:
// - beside +, NA beside EU and AS, or Na beside K and Mg.
func markThatIsAValue(column []string) string {
	others := slices.DeleteFunc(slices.Clone(column), isMissing)
	var marks []string
	switch {
	case slices.Contains(others, "+"):
		marks = []string{"-", "−", "–"}
	case slices.ContainsFunc(others, region.MatchString):
		marks = []string{"NA"}
	case len(others) > 0 && count(others, elementSymbol.MatchString) == len(others):
		marks = []string{"Na"}
	}
	if at := slices.IndexFunc(column, func(cell string) bool { return slices.Contains(marks, cell) }); at >= 0 {
		return column[at]
	}
	return ""
}
