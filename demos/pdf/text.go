package pdf

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/chalknet/chalknet/demos"
)

// Ligatures and the italic letters of formulas, which screen readers spell out or skip.
var styledLetters = regexp.MustCompile(`[\x{fb00}-\x{fb06}\x{1d400}-\x{1d7ff}]+`)

// cleanText leaves a page's lines as a screen reader can say them.
func cleanText(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '\r' || r == '\n':
			return '\n'
		case unicode.IsSpace(r):
			return ' '
		case r == '\u200c' || r == '\u200d': // they are part of the spelling in some scripts
			return r
		case !unicode.IsGraphic(r) || r == unicode.ReplacementChar: // such as a symbol font's bullet
			return -1
		}
		return r
	}, text)
	var lines []string
	for line := range strings.Lines(norm.NFC.String(styledLetters.ReplaceAllStringFunc(text, norm.NFKC.String))) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return fmt.Sprintf("%.*s", demos.MaxPageText, strings.Join(lines, "\n"))
}

// Programs give a PDF such titles when its author gave none.
var (
	defaultTitle = regexp.MustCompile(`(?i)^(untitled.*|(slide|presentation|document) ?\d*|.*powerpoint.*|about:blank)$`)
	fileAsTitle  = regexp.MustCompile(`(?i)\.(pptx?|docx?|od[pt]|key|pdf|dvi|tex|html?)$`)
)

func cleanTitle(title string) string {
	title = strings.ReplaceAll(cleanText(title), "\n", " ")
	if defaultTitle.MatchString(title) || fileAsTitle.MatchString(title) {
		return ""
	}
	return title
}
