package table

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/chalknet/chalknet/frontend/i18n"
)

var (
	arffStart = regexp.MustCompile(`(?i)^(\s*%.*\n)*\s*@relation\s`)
	arffCell  = regexp.MustCompile(quotedCell + `|[^\s,{}]+`)
)

// readARFF reads Weka's format. The names of its attributes stand as a header, on the line of @data.
func readARFF(text string, layout Layout) (*Table, error) {
	var names []string
	g, dataLine := &grid{separator: spaceSeparator}, 0
	err := eachLine(text, func(number int, line string) error {
		switch cells := findCells(arffCell, line); {
		case line[0] == '%' || len(cells) == 0:
		case dataLine > 0 && line[0] == '{':
			return i18n.New("tableFile.sparseWeka", "row", number)
		case dataLine > 0:
			return g.add(number, cells)
		case strings.EqualFold(cells[0], "@attribute") && len(names) <= maxColumns:
			names = append(names, cellAt(cells, 1))
		case strings.EqualFold(cells[0], "@data"):
			dataLine = number
			return g.add(number, names)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if dataLine == 0 || len(names) == 0 {
		return nil, i18n.New("tableFile.incompleteWeka")
	}
	return newTable(g, cmp.Or(layout.Header, &dataLine))
}
