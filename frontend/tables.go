package frontend

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

// The client lists its views in one table and its actions in another. A page is bundled with
// only its own rows, so that a student never downloads the console.
const (
	viewsFile   = "src/pages/views.js"
	actionsFile = "src/pages/actions.js"
	laterFile   = "src/pages/later.js"
)

var (
	// tableRow matches an element of a top-level array, on one line or several, as Biome lays it out.
	tableRow   = regexp.MustCompile(`(?ms)^  \{(?:[^\n]*|$.*?^  )\},\n`)
	rowPages   = regexp.MustCompile(`pages: \[[^\]]*\],?`)
	rowNotOn   = regexp.MustCompile(`notOn: \[[^\]]*\],?`)
	viewImport = regexp.MustCompile(`\(\) => import\("([^"]+)\.js"\)`)
)

// generatedFiles returns a page's own versions of the two tables, and the files that follow from its views.
func (p page) generatedFiles() (map[string]string, error) {
	actions, err := sources.ReadFile(actionsFile)
	if err != nil {
		return nil, err
	}
	views, err := sources.ReadFile(viewsFile)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(checkTable(actionsFile, string(actions)), checkTable(viewsFile, string(views))); err != nil {
		return nil, err
	}
	var imports, laterExports, styles strings.Builder
	count := 0
	table := p.ownRows(string(views), func(row string) string {
		if !p.defersViews {
			row = strings.Replace(row, "later: true,", "", 1)
		}
		match := viewImport.FindStringSubmatch(row)
		if match == nil {
			return row
		}
		count++
		name, script, isLater := fmt.Sprintf("$view%d", count), match[1], strings.Contains(row, "later: true,")
		if _, err := fs.Stat(sources, path.Join(path.Dir(viewsFile), script+".css")); err == nil {
			mark := ""
			if isLater {
				mark = " /* later */"
			}
			fmt.Fprintf(&styles, "@import %q;%s\n", script+".css", mark)
		}
		// Left as they are, the table's imports would cost a request each.
		if isLater {
			fmt.Fprintf(&laterExports, "export { mount as %s } from %q;\n", name, script+".js")
			return strings.Replace(row, match[0], `() => import("./later.js").then((later) => later.styled.then(() => ({ mount: later.`+name+" })))", 1)
		}
		fmt.Fprintf(&imports, "import { mount as %s } from %q;\n", name, script+".js")
		return strings.Replace(row, match[0], "async () => ({ mount: "+name+" })", 1)
	})
	return map[string]string{
		actionsFile:           p.ownRows(string(actions), func(row string) string { return row }),
		viewsFile:             imports.String() + table,
		laterFile:             laterExports.String(),
		"src/pages/views.css": styles.String(),
	}, nil
}

// checkTable refuses a table with a row that the patterns would miss, and so give to no page or to all.
func checkTable(name, table string) error {
	rows := tableRow.FindAllString(table, -1)
	if k := slices.IndexFunc(rows, func(row string) bool { return len(rowPages.FindAllString(row, -1)) != 1 }); k >= 0 {
		return fmt.Errorf("%s: this row must list its pages once, as a literal array:\n%s", name, rows[k])
	}
	if rest := tableRow.ReplaceAllString(table, ""); rowPages.MatchString(rest) {
		return fmt.Errorf("%s: the row with %s must end its line with a comma, and no comment", name, rowPages.FindString(rest))
	}
	return nil
}

// ownRows removes other pages' rows from a table's source, and rewrites the rest.
func (p page) ownRows(table string, rewrite func(row string) string) string {
	return tableRow.ReplaceAllStringFunc(table, func(row string) string {
		lists := func(list *regexp.Regexp, name string) bool {
			return strings.Contains(list.FindString(row), `"`+name+`"`)
		}
		isInherited := lists(rowPages, p.like) && !lists(rowNotOn, p.name)
		if !lists(rowPages, p.name) && !isInherited {
			return ""
		}
		// A script has no use for either list, and the student's page has no bytes to spare.
		return rewrite(rowNotOn.ReplaceAllString(rowPages.ReplaceAllString(row, ""), ""))
	})
}
