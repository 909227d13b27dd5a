package demos

import (
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
)

// MaxPageText is in characters.
const MaxPageText = 4000

// Page is a page of a PDF.
type Page struct {
	Picture string `json:"picture"`
	Text    string `json:"text,omitempty"` // for screen readers
	// The picture's size in pixels, which lets a screen keep its place while it loads.
	Width  strictjson.Whole `json:"width,omitempty"`
	Height strictjson.Whole `json:"height,omitempty"`
	// Deck says which of the lesson's PDFs the page is from, and Number where it stood there. Both count from 1.
	Deck   strictjson.Whole `json:"deck,omitempty"`
	Number strictjson.Whole `json:"number,omitempty"`
}

// Deck is what a lesson remembers of a PDF, so that a corrected one does not bring back pages that the teacher took out.
type Deck struct {
	Name  string   `json:"name"`  // of the file
	Pages []string `json:"pages"` // a fingerprint of each
}

func (p Page) check() error {
	if !IsPictureName(p.Picture) || min(p.Width, p.Height) < 0 {
		return i18n.New("lessonFile.badPage")
	}
	return atMost("page.text", p.Text, MaxPageText)
}
