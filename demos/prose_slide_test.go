package demos

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

const somePicture = "0123456789abcdef0123456789abcdef.png"

// sketchRuns writes a formula as ‹…›, a display as «…», and a picture as its name and description.
func sketchRuns(runs []Run) string {
	var sketch strings.Builder
	for _, run := range runs {
		form := "%s"
		switch {
		case run.Display:
			form = "«%s»"
		case run.TeX:
			form = "‹%s›"
		case run.Picture != "":
			form = run.Picture + ":%s"
		case run.NotStored:
			form = "unstored:%s"
		case run.Code:
			form = "`%s`"
		}
		if run.Strong {
			form = "*" + form + "*"
		}
		fmt.Fprintf(&sketch, form, run.Text)
	}
	return sketch.String()
}

func sketchBlocks(blocks []Block) string {
	var sketch strings.Builder
	for _, block := range blocks {
		kind := strings.TrimPrefix(block.Kind, "paragraph") + block.Align + strings.Repeat("#", block.Level)
		fmt.Fprintf(&sketch, "%s(%s%s)", kind, sketchRuns(block.Runs), sketchBlocks(block.Blocks))
	}
	return sketch.String()
}

func TestSlidesHaveFormulasTablesPicturesAndNesting(t *testing.T) {
	for markdown, want := range map[string]string{
		`$a_1 * b_2 * c$ and **$x$**$y$`:  `(‹a_1 * b_2 * c› and *‹x›*‹y›)`,
		`$5 or $10, $20,$30 and $ x $`:    `($5 or $10, $20,$30 and $ x $)`,
		`\$x$ costs $\$5$, \\$y$`:         `($x$ costs ‹\$5›, \‹y›)`,
		"`$a` and `b$` $c$":               "(`$a` and `b$` ‹c›)",
		"```\n$a$\n\n$b\n```\nc$":         "code($a$\n\n$b)(c$)",
		"    $a_1|b$":                     "code($a_1|b$)",
		"https://a.example/$x$y $z$":      "(https://a.example/$x$y ‹z›)",
		"- $5\n- US$":                     "bullet($5)bullet(US$)",
		"$$a\n\nb$$":                      "($$a)(b$$)",
		"So\n$$\na \\\\\n+ b\n=\n# c\n$$": "(So «a \\\\\n+ b\n=\n# c»)",
		"> $$\r\n> a > b\r\n> $$":         "quote(«a > b»)",
		`\begin{align*}a\\b\end{align*}`:  `(«\begin{align*}a\\b\end{align*}»)`,
		"a|b|c\n:-|-:|-\n$|x|$|$\\|w\\|$": `table(row(cellleft(a)cellright(b)cell(c))row(cellleft(‹|x|›)cellright(‹\|w\|›)cell()))`,
		"# a\n### $b$\n---\nc\\\nd  \ne":  "heading#(a)heading###(‹b›)rule()(c\nd\ne)",
		"- a\n  1. b\n\n  c\n- > d":       "bullet(anumbered(b)(c))bullet(quote(d))",
		"<b>$x$</b>\n\n<div>$y$</div>":    "(<b>‹x›</b>)code(<div>$y$</div>)",

		"![a *b*](" + somePicture + ")":                          "(" + somePicture + ":a b)",
		"![a](//b.example/" + somePicture + ") ![](cat.png) dog": "(unstored:a unstored:cat.png dog)",
	} {
		if got := sketchBlocks(Prose(markdown, true)); got != want {
			t.Errorf("%q\n got %q\nwant %q", markdown, got, want)
		}
	}
}

func TestNotesWithoutTeXStayFlatAndPlain(t *testing.T) {
	got := sketchBlocks(Prose("## $a$\n> b  \n> ![c]("+somePicture+")\n- d\n  - e\n\nf|g\n-|-", false))
	if want := "heading($a$)(b c)bullet(d)bullet(e)(f|g -|-)"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestAQuestionHasFormulasButNoMarkdown(t *testing.T) {
	const text = "Is *$w_1$* `$$b$$` \\$5, \\\\$6 or $7?"
	if got, want := sketchRuns(Inline(text, true)), "Is *‹w_1›* `«b»` $5, \\$6 or $7?"; got != want {
		t.Errorf("got %q", got)
	}
	if got := Inline(text, false); !reflect.DeepEqual(got, []Run{{Text: text}}) {
		t.Errorf("without TeX, got %+v", got)
	}
}

func TestASlideStaysInProportionToItsText(t *testing.T) {
	for name, markdown := range map[string]string{
		"millions of cells":  strings.Repeat("|a", 1200) + "\n" + strings.Repeat("|-", 1200) + strings.Repeat("\na", 2500),
		"thousands of cells": strings.Repeat("|a", 90) + "\n" + strings.Repeat("|-", 90) + strings.Repeat("\na", 200),
		"quotations":         strings.Repeat(">", MaxSlide-1) + "a",
		"lists":              strings.Repeat("- ", MaxSlide/2-1) + "a",
		"items":              strings.Repeat("-\n", MaxSlide/2),
		"formulas":           strings.Repeat("$a$ ", MaxSlide/4),
		"pictures":           "[a]: " + strings.Repeat("b", 5000) + "\n\n" + strings.Repeat("![][a]", 800),
	} {
		sent, err := json.Marshal(Prose(markdown, true))
		if objects := bytes.Count(sent, []byte("{")); err != nil || objects > maxProseParts || len(sent) > 15*MaxSlide {
			t.Errorf("%s: %d objects in %d bytes: %v", name, objects, len(sent), err)
		}
		if bytes.Count(sent, []byte(`"blocks"`)) >= maxNesting {
			t.Errorf("%s: the blocks nest too deeply", name)
		}
	}
}
