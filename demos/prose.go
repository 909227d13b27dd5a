package demos

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
)

// Block is a paragraph, a heading, a list's item or a piece of code. Screens get
// notes as blocks and never as HTML, so that a teacher's text stays text.
type Block struct {
	Kind   string `json:"kind"` // paragraph, heading, bullet, numbered or code
	Runs   []Run  `json:"runs"`
	Number *int   `json:"number,omitempty"` // of a numbered item
}

// Run is a stretch of text in one style.
type Run struct {
	Text   string `json:"text"`
	Em     bool   `json:"em,omitempty"`
	Strong bool   `json:"strong,omitempty"`
	Code   bool   `json:"code,omitempty"`
	Link   string `json:"link,omitempty"`
	// SameLink stands for the nth Link of the notes, from 1. Markdown can repeat
	// a long address in three characters, so each is spelt out only once.
	SameLink int `json:"sameLink,omitempty"`
}

var (
	markdown = parser.New()
	webLink  = regexp.MustCompile(`(?i)^https?://.`)
)

// Prose reads notes in Markdown.
func Prose(notes string, _ bool) []Block {
	source := []byte(notes)
	var blocks []Block
	_ = ast.Walk(markdown.Parse(source), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Paragraph, *ast.Heading:
			block := blockFor(node)
			block.Runs = appendRuns([]Run{}, node, Run{}, source)
			blocks = append(blocks, block)
		case *ast.CodeBlock:
			blocks = append(blocks, codeBlock(node.Value.Str(source)))
		case *ast.HTMLBlock:
			blocks = append(blocks, codeBlock(node.Value.Str(source)))
		}
		return ast.WalkContinue, nil
	})
	shortenRepeatedLinks(blocks)
	return blocks
}

func shortenRepeatedLinks(blocks []Block) {
	numbers := map[string]int{}
	for _, block := range blocks {
		for k, run := range block.Runs {
			if number := numbers[run.Link]; number > 0 {
				block.Runs[k].Link, block.Runs[k].SameLink = "", number
			} else if run.Link != "" {
				numbers[run.Link] = len(numbers) + 1
			}
		}
	}
}

func codeBlock(code string) Block {
	return Block{Kind: "code", Runs: []Run{{Text: strings.TrimRight(code, "\r\n")}}}
}

func blockFor(node ast.Node) Block {
	list, inList := node.Parent().Parent().(*ast.List)
	switch {
	case node.Kind() == ast.KindHeading:
		return Block{Kind: "heading"}
	case !inList || node.PreviousSibling() != nil:
		return Block{Kind: "paragraph"}
	case list.IsOrdered():
		number := list.Start
		for item := node.Parent().PreviousSibling(); item != nil; item = item.PreviousSibling() {
			number++
		}
		return Block{Kind: "numbered", Number: &number}
	default:
		return Block{Kind: "bullet"}
	}
}

func appendRuns(runs []Run, parent ast.Node, outer Run, source []byte) []Run {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		style, words := outer, ""
		switch node := child.(type) {
		case *ast.Text:
			if words = node.Value.Value(source); node.SoftLineBreak() || node.HardLineBreak() {
				words += " "
			}
		case *ast.RawHTML:
			words = node.Value.Value(source)
		case *ast.AutoLink:
			words, style.Link = node.Label.Value(source), node.Destination.Value(source)
		case *ast.Link:
			style.Link = node.Destination.Value(source)
		case *ast.CodeSpan:
			words, style.Code = node.Value.Value(source), true
		case *ast.Emphasis:
			style.Em = true
		case *ast.Strong:
			style.Strong = true
		}
		if !webLink.MatchString(style.Link) {
			style.Link = ""
		}
		runs = appendRuns(appendWords(runs, style, words), child, style, source)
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
