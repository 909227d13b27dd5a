package recording

import (
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const cleanCaptions = `WEBVTT

00:01.500 --> 00:04.000
If the cost < 0.05 & x > 1,
we are done.

01:00:05.000 --> 01:00:06.250
Größe --> 2
`

func TestCaptionsReadTheSameHoweverTheyWereSaved(t *testing.T) {
	want := []Caption{{Span{1500, 4000}, "If the cost < 0.05 & x > 1,\nwe are done."}, {Span{3_605_000, 3_606_250}, "Größe --> 2"}}
	edit := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanCaptions) }
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(cleanCaptions)
	_, second, _ := strings.Cut(cleanCaptions, "done.\n")
	for name, file := range map[string]string{
		"clean":            cleanCaptions,
		"CRLF and a BOM":   "\ufeff" + edit("\n", " \r\n"),
		"CR":               edit("\n", "\r"),
		"UTF-16":           wide,
		"other blocks":     edit("WEBVTT\n", "WEBVTT - Week 3\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nREGION\nid:a\n", "done.\n", "done.\n\nNOTE\nchecked\ntwice\n"),
		"names, settings":  edit("00:01.500", "intro/1-0\n00:01.500", "04.000", "04.000  align:start line:0%"),
		"tags and escapes": edit("If the", "<v.loud The teacher><00:01.600><c.a>If</c> <I>the</I>", "<", "&lt;", "&", "&amp;", "done.", "done.</v>"),
		"SubRip":           edit("WEBVTT\n\n00:01.500", "1\n00:00:01,500", "00:04.000", "00:00:04,000", "01:00:05.000", "2\n1:00:05,0", "Größe", `{\an8}<font color="red">Größe</font>`),
		"no blank lines":   edit("\n\n", "\n7\n"),
		"late text":        edit("04.000\n", "04.000\n \n"),
		"empty cues":       cleanCaptions + "\n00:07.000 --> 00:08.000\n\n3\n00:09.000 --> 00:09.000\nNever shown",
		"out of order":     "WEBVTT\n" + second + edit("WEBVTT\n", "", second, ""),
	} {
		if got, err := ReadCaptions([]byte(file)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
	for file, want := range map[string]string{
		"":                                      "not a file of captions",
		"WEBVTT\n\n00:01.000 --> 00:02.000\n":   "no captions with any text",
		edit("500 -->", "500 ->"):               "Line 3 of those captions, “00:01.500 -> 00:04.000”, should give two times",
		edit("00:04.000", "00:61.000"):          "Line 3 ",
		edit("01:00:06", "00:00:06"):            "line 7 ends before it starts",
		edit("1,\n", "1,\n\n"):                  "Line 6 of those captions, “we are done.”, belongs to no caption",
		edit("ö", "\xf6"):                       "Line 8 of those captions is not in UTF-8",
		edit("done", strings.Repeat("o", 1000)): "line 3 is longer",
		strings.Repeat(second, MaxCaptions+1):   "too many captions",
	} {
		if _, err := ReadCaptions([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
