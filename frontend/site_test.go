package frontend

import (
	"bytes"
	"encoding/json/v2"
	"errors"
	"io"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/frontend/i18n"
)

func TestTheStudentPageIsLight(t *testing.T) {
	files := allFiles(t)
	size, paths := 0, firstFiles(files, "/join")
	for _, path := range paths {
		size += len(files[path].Gzipped)
	}
	t.Logf("%d bytes in %v", size, paths)
	if size > 50_000 || len(paths) < 2 || len(paths) > 3 {
		t.Error("want at most 50 KB, in at most three files beside the request to join")
	}
}

func TestNoTextInARecordingCanEndItsElementInTheSavedPage(t *testing.T) {
	site, err := Build()
	if err != nil {
		t.Fatal(err)
	}
	const title = `</script><script>alert(1)</script><!-- \\<`
	var page strings.Builder
	// Version 2 of encoding/json leaves each "<" as it is.
	if err := site.WriteOffline(&page, func(w io.Writer) error { return json.MarshalWrite(w, title) }); err != nil {
		t.Fatal(err)
	}
	_, element, _ := strings.Cut(page.String(), `class="recording">`)
	content, _, _ := strings.Cut(element, "<")
	var got string
	if err := json.Unmarshal([]byte(content), &got); err != nil || got != title {
		t.Errorf("the element holds %s: %v", content, err)
	}
}

func TestAPageCarriesOnlyItsOwnRowsAndSentences(t *testing.T) {
	files := allFiles(t)
	text, err := readCatalogue(i18n.Files, "en")
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]map[string]bool{
		"/join":    {"readouts.cost": true, "ask.reveal": false, "step.derivative.title": false, "move.turn": false},
		"/console": {"vote.tap": true, "ask.reveal": true, "move.turn": true, "replay.damaged": false},
	} {
		var code strings.Builder
		for _, name := range firstFiles(files, path) {
			code.Write(files[name].Body)
		}
		for key, isWanted := range want {
			if text.sentences[key] == nil || strings.Contains(code.String(), `"`+key+`":`) != isWanted {
				t.Errorf("%s should load %s before its first plot: %t", path, key, isWanted)
			}
		}
	}
}

func TestTheStylesOfLaterViewsLoadWithThem(t *testing.T) {
	files, rule := allFiles(t), []byte("#keys{")
	var later []string
	for path, file := range files {
		if strings.HasSuffix(path, ".css") && bytes.Contains(file.Body, rule) {
			later = append(later, path)
		}
	}
	if len(later) != 2 || bytes.Contains(files["/join"].Body, rule) || !bytes.Contains(files["/console"].Body, rule) {
		t.Errorf("the rule is in %v; want it in a sheet each for the student and the replay, and in the console's page", later)
	}
}

// firstFiles returns a page, its script and that script's static imports, all of which load before the first plot.
func firstFiles(files map[string]File, page string) []string {
	needs := regexp.MustCompile(`(?:src="assets/|from"\./|import"\./)([\w-]+\.js)"`)
	paths := []string{page}
	for i := 0; i < len(paths); i++ {
		for _, match := range needs.FindAllSubmatch(files[paths[i]].Body, -1) {
			paths = append(paths, "/assets/"+string(match[1]))
		}
	}
	return paths
}

func TestARowThatTheBundlerCannotPlaceIsRefused(t *testing.T) {
	for row, isRefused := range map[string]bool{
		`{ id: "a", pages: ["lab"] },`: false, `{ id: "a", pages: SOME },`: true, `{ id: "a", pages: ["lab"] }, // why`: true,
	} {
		if err := checkTable("views.js", "[\n  "+row+"\n]"); (err != nil) != isRefused {
			t.Errorf("%s: %v", row, err)
		}
	}
}

func allFiles(t *testing.T) map[string]File {
	t.Helper()
	site, err := Build()
	if err != nil {
		t.Fatal(err)
	}
	files, err := site.Files()
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestAScriptIsFoundThoughItsPageCameFromElsewhere(t *testing.T) {
	files := allFiles(t)
	script := firstFiles(files, "/join")[1]
	site, err := Build()
	if err != nil {
		t.Fatal(err)
	}
	if file, err := site.File(script); err != nil || !bytes.Equal(file.Body, files[script].Body) {
		t.Errorf("%s: %v", script, err)
	}
	if _, err := site.File("/assets/nonesuch.js"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
