package demos

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/chalknet/chalknet/frontend/i18n"
)

// The limits of a slide, in characters.
const (
	MaxSlide   = 10_000
	maxHeading = 80
)

// Slide is what every screen knows of the slide on show. Its zero value is none.
type Slide struct {
	Text string `json:"text,omitempty"` // in Markdown
	Page *Page  `json:"page,omitempty"`
	// Alone says that the scene has no lab. It may then have a question, with or without a slide.
	Alone bool `json:"alone,omitempty"`
}

// MarshalJSON adds the text as blocks, which no reader takes back.
func (s Slide) MarshalJSON() ([]byte, error) {
	type fields Slide
	return json.Marshal(struct {
		fields
		Prose []Block `json:"prose,omitempty"`
	}{fields(s), Prose(s.Text, true)})
}

// Check returns the first reason that the slide cannot be shown.
func (s Slide) Check() error {
	switch {
	case s.Page == nil:
		return atMost("slide", s.Text, MaxSlide)
	case s.Text != "":
		return i18n.New("lessonFile.slideAndPage")
	}
	return s.Page.check()
}

// Heading returns the slide's first words, as plain text.
func (s Slide) Heading() string {
	if s.Page != nil {
		return firstLine(s.Page.Text)
	}
	// Most slides open with a heading, which owes nothing to later lines unless it has a link or a formula.
	if line, _, _ := strings.Cut(s.Text, "\n"); strings.HasPrefix(line, "# ") && !strings.ContainsAny(line, "[$") {
		if heading := firstWords(line); heading != "" {
			return heading
		}
	}
	return firstWords(s.Text)
}

func firstWords(markdown string) string {
	for _, block := range Prose(markdown, true) {
		if heading := firstLine(PlainText(block.Runs)); heading != "" {
			return heading
		}
	}
	return ""
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return strings.TrimSpace(fmt.Sprintf("%.*s", maxHeading, line))
}
