package frontend

import (
	"encoding/json/v2"
	"io"
	"regexp"
	"strings"
	"testing"
)

func TestTheStudentPageIsLight(t *testing.T) {
	site, err := Build()
	if err != nil {
		t.Fatal(err)
	}
	// A page's script and its static imports load before the first plot.
	needs := regexp.MustCompile(`(?:src="assets/|from"\./|import"\./)([\w-]+\.js)"`)
	size, paths := 0, []string{"/join"}
	for i := 0; i < len(paths); i++ {
		size += len(site.Files[paths[i]].Gzipped)
		for _, match := range needs.FindAllSubmatch(site.Files[paths[i]].Body, -1) {
			paths = append(paths, "/assets/"+string(match[1]))
		}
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
	_, element, _ := strings.Cut(page.String(), `id="recording">`)
	content, _, _ := strings.Cut(element, "<")
	var got string
	if err := json.Unmarshal([]byte(content), &got); err != nil || got != title {
		t.Errorf("the element holds %s: %v", content, err)
	}
}
