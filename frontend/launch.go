package frontend

import (
	"bytes"
	"html/template"
	"strings"
)

// LaunchStep is what the page between an LMS and Chalknet shows and does. Its script reads it as JSON.
type LaunchStep struct {
	// Kind is "keep" or "recall" for the proof of a launch without cookies, "enter" for a learner's Pass,
	// or else "registered" or "refused".
	Kind    string `json:"kind"`
	Message string `json:"-"`
	// Key is where Proof is kept.
	Key           string `json:"key,omitempty"`
	Proof         string `json:"proof,omitempty"`
	StorageTarget string `json:"storageTarget,omitempty"`
	StorageOrigin string `json:"storageOrigin,omitempty"`
	// Pass is stored before the browser goes on, so that no address in its history holds it.
	Pass string `json:"pass,omitempty"`
	// Next is where the browser goes, or posts Fields, when the step is done.
	Next   string            `json:"next,omitempty"`
	Fields map[string]string `json:"-"`
	// Again begins the login afresh, in a window of its own.
	Again string `json:"-"`
}

// Launch returns the page for a step. Any site may frame it, and it holds its own script, which saves a round trip.
func (s Site) Launch(step LaunchStep) (html []byte, policy string, _ error) {
	page, err := s.launch()
	if err != nil {
		return nil, "", err
	}
	var rendered bytes.Buffer
	err = page.layout.Execute(&rendered, map[string]any{"Style": template.CSS(page.style), "Inline": template.JS(page.script), "Step": step})
	return rendered.Bytes(), strings.Replace(basePolicy(page.style), "form-action 'none'", "form-action 'self'", 1) + "; script-src " + hashSource(page.script), err
}

type launchPage struct {
	layout        *template.Template
	style, script string
}

func (c catalogue) buildLaunch() (launchPage, error) {
	code, err := c.bundlePage(page{name: "launch"}, false)
	if err != nil {
		return launchPage{}, err
	}
	layout, err := c.parsePage("launch")
	return launchPage{layout, code.style, string(code.files[code.entry])}, err
}
