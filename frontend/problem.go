package frontend

import (
	"bytes"
	"html/template"
)

// Problem returns a page that tells a browser why it got nothing else. home is the home page's relative URL.
func (s Site) Problem(message, home string) (html []byte, policy string, _ error) {
	page, err := s.problem()
	if err != nil {
		return nil, "", err
	}
	var rendered bytes.Buffer
	err = page.layout.Execute(&rendered, map[string]any{"Style": template.CSS(page.style), "Message": message, "Home": home})
	return rendered.Bytes(), basePolicy(page.style), err
}

// problemPage has no script, and the look of the home page.
type problemPage struct {
	layout *template.Template
	style  string
}

func (c catalogue) buildProblem() (problemPage, error) {
	code, err := c.bundlePage(page{name: "home"}, false)
	if err != nil {
		return problemPage{}, err
	}
	layout, err := c.parsePage("problem")
	return problemPage{layout, code.style}, err
}
