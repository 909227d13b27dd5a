package lessonzip

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/picture"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func pictureOf(width int) picture.Picture {
	return picture.New(image.NewRGBA(image.Rect(0, 0, width, 1)))
}

// zipOf takes pairs of a name and its contents. It lets adjust falsify each header.
func zipOf(adjust func(*zip.FileHeader), entries ...string) []byte {
	var plain, adjusted bytes.Buffer
	archive := zip.NewWriter(&plain)
	for pair := range slices.Chunk(entries, 2) {
		must(io.WriteString(must(archive.CreateHeader(&zip.FileHeader{Name: pair[0]})), pair[1]))
	}
	must(0, archive.Close())
	if adjust == nil {
		return plain.Bytes()
	}
	archive = zip.NewWriter(&adjusted)
	for _, entry := range must(zip.NewReader(bytes.NewReader(plain.Bytes()), int64(plain.Len()))).File {
		header := entry.FileHeader
		adjust(&header)
		must(io.Copy(must(archive.CreateRaw(&header)), must(entry.OpenRaw())))
	}
	must(0, archive.Close())
	return adjusted.Bytes()
}

func read(data []byte) (lesson *demos.Lesson, kept []string, err error) {
	pictures := map[string]bool{}
	lesson, err = Read(bytes.NewReader(data), int64(len(data)), func(p picture.Picture) error {
		pictures[p.Name] = true
		return nil
	}, func(_, _ int) error { return nil })
	return lesson, slices.Sorted(maps.Keys(pictures)), err
}

func TestALessonComesBackFromItsZipMistakesAndAll(t *testing.T) {
	page, figure, lost := pictureOf(1), pictureOf(2), pictureOf(3)
	lesson := demos.StoredLesson(fmt.Appendf(nil, `{"version":2,"scenes":[{"page":{"picture":%q}},
		{"slide":"![a < b](%s) ![](%s) ![](typo.png)","rounds":9}]}`, page.Name, figure.Name, lost.Name))
	var packed bytes.Buffer
	must(0, Write(&packed, lesson, func(name string) ([]byte, error) {
		return map[string][]byte{page.Name: page.Data, figure.Name: figure.Data}[name], nil
	}))

	// Finder and Explorer put the files in a folder, and Finder adds notes on each.
	byFinder, byExplorer := []string{"Week 4/", ""}, []string{}
	for _, entry := range must(zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))).File {
		contents := string(must(io.ReadAll(must(entry.Open()))))
		byFinder = append(byFinder, "__MACOSX/Week 4/._"+entry.Name, "\x00\x05", "Week 4/"+entry.Name, contents)
		byExplorer = append(byExplorer, `Week 4\`+entry.Name, contents)
	}
	for k, data := range [][]byte{packed.Bytes(), zipOf(nil, byFinder...), zipOf(nil, byExplorer...)} {
		opened, kept, err := read(data)
		if err != nil {
			t.Fatalf("zip %d: %v", k, err)
		}
		if opened.ID != lesson.ID || opened.Parts[1].Problem == nil || !slices.Equal(kept, slices.Sorted(slices.Values([]string{page.Name, figure.Name}))) {
			t.Errorf("zip %d gave %s, with %v", k, opened.File, kept)
		}
	}
}

func TestPicturesAreEncodedAfreshAndRenamed(t *testing.T) {
	const falseName = "0123456789abcdef0123456789abcdef.jpg"
	a, b, c := pictureOf(1), pictureOf(2), pictureOf(3)
	const file = `{"version":2,"scenes":[{"page":{"picture":%q}},{"slide":"![A](%s \"title\") ![B](%s) ![C](%s) ![far](https://example.com/a.png) a.png"}]}`
	opened, kept, err := read(zipOf(nil,
		"week/mine.json", fmt.Sprintf(file, "a.png", "<figures/My café.PNG>", "My%20caf%C3%A9.png", falseName),
		"week/a.png", string(a.Data)+"<script>", "week/figures/my cafe\u0301.png", string(b.Data), "week/"+falseName, string(c.Data), "week/unused.png", "no picture"))
	if err != nil {
		t.Fatal(err)
	}
	if want := fmt.Sprintf(file, a.Name, b.Name, b.Name, c.Name); string(opened.File) != want || !slices.Equal(kept, opened.Pictures) {
		t.Errorf("got %s, with %v", opened.File, kept)
	}
}

func TestABadZipIsRefusedWithItsCause(t *testing.T) {
	const lesson = `{"version":2,"scenes":[{"slide":"![](a.png)"}]}`
	whole := []string{lessonEntry, lesson, "a.png", string(pictureOf(1).Data)}
	for want, data := range map[string][]byte{
		"That zip is damaged.":             zipOf(nil, whole...)[:100],
		"encrypted":                        zipOf(func(h *zip.FileHeader) { h.Flags |= 1 }, whole...),
		"more than the limit of 500 MB":    zipOf(func(h *zip.FileHeader) { h.UncompressedSize64 = 1 << 63 }, whole...),
		"“lesson.json” cannot be unpacked": zipOf(func(h *zip.FileHeader) { h.UncompressedSize64 = 10 }, whole...),
		"“a.png” cannot be unpacked":       bytes.Replace(zipOf(nil, whole...), []byte("IDAT"), []byte("IDAX"), 1),
		"too many files":                   zipOf(nil, slices.Repeat([]string{strings.Repeat("x", 60_000), ""}, 40)...),
		"“a.png”, which is not in":         zipOf(nil, whole[:2]...),
		"“a.png” in that zip. That is not": zipOf(nil, lessonEntry, lesson, "a.png", "text"),
		"at most 2 MB":                     zipOf(nil, lessonEntry, strings.Repeat("0", 3<<20)),
		"version 3":                        zipOf(nil, lessonEntry, `{"version":3,"scenes":[{}]}`),
		"no lesson.json":                   zipOf(nil, "slides.pdf", "%PDF-"),
		"PowerPoint files. Save":           zipOf(nil, "ppt/presentation.xml", ""),
		"Keynote files. Save":              zipOf(nil, "Index/Document.iwa", ""),
		"OpenDocument files. Save":         zipOf(nil, "META-INF/manifest.xml", ""),
	} {
		if _, kept, err := read(data); err == nil || !strings.Contains(err.Error(), want) || len(kept) > 0 {
			t.Errorf("got %v, which does not say %q", err, want)
		}
	}
}
