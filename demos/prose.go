package demos

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
)

// Block is a paragraph, a heading, a list's item, a piece of code or a part of a table. Screens get
// notes and slides as blocks and never as HTML, so that a teacher's text stays text.
type Block struct {
	// Kind is paragraph, heading, bullet, numbered or code. Text with TeX also has quote, rule,
	// table, row, cell, and source, which is the whole of a text that has too many parts to set out.
	Kind   string `json:"kind"`
	Runs   []Run  `json:"runs"`
	Number *int   `json:"number,omitempty"` // of a numbered item
	Level  int    `json:"level,omitempty"`  // of a heading, from 1
	Align  string `json:"align,omitempty"`  // of a cell: left, center or right
	// Blocks are the rest of an item or a quotation, a table's rows with its header first, or a row's cells.
	Blocks []Block `json:"blocks,omitempty"`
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
	// TeX says that Text is a formula's source, and Display that it has a line of its own.
	TeX     bool `json:"tex,omitempty"`
	Display bool `json:"display,omitempty"`
	// Picture names a stored picture, which Text describes. NotStored marks a picture from anywhere else.
	Picture   string `json:"picture,omitempty"`
	NotStored bool   `json:"notStored,omitempty"`
	Break     bool   `json:"break,omitempty"` // a hard line break
}

var (
	markdown = parser.New()
	webLink  = regexp.MustCompile(`(?i)^https?://.`)
)

// proseSource is the text to which a tree's nodes refer.
type proseSource struct {
	text    []byte
	isSlide bool
}

// Prose reads Markdown. With hasTeX it also reads formulas, tables, pictures and nesting. Without,
// it reads notes as the first version of lesson files did, so that those look as they always have.
func Prose(text string, hasTeX bool) []Block {
	read := flatProse
	if hasTeX {
		read = slideProse
	}
	blocks := read(text)
	shortenRepeatedLinks(blocks)
	return blocks
}

func flatProse(notes string) []Block {
	source := []byte(notes)
	var blocks []Block
	_ = ast.Walk(markdown.Parse(source), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Paragraph, *ast.Heading:
			block := blockFor(node)
			block.Runs = proseSource{text: source}.runsOf(node)
			blocks = append(blocks, block)
		case *ast.CodeBlock:
			blocks = append(blocks, codeBlock(node.Value.Str(source)))
		case *ast.HTMLBlock:
			blocks = append(blocks, codeBlock(node.Value.Str(source)))
		}
		return ast.WalkContinue, nil
	})
	return blocks
}

// eachBlock visits blocks in the order in which they are read.
func eachBlock(blocks []Block, visit func(Block)) {
	for _, block := range blocks {
		visit(block)
		eachBlock(block.Blocks, visit)
	}
}

func shortenRepeatedLinks(blocks []Block) {
	numbers := map[string]int{}
	eachBlock(blocks, func(block Block) {
		for k, run := range block.Runs {
			if number := numbers[run.Link]; number > 0 {
				block.Runs[k].Link, block.Runs[k].SameLink = "", number
			} else if run.Link != "" {
				numbers[run.Link] = len(numbers) + 1
			}
		}
	})
}

func codeBlock(code string) Block {
	return Block{Kind: "code", Runs: []Run{{Text: strings.TrimRight(code, "\r\n")}}}
}

func blockFor(node ast.Node) Block {
	item, inList := node.Parent().(*ast.ListItem)
	switch {
	case node.Kind() == ast.KindHeading:
		return Block{Kind: "heading"}
	case !inList || node.PreviousSibling() != nil:
		return Block{Kind: "paragraph"}
	default:
		return itemBlock(item)
	}
}

func itemBlock(item *ast.ListItem) Block {
	list, inList := item.Parent().(*ast.List)
	if !inList || !list.IsOrdered() {
		return Block{Kind: "bullet", Runs: []Run{}}
	}
	number := list.Start
	for before := item.PreviousSibling(); before != nil; before = before.PreviousSibling() {
		number++
	}
	return Block{Kind: "numbered", Runs: []Run{}, Number: &number}
}

func (s proseSource) runsOf(node ast.Node) []Run { return s.appendRuns([]Run{}, node, Run{}) }

func (s proseSource) appendRuns(runs []Run, parent ast.Node, outer Run) []Run {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		style, words := outer, ""
		switch node := child.(type) {
		case *ast.Text:
			words = node.Value.Value(s.text)
			if s.isSlide && node.HardLineBreak() {
				runs = append(appendWords(runs, style, words), Run{Text: "\n", Break: true})
				continue
			}
			if node.SoftLineBreak() || node.HardLineBreak() {
				words += " "
			}
		case *formula:
			style.Text, style.TeX, style.Display = node.run.Text, true, node.run.Display
			runs = append(runs, style)
			continue
		case *ast.Image:
			if s.isSlide {
				runs = append(runs, s.pictureRun(node, style))
				continue
			}
		case *ast.RawHTML:
			words = node.Value.Value(s.text)
		case *ast.AutoLink:
			words, style.Link = node.Label.Value(s.text), node.Destination.Value(s.text)
		case *ast.Link:
			style.Link = node.Destination.Value(s.text)
		case *ast.CodeSpan:
			words, style.Code = node.Value.Value(s.text), true
		case *ast.Emphasis:
			style.Em = true
		case *ast.Strong:
			style.Strong = true
		}
		if !webLink.MatchString(style.Link) {
			style.Link = ""
		}
		runs = s.appendRuns(appendWords(runs, style, words), child, style)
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
