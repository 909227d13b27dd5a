package pdf

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/pdf/pdftest"
	"github.com/chalknet/chalknet/demos/picture"
)

func TestMain(m *testing.M) {
	build, _ := debug.ReadBuildInfo()
	if !slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		goleak.VerifyTestMain(m)
	}
	// Compiling PDFium takes ten times as long under the race detector, so the renderer is this package built without it.
	folder := must(os.MkdirTemp("", "renderer"))
	program := filepath.Join(folder, "renderer.exe")
	if output, err := exec.Command("go", "test", "-c", "-vet=off", "-o", program).CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %s", err, output))
	}
	rendererProgram = func() (string, error) { return program, nil }
	goleak.VerifyTestMain(m, goleak.Cleanup(func(code int) {
		_ = os.RemoveAll(folder)
		os.Exit(code)
	}))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// convert returns the pictures by name too. It calls onProgress, if there is one, with the number of pages done.
func convert(ctx context.Context, tb testing.TB, data []byte, onProgress func(done int)) (Document, map[string][]byte, error) {
	tb.Helper()
	file := must(os.Create(filepath.Join(tb.TempDir(), "slides.pdf")))
	defer file.Close()
	must(file.Write(data))
	pictures := map[string][]byte{}
	document, err := Convert(ctx, file, func(p picture.Picture) error {
		pictures[p.Name] = p.Data
		return nil
	}, func(done, _ int) error {
		if onProgress != nil {
			onProgress(done)
		}
		return nil
	})
	return document, pictures, err
}

func TestEachPageBecomesAPictureAndItsText(t *testing.T) {
	const redCorner = "1 0 0 rg 0 0 96 54 re f" // at the bottom left
	grain := make([]byte, 3*400*400)
	must(rand.NewChaCha8([32]byte{}).Read(grain))
	scan := pdftest.Page{Content: fmt.Sprintf("960 0 0 540 0 0 cm BI /W 400 /H 400 /BPC 8 /CS /RGB /F /AHx ID %x> EI", grain)}
	var progress []int
	document, pictures, err := convert(t.Context(), t, pdftest.File{Title: "Lecture 4", Pages: []pdftest.Page{
		pdftest.Slide("One neuron", "  draws   a line"),
		{Content: redCorner},
		{Content: redCorner, Entries: "/Rotate 90"},
		{Content: redCorner, Entries: "/CropBox [0 0 200 200]"},
		{Entries: "/MediaBox [0 0 14400 3]"},
		{Entries: "/MediaBox [0 0 500000 500000]"},
		scan,
	}}.Bytes(), func(done int) { progress = append(progress, done) })
	if err != nil {
		t.Fatal(err)
	}
	if document.Title != "Lecture 4" || document.Pages[0].Text != "One neuron\ndraws a line" || !slices.Equal(progress, []int{0, 1, 2, 3, 4, 5, 6, 7}) {
		t.Errorf("got the title %q, the text %q and the progress %v", document.Title, document.Pages[0].Text, progress)
	}

	red, white := color.RGBA{255, 0, 0, 255}, color.RGBA{255, 255, 255, 255}
	for k, want := range []struct {
		size, at image.Point
		colour   color.RGBA
	}{
		{image.Pt(1920, 1080), image.Pt(0, 0), white},
		{image.Pt(1920, 1080), image.Pt(5, 1075), red},
		{image.Pt(1080, 1920), image.Pt(5, 5), red},
		{image.Pt(1920, 1920), image.Pt(900, 1500), red},
		{image.Pt(1920, 1), image.Pt(0, 0), white},
		{image.Pt(1920, 1920), image.Pt(0, 0), white},
	} {
		page := document.Pages[k]
		drawn, _, err := image.Decode(bytes.NewReader(pictures[page.Picture]))
		if err != nil {
			t.Fatal(err)
		}
		got := color.RGBAModel.Convert(drawn.At(want.at.X, want.at.Y))
		if drawn.Bounds().Size() != want.size || image.Pt(int(page.Width), int(page.Height)) != want.size || got != want.colour {
			t.Errorf("page %d is %v, says %d×%d, and has %v at %v", k+1, drawn.Bounds(), page.Width, page.Height, got, want.at)
		}
	}
	if scanned := document.Pages[6]; !strings.HasSuffix(scanned.Picture, ".jpg") || scanned.Text != "" {
		t.Errorf("the scanned page is %+v", scanned)
	}
}

func TestABadPDFIsRefusedWithItsCause(t *testing.T) {
	slide := pdftest.Slide("A slide")
	whole := pdftest.File{Pages: []pdftest.Page{slide}}.Bytes()
	for want, data := range map[string][]byte{
		"needs a password":   pdftest.File{Pages: []pdftest.Page{slide}, HasPassword: true}.Bytes(),
		"has 301 pages":      pdftest.File{Pages: make([]pdftest.Page, MaxPages+1)}.Bytes(),
		"Page 2 of":          pdftest.File{Pages: []pdftest.Page{slide, {IsMissing: true}, slide}}.Bytes(),
		"is damaged.":        []byte("%PDF-1.7\nnothing more\n%%EOF"),
		"its end is missing": whole[:len(whole)/2],
	} {
		if _, _, err := convert(t.Context(), t, data, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, which does not say %q", err, want)
		}
	}
}

func TestAPageThatTakesTooLongIsNamedOrCanBeCancelled(t *testing.T) {
	endless := pdftest.File{Pages: []pdftest.Page{{}, {Content: strings.Repeat("0 0 m 960 1 l 950 540 l f\n", 200_000)}}}.Bytes()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, _, err := convert(ctx, t, endless, func(int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled conversion gave %v", err)
	}

	defer func(usual time.Duration) { longestPage = usual }(longestPage)
	_, _, err := convert(t.Context(), t, endless, func(done int) {
		if done == 1 {
			longestPage = 10 * time.Millisecond
		}
	})
	if err == nil || !strings.Contains(err.Error(), "Page 2 of that PDF takes too long") {
		t.Errorf("got %v", err)
	}
}

func TestTextIsCleanedForScreenReaders(t *testing.T) {
	for text, want := range map[string]string{
		"\uf0a7 Over\ufb01tting\r\n\r\n\u00a0regu\u0002larised\ufffe\x00": "Overfitting\nregularised",
		"𝑤\t= x² + e\u0301":                      "w = x² + é",
		strings.Repeat("é", demos.MaxPageText+1): strings.Repeat("é", demos.MaxPageText),
	} {
		if got := cleanText(text); got != want {
			t.Errorf("%.40q became %.40q", text, got)
		}
	}
	for title, want := range map[string]string{
		"Week 4:\nneurons": "Week 4: neurons", "Presentation skills": "Presentation skills",
		"PowerPoint Presentation": "", "Microsoft Word - notes.docx": "", "Slide 1": "", "Untitled presentation": "",
	} {
		if got := cleanTitle(title); got != want {
			t.Errorf("the title %q became %q", title, got)
		}
	}
}

// BenchmarkSixtyPages includes starting the renderer, with PDFium compiled afresh and with it cached.
// CHALKNET_BENCH_PDF may name a PDF to use in place of the generated one.
func BenchmarkSixtyPages(b *testing.B) {
	var deck pdftest.File
	for k := range 60 {
		page := pdftest.Slide(slices.Repeat([]string{fmt.Sprint("Gradient descent takes step ", k, " against the gradient of the cost")}, 6)...)
		page.Content += " 0.1 0.2 0.4 rg 0 500 960 40 re f 0.9 0.5 0.2 RG 4 w 60 160 m 200 20 500 20 900 60 c S"
		deck.Pages = append(deck.Pages, page)
	}
	data := deck.Bytes()
	if path := os.Getenv("CHALKNET_BENCH_PDF"); path != "" {
		data = must(os.ReadFile(path))
	}
	run := func(b *testing.B) {
		b.Helper()
		if _, _, err := convert(b.Context(), b, data, nil); err != nil {
			b.Fatal(err)
		}
	}
	emptyCache := func(b *testing.B) {
		b.Helper()
		for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
			b.Setenv(variable, b.TempDir())
		}
	}
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			emptyCache(b)
			run(b)
		}
	})
	b.Run("later", func(b *testing.B) {
		emptyCache(b)
		run(b)
		for b.Loop() {
			run(b)
		}
	})
}
