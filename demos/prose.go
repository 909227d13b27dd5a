package demos

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Block is a paragraph, a heading, a list's item or a piece of code. Screens get
// notes as blocks and never as HTML, so that a teacher's text stays text.
type Block struct {
	Kind string `json:"kind"` // paragraph, heading, bullet, numbered or code
	Runs []Run  `json:"runs"`
}

// Run is a stretch of text in one style.
type Run struct {
	Text   string `json:"text"`
	Em     bool   `json:"em,omitempty"`
	Strong bool   `json:"strong,omitempty"`
	Code   bool   `json:"code,omitempty"`
	Link   string `json:"link,omitempty"`
}

var (
	markdown = goldmark.DefaultParser()
	webLink  = regexp.MustCompile(`(?i)^https?://.{1,300}$`) // every run of a link repeats it
)

// Prose reads notes in Markdown.
func Prose(notes string) []Block {
	source := []byte(notes)
	var blocks []Block
	_ = ast.Walk(markdown.Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node.Kind() {
		case ast.KindParagraph, ast.KindTextBlock, ast.KindHeading:
			blocks = append(blocks, Block{kindOf(node), appendRuns([]Run{}, node, Run{}, source)})
		case ast.KindCodeBlock, ast.KindFencedCodeBlock, ast.KindHTMLBlock:
			blocks = append(blocks, Block{"code", []Run{{Text: string(bytes.TrimRight(node.Lines().Value(source), "\r\n"))}}})
		}
		return ast.WalkContinue, nil
	})
	return blocks
}

func kindOf(node ast.Node) string {
	list, inList := node.Parent().Parent().(*ast.List)
	switch {
	case node.Kind() == ast.KindHeading:
		return "heading"
	case !inList || node.PreviousSibling() != nil:
		return "paragraph"
	case list.IsOrdered():
		return "numbered"
	default:
		return "bullet"
	}
}

func appendRuns(runs []Run, parent ast.Node, outer Run, source []byte) []Run {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		style, words := outer, []byte(nil)
		switch node := child.(type) {
		case *ast.Text:
			if words = node.Value(source); !node.IsRaw() {
				words = util.UnescapePunctuations(util.ResolveNumericReferences(util.ResolveEntityNames(words)))
			}
			if node.SoftLineBreak() || node.HardLineBreak() {
				words = append(bytes.Clone(words), ' ')
			}
		case *ast.RawHTML:
			words = node.Segments.Value(source)
		case *ast.AutoLink:
			words, style.Link = node.Label(source), string(node.URL(source))
		case *ast.Link:
			style.Link = string(node.Destination)
		case *ast.CodeSpan:
			style.Code = true
		case *ast.Emphasis:
			style.Em, style.Strong = style.Em || node.Level == 1, style.Strong || node.Level == 2
		}
		if !webLink.MatchString(style.Link) {
			style.Link = ""
		}
		runs = appendRuns(appendWords(runs, style, string(words)), child, style, source)
	}
	return runs
}

func appendWords(runs []Run, style Run, words string) []Run {
	if n := len(runs); n > 0 {
		if style.Text = runs[n-1].Text; style == runs[n-1] {
			runs[n-1].Text += words
			return runs
		}
	}
	if style.Text = words; words == "" {
		return runs
	}
	return append(runs, style)
}
