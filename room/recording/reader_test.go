package recording

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/room/protocol"
)

// sample was written by format version 1, and every later version must read it.
func sample(tb testing.TB) string {
	tb.Helper()
	file, err := os.ReadFile("testdata/version1.jsonl")
	if err != nil {
		tb.Fatal(err)
	}
	return string(file)
}

// read returns a file's updates as they would be stored.
func read(file io.Reader) (string, *Reader, error) {
	reader, err := NewReader(file)
	if err != nil {
		return "", nil, err
	}
	var lines strings.Builder
	for update, err := range reader.Updates() {
		if err != nil {
			return "", reader, err
		}
		lines.Write(protocol.Line(update))
	}
	return lines.String(), reader, nil
}

func gzipped(text string) string {
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	_, _ = io.WriteString(writer, text)
	_ = writer.Close()
	return zipped.String()
}

func TestAVersion1FileReadsWholeHoweverItWasSaved(t *testing.T) {
	clean := sample(t)
	_, want, _ := strings.Cut(clean, "\n")
	for name, file := range map[string]string{
		"clean":                       clean,
		"CRLF and a BOM":              "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"blank lines":                 "\n \n" + strings.ReplaceAll(clean, "\n", "\n\n"),
		"no final newline":            strings.TrimSpace(clean),
		"keys in capitals, and twice": strings.NewReplacer(`"seq":`, `"SEQ":0,"Seq":`, `"version":`, `"Version":`).Replace(clean),
		"gzip":                        gzipped("\ufeff" + clean),
		"unknown fields":              strings.NewReplacer("}\n", `,"later":{"a":[1]}}`+"\n", `"running":`, `"new":1,"running":`).Replace(clean),
	} {
		got, reader, err := read(strings.NewReader(file))
		if err != nil || got != want || reader.Header.CutShort || !reader.Summary.Ended || reader.Summary.Heads != 2 {
			t.Errorf("%s: %d bytes of %d, %v", name, len(got), len(want), err)
		}
	}
}

func TestAFileCutAnywherePlaysToItsLastWholeLine(t *testing.T) {
	clean := sample(t)
	header, updates, _ := strings.Cut(clean, "\n")
	first := strings.Index(updates, "\n")
	for cut := first; cut < len(updates)-1; cut += 1 + min(997, strings.Index(updates[cut+1:], "\n")) {
		want := updates[:strings.LastIndex(updates[:cut+1], "\n")+1]
		if got, reader, err := read(strings.NewReader(header + "\n" + updates[:cut])); err != nil || got != want || !reader.Header.CutShort {
			t.Fatalf("cut at %d: got %d bytes, want %d, %v", cut, len(got), len(want), err)
		}
	}
	zipped := gzipped(clean)
	if got, reader, err := read(strings.NewReader(zipped[:len(zipped)/2])); err != nil || !strings.HasPrefix(updates, got) || !reader.Header.CutShort {
		t.Errorf("half a gzip: %v", err)
	}
}

func TestAFaultIsRefusedByName(t *testing.T) {
	clean := sample(t)
	header, _, _ := strings.Cut(clean, "\n")
	edit := func(pattern, replacement string) string {
		at := regexp.MustCompile(pattern).FindStringIndex(clean)
		return clean[:at[0]] + replacement + clean[at[1]:]
	}
	for file, want := range map[string]string{
		"":                                                               "not a Chalknet recording",
		"x1,x2,y\n1,2,3\n":                                               "not a Chalknet recording",
		`{"data":{}}`:                                                    "not a Chalknet recording",
		"\x1f\x8bno gzip":                                                "not a Chalknet recording",
		header + "\n":                                                    "before its first picture",
		edit(`"version":1`, `"version":4`):                               "newer Chalknet",
		edit(`"snapshot":true,`, ``):                                     "Line 2 of that recording cannot be used: a whole snapshot",
		edit(`"seq":3,`, `"seq":2,`):                                     "seq, 2, does not follow 2",
		edit(`"seq":3,`, `"seq":3,,`):                                    "Line 4 of that recording cannot be used: it is not valid JSON",
		edit(`"hidden":\[3\]`, `"hidden":[9]`):                           "1 to 8 neurons",
		edit(`"hidden":\[3\]`, `"hidden":[4]`):                           "the network has 17",
		edit(`"outputs":1`, `"outputs":0`):                               "cannot have 0 neurons",
		edit(`"range":\[-1,1\]`, `"range":[0,0]`):                        "data.range",
		edit(`"points":\[\[1,0,[^,]*`, `"points":[[1,0,5`):               "outside the plot",
		edit(`"points":\[\[1,`, `"points":[[2,`):                         "out of order",
		edit(`"frames":\["[^"]{12}`, `"frames":["AAAAAAAAwH8A`):          "not a finite number",
		edit(`"frames":\["`, `"frames":["!`):                             "damaged",
		edit(`"view":"network"`, `"view":"<b>"`):                         "no view",
		edit(`"walking":true`, `"walking":true,"page":21`):               "do not fit",
		edit(`"gradient":\[`, `"gradient":[0,`):                          "do not fit",
		edit(`"points":\[\[1,0,[^,]*`, `"points":[[1,0,null`):            "five to eight numbers",
		edit(`"points":\[\[1,0,[^,]*`, `"points":[[1,0,"1"`):             "five to eight numbers",
		edit(`"points":\[\[1,0,[^,]*,`, `"points":[[1,0,`):               "five to eight numbers",
		edit(`"points":\[\[`, `"points":[[1,1,1,1,`):                     "five to eight numbers",
		edit(`"heads":0`, `"heads":0.5`):                                 "class.heads needs a whole number here, not 0.5",
		edit(`"frames":\[`, `"frames":[7,`):                              "frames needs text at [0]",
		strings.TrimSuffix(clean, "}\n") + ",}\n":                        "not valid JSON",
		edit(`"started":"[^"]*`, `"started":"9999-12-31T23:59:59-05:00`): "no possible date",
		edit(`"seq":2,`, `"seq":2,"trace":{},`):                          "no walk is under way",
		edit(`"hidden":\[3\]`, `"hidden":null`):                          "network.hidden",
		clean + clean:                                                    "a second recording",
		"<!doctype html>\n":                                              "a web page",
		edit(`"heads":0`, `"heads":-1`):                                  "head count",
		edit(`"title":"`, `"title":"`+strings.Repeat("a", 101)):          "the most is 100",
		header + "\n" + strings.Repeat("a", longestLine+1):               "longer than 4 MB",
	} {
		if _, _, err := read(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheSizeLimitCountsWhatAFileUnpacksTo(t *testing.T) {
	reader, err := NewReader(strings.NewReader(gzipped(sample(t) + strings.Repeat("\n", 1<<20))))
	if err != nil {
		t.Fatal(err)
	}
	reader.counted.N = 1 << 19 // as if all but this much of the limit had been read
	for _, err = range reader.Updates() {
		continue
	}
	if err != ErrTooLarge { //nolint:errorlint // it must come back unwrapped, to keep its code
		t.Errorf("got %v", err)
	}
}

// Whatever an upload stores must be accepted again when it is downloaded.
func FuzzReader(f *testing.F) {
	clean := sample(f)
	header, _, _ := strings.Cut(clean, "\n")
	f.Add(clean)
	f.Fuzz(func(t *testing.T, file string) {
		stored, _, err := read(strings.NewReader(file))
		if err != nil {
			return
		}
		if again, _, err := read(strings.NewReader(header + "\n" + stored)); err != nil || again != stored {
			t.Errorf("%d bytes were stored, and %d came back: %v", len(stored), len(again), err)
		}
	})
}
