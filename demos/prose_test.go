package demos

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestNotesAreReadAsMarkdownAndNeverAsHTML(t *testing.T) {
	got := Prose("# Aim\r\nA *b **c***\r\n`d\\*` \\* &amp; <img src=x> [e](https://example.com) [f](javascript:x)\n\n- g\n\n1. h\n\n<script>i</script>", false)
	want := []Block{
		{Kind: "heading", Runs: []Run{{Text: "Aim"}}},
		{Kind: "paragraph", Runs: []Run{
			{Text: "A "}, {Text: "b ", Em: true}, {Text: "c", Em: true, Strong: true}, {Text: " "}, {Text: `d\*`, Code: true},
			{Text: " * & <img src=x> "}, {Text: "e", Link: "https://example.com"}, {Text: " f"},
		}},
		{Kind: "bullet", Runs: []Run{{Text: "g"}}},
		{Kind: "numbered", Number: new(1), Runs: []Run{{Text: "h"}}},
		{Kind: "code", Runs: []Run{{Text: "<script>i</script>"}}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestALinkLosesItsEscapes(t *testing.T) {
	const want = "https://example.com/a_(b)?c=1&d=2"
	for _, notes := range []string{
		`[x](https://example.com/a\_\(b\)?c=1&amp;d=2)`,
		"[x]\n\n[x]: https://example.com/a\\_\\(b\\)?c=1&amp;d=2",
		"<" + want + ">",
	} {
		if got := Prose(notes, false)[0].Runs[0].Link; got != want {
			t.Errorf("%q links to %q", notes, got)
		}
	}
}

func TestAListKeepsItsNumbers(t *testing.T) {
	var got []int
	for _, block := range Prose("3. a\n3. b\n   - c\n3. d\n\n   More.\n3. e\n\nThen:\n\n0. f", false) {
		if block.Number != nil {
			got = append(got, *block.Number)
		}
	}
	if !slices.Equal(got, []int{3, 4, 5, 6, 0}) {
		t.Errorf("got %v", got)
	}
}

func TestRepeatedLinksStayInProportionToTheNotes(t *testing.T) {
	for _, length := range []int{280, 2000} {
		address := "https://example.com/" + strings.Repeat("&", length)
		notes := "[a]: " + address + "\n\n" + strings.Repeat("[a] ", (MaxNotes-len(address)-10)/4)
		sent, err := json.Marshal(Setup{Notes: notes})
		if err != nil || len(sent) > 15*len(notes) {
			t.Errorf("notes of %d characters take %d bytes: %v", len(notes), len(sent), err)
		}
		if runs := Prose(notes, false)[0].Runs; runs[0].Link != address || runs[len(runs)-1] != (Run{Text: "a", SameLink: 1}) {
			t.Errorf("the first link is %+.50v, and the last %+.50v", runs[0], runs[len(runs)-1])
		}
	}
}
