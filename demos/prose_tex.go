package demos

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

var (
	// These environments are displays in LaTeX, so they are pasted with no dollars around them.
	displayEnvironment = regexp.MustCompile(`^\\begin(\{(?:align|equation|gather)\*?\})`)
	// A formula never leaves its paragraph, and one in a line of text never leaves its item or row either.
	blankLine  = regexp.MustCompile(`^\n[ \t>]*\r?\n`)
	nextBlock  = regexp.MustCompile(`^\n[ \t>]*(?:[-*] |\d+[.)] |[#|]|\r?\n)`)
	webAddress = regexp.MustCompile(`^https?://[^\s)>|]*`)
	quoteMarks = regexp.MustCompile(`^[ \t>]*`)
)

// Inline reads plain text, such as a question or an option, in which only formulas and \$ are special.
func Inline(text string, hasTeX bool) []Run {
	runs := []Run{}
	if !hasTeX {
		return appendWords(runs, Run{}, text)
	}
	plainFrom := 0
	for at := 0; at < len(text); at++ {
		if strings.HasPrefix(text[at:], `\$`) {
			runs = appendWords(runs, Run{}, text[plainFrom:at])
			at++
			plainFrom = at
		} else if run, length := formulaAt(text[at:]); length > 0 {
			runs = append(appendWords(runs, Run{}, text[plainFrom:at]), run)
			plainFrom = at + length
			at = plainFrom - 1
		} else if strings.HasPrefix(text[at:], "$$") {
			at++
		}
	}
	return appendWords(runs, Run{}, text[plainFrom:])
}

// formulaAt returns the formula with which the text starts, and its length, or else 0. The rules are Pandoc's:
// single dollars have no space on their inner sides and no digit after them, so "$5 or $10" is no formula.
func formulaAt(text string) (_ Run, length int) {
	if rest, isDisplay := strings.CutPrefix(text, "$$"); isDisplay {
		end := closerIn(rest, "$$", blankLine)
		if end < 0 || strings.TrimSpace(rest[:end]) == "" {
			return Run{}, 0
		}
		return Run{Text: strings.TrimSpace(rest[:end]), TeX: true, Display: true}, end + len("$$$$")
	}
	if rest, isInline := strings.CutPrefix(text, "$"); isInline {
		end := closerIn(rest, "$", nextBlock)
		if end <= 0 || strings.TrimSpace(rest[:end]) != rest[:end] || strings.IndexAny(rest[end+1:], "0123456789") == 0 {
			return Run{}, 0
		}
		return Run{Text: rest[:end], TeX: true}, end + len("$$")
	}
	if strings.HasPrefix(text, `\begin`) {
		if match := displayEnvironment.FindStringSubmatch(text); match != nil {
			closer := `\end` + match[1]
			if end := closerIn(text, closer, blankLine); end > 0 {
				return Run{Text: text[:end+len(closer)], TeX: true, Display: true}, end + len(closer)
			}
		}
	}
	return Run{}, 0
}

// closerIn returns where the closer first stands unescaped, or -1 if a line break that matches the boundary comes first.
func closerIn(text, closer string, boundary *regexp.Regexp) int {
	for at := 0; at < len(text); at++ {
		switch rest := text[at:]; {
		case strings.HasPrefix(rest, closer):
			return at
		case rest[0] == '\n' && boundary.MatchString(rest):
			return -1
		case strings.HasPrefix(rest, `\\`), strings.HasPrefix(rest, `\$`):
			at++
		}
	}
	return -1
}

// formula is a node of goldmark's tree.
type formula struct {
	ast.BaseInline

	run    Run
	length int
}

var (
	formulaKind = ast.NewNodeKind("Formula")
	formulasKey = parser.NewContextKey()
)

func (f *formula) Kind() ast.NodeKind        { return formulaKind }
func (f *formula) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(f, nil) }

// maskFormulas returns Markdown with each formula overwritten by "$xxx$", and the formulas by their offsets.
// Goldmark finds rows, cells and lists before it reads their text, and would split a formula at a bar or a leading plus.
// The mask keeps every offset, so whatever turns out to be code is still read whole from the original.
func maskFormulas(source string) (masked []byte, formulas map[int]*formula) {
	masked, formulas = []byte(source), map[int]*formula{}
	for at := 0; at < len(source); {
		run, length := formulaAt(source[at:])
		if length == 0 {
			at += literalLength(source[at:])
			continue
		}
		run.Text = unquoted(run.Text, source[strings.LastIndexByte(source[:at], '\n')+1:])
		node := &formula{run: run, length: length}
		node.Init(node)
		formulas[at] = node
		at += copy(masked[at:], "$"+strings.Repeat("x", length-2)+"$")
	}
	return masked, formulas
}

// literalLength returns how much of the start of some Markdown cannot open a formula: an escape, code, an address or one byte.
func literalLength(markdown string) int {
	switch {
	case markdown[0] == '\\', strings.HasPrefix(markdown, "$$"):
		return 2
	case markdown[0] == '`':
		ticks := len(markdown) - len(strings.TrimLeft(markdown, "`"))
		code, _, isClosed := strings.Cut(markdown[ticks:], markdown[:ticks])
		if isFence := ticks >= 3; isClosed && (isFence || !strings.Contains(code, "\n\n")) {
			return len(code) + 2*ticks
		}
		return ticks
	case strings.HasPrefix(markdown, "http"):
		return max(len(webAddress.FindString(markdown)), 1)
	}
	return 1
}

// unquoted takes the quotation marks off a formula's later lines, if its first line is in a quotation.
func unquoted(tex, firstLine string) string {
	if !strings.Contains(quoteMarks.FindString(firstLine), ">") {
		return tex
	}
	var lines strings.Builder
	for line := range strings.Lines(tex) {
		lines.WriteString(strings.TrimLeft(line, " \t>"))
	}
	return strings.TrimSpace(lines.String())
}

// formulaParser puts back the formulas that maskFormulas took out.
type formulaParser struct{}

func (formulaParser) Trigger() []byte { return []byte{'$'} }

func (formulaParser) Parse(_ ast.Node, block text.Reader, context parser.Context) ast.Node {
	_, segment := block.PeekLine()
	formulas, _ := context.Get(formulasKey).(map[int]*formula)
	node := formulas[segment.Start]
	if node == nil {
		return nil
	}
	block.Advance(node.length)
	return node
}
