package frontend

import (
	"bytes"
	"html/template"
)

// Problem returns a page that tells a browser why it got nothing else. home is the home page's relative URL.
func (s Site) Problem(message, home string) (html []byte, policy string, _ error) {
	return s.renderProblem(map[string]any{"Message": message, "Home": home})
}

// SignOnProblem is Problem for a sign-in that failed, with a link that begins another.
func (s Site) SignOnProblem(message, home, signIn string, needsOtherAccount bool) (html []byte, policy string, _ error) {
	return s.renderProblem(map[string]any{"Message": message, "Home": home, "SignIn": signIn, "NeedsOtherAccount": needsOtherAccount})
}

func (s Site) renderProblem(values map[string]any) (html []byte, policy string, _ error) {
	page, err := s.problem()
	if err != nil {
		return nil, "", err
	}
	var rendered bytes.Buffer
	values["Style"] = template.CSS(page.style)
	err = page.layout.Execute(&rendered, values)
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
