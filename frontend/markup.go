package frontend

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html/template"
	"regexp"
	"strings"
)

const protocolFile = "src/model/protocol.js"

// parsePage returns a page's template, which may use any that the layouts, the features and ui define.
func (c catalogue) parsePage(name string) (*template.Template, error) {
	page := template.New("document.html")
	return page.Funcs(template.FuncMap{
		"language": func() string { return c.language },
		"t":        c.text,
		"tWith":    c.textWith,
		"limit":    limit,
		// include renders a template, so that it can fill a placeholder.
		"include": func(name string) (template.HTML, error) {
			var markup strings.Builder
			err := page.ExecuteTemplate(&markup, name, nil)
			return template.HTML(markup.String()), err
		},
	}).ParseFS(sources, "src/ui/*.html", "src/features/*/*.html", "src/pages/layouts/*.html", "src/pages/"+name+".html")
}

func (c catalogue) render(name string, values map[string]any) ([]byte, error) {
	layout, err := c.parsePage(name)
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = layout.Execute(&html, values)
	return html.Bytes(), err
}

// laterMarkup returns a statement that adds a page's template "later", if it has one, to its element marked data-later.
// It is for markup that only the later views use. Actions find their buttons earlier, so it can hold none of theirs.
func (c catalogue) laterMarkup(name string) (string, error) {
	layout, err := c.parsePage(name)
	if err != nil || layout.Lookup("later") == nil {
		return "", err
	}
	var markup strings.Builder
	err = layout.ExecuteTemplate(&markup, "later", nil)
	literal, _ := json.Marshal(markup.String()) // a string always encodes
	return fmt.Sprintf("document.querySelector(\"[data-later]\").insertAdjacentHTML(\"beforeend\", %s);\n", literal), err
}

// limit returns one of the protocol's limits, so that a field takes what the server takes.
func limit(name string) (string, error) {
	protocol, err := sources.ReadFile(protocolFile)
	if err != nil {
		return "", err
	}
	match := regexp.MustCompile(`export const ` + name + ` = ([\d.]+);`).FindSubmatch(protocol)
	if match == nil {
		return "", fmt.Errorf("the protocol has no limit %s", name)
	}
	return string(match[1]), nil
}
