package demos

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	tableast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"
)

const (
	// maxNesting is how deep lists and quotations go. Deeper ones join the last level.
	maxNesting = 6
	// maxProseParts counts blocks and runs. It keeps an update far below the objects that a recording's line may hold.
	maxProseParts = 2000
	// maxTableCells bounds the parser, which fills out every short row: 10,000 characters could make millions of cells.
	maxTableCells = 20_000
)

var (
	withFormulas  = parser.WithInlineParsers(util.Prioritized[parser.InlineParser](formulaParser{}, 50))
	withTables    = parser.New(withFormulas, parser.WithExtensions(extension.NewTableParser()))
	withoutTables = parser.New(withFormulas)
)

// slideProse reads the Markdown of slides: that of notes, with formulas, tables, pictures and nesting.
func slideProse(markdown string) []Block {
	masked, formulas := maskFormulas(markdown)
	context := parser.NewContext()
	context.Set(formulasKey, formulas)
	reader := withTables
	if mostCells(string(masked)) > maxTableCells {
		reader = withoutTables
	}
	blocks := proseSource{text: []byte(markdown), isSlide: true}.appendBlocks(nil, reader.Parse(masked, parser.WithContext(context)), 0)
	parts := 0
	eachBlock(blocks, func(block Block) { parts += 1 + len(block.Runs) })
	if parts > maxProseParts {
		return []Block{{Kind: "source", Runs: []Run{{Text: markdown}}}}
	}
	return blocks
}

// mostCells returns an upper bound on the cells of the text's tables.
func mostCells(markdown string) int {
	rows, columns := 0, 0
	for line := range strings.Lines(markdown) {
		rows, columns = rows+1, max(columns, strings.Count(line, "|")+1)
	}
	return rows * columns
}

// appendBlocks appends the blocks that stand for a node's children.
func (s proseSource) appendBlocks(blocks []Block, parent ast.Node, depth int) []Block {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		switch node := child.(type) {
		case *ast.Paragraph:
			blocks = append(blocks, Block{Kind: "paragraph", Runs: s.runsOf(node)})
		case *ast.Heading:
			blocks = append(blocks, Block{Kind: "heading", Runs: s.runsOf(node), Level: node.Level})
		case *ast.CodeBlock:
			blocks = append(blocks, codeBlock(node.Value.Str(s.text)))
		case *ast.HTMLBlock:
			blocks = append(blocks, codeBlock(node.Value.Str(s.text)))
		case *ast.ThematicBreak:
			blocks = append(blocks, Block{Kind: "rule", Runs: []Run{}})
		case *ast.Blockquote:
			blocks = s.appendNested(blocks, Block{Kind: "quote", Runs: []Run{}}, node, depth)
		case *ast.ListItem:
			blocks = s.appendNested(blocks, itemBlock(node), node, depth)
		case *tableast.Table:
			blocks = append(blocks, Block{Kind: "table", Runs: []Run{}, Blocks: s.appendBlocks(nil, node, depth)})
		case *tableast.TableHeader, *tableast.TableRow:
			blocks = append(blocks, Block{Kind: "row", Runs: []Run{}, Blocks: s.appendBlocks(nil, node, depth)})
		case *tableast.TableCell:
			cell := Block{Kind: "cell", Runs: s.runsOf(node)}
			if node.Alignment != tableast.AlignNone {
				cell.Align = node.Alignment.String()
			}
			blocks = append(blocks, cell)
		default:
			blocks = s.appendBlocks(blocks, node, depth)
		}
	}
	return blocks
}

// appendNested appends a quotation or an item, whose first paragraph becomes its own runs.
func (s proseSource) appendNested(blocks []Block, outer Block, node ast.Node, depth int) []Block {
	inner := s.appendBlocks(nil, node, depth+1)
	if len(inner) > 0 && inner[0].Kind == "paragraph" {
		outer.Runs, inner = inner[0].Runs, inner[1:]
	}
	if depth+1 >= maxNesting {
		if len(outer.Runs) > 0 {
			blocks = append(blocks, outer)
		}
		return append(blocks, inner...)
	}
	if len(inner) > 0 {
		outer.Blocks = inner
	}
	return append(blocks, outer)
}

// pictureRun returns a stored picture, or else words that stand for one which no screen will fetch.
func (s proseSource) pictureRun(image *ast.Image, style Run) Run {
	var alt strings.Builder
	for _, run := range s.runsOf(image) {
		alt.WriteString(run.Text)
	}
	style.Text = alt.String()
	address := image.Destination.Value(s.text)
	if IsPictureName(address) {
		style.Picture = address
		return style
	}
	if style.NotStored = true; style.Text == "" {
		style.Text = firstLine(address)
	}
	return style
}
