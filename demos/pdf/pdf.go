// Package pdf turns each page of a PDF into a picture and its text, with PDFium compiled to WebAssembly.
//
// Go cannot preempt compiled WebAssembly, so a slow page would hold up the garbage collector, and with it every live
// room. PDFium therefore runs in a child process, which is this same program started again.
package pdf

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/picture"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
)

// The limits of a PDF.
const (
	MaxBytes = 100 << 20
	MaxPages = demos.MaxParts

	conversionMinutes = 10
	longestOpening    = 2 * time.Minute // which may include compiling PDFium
)

// Tests change these.
var (
	longestPage     = time.Minute
	rendererProgram = os.Executable
)

// turn lets one conversion run at a time.
var turn = make(chan struct{}, 1)

// Document is a converted PDF.
type Document struct {
	Title string // empty if the file has none worth using
	Pages []demos.Page
}

// report is what the renderer sends: first the title and the number of pages, and then each page, in any order.
type report struct {
	Title   string
	Pages   int
	Index   int
	Picture picture.Picture
	Text    string
	Problem *i18n.Message // which ends the conversion
}

// Convert draws every page of a file, once earlier conversions have ended. It hands each picture to keep, and tells
// progress how many are done, starting with none. An error from either ends it. If the file is at fault, the error is
// an *i18n.Message.
func Convert(ctx context.Context, file *os.File, keep func(picture.Picture) error, progress func(done, total int) error) (Document, error) {
	if err := checkEnding(file); err != nil {
		return Document{}, err
	}
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return Document{}, ctx.Err()
	}
	renderer, err := startRenderer(ctx, file)
	if err != nil {
		return Document{}, fmt.Errorf("starting the PDF renderer: %w", err)
	}
	defer renderer.stop()

	opened, err := renderer.next(longestOpening, i18n.New("pdf.tooSlowToOpen"))
	if err != nil {
		return Document{}, err
	}
	pages := make([]demos.Page, opened.Pages)
	for done := range pages {
		if err := progress(done, len(pages)); err != nil {
			return Document{}, err
		}
		awaited := slices.Index(pages, demos.Page{})
		drawn, err := renderer.next(longestPage, i18n.New("pdf.pageTooSlow", "number", awaited+1))
		if err == nil {
			err = keep(drawn.Picture)
		}
		if err != nil {
			return Document{}, err
		}
		pages[drawn.Index] = demos.Page{
			Picture: drawn.Picture.Name, Text: drawn.Text,
			Width: strictjson.Whole(drawn.Picture.Width), Height: strictjson.Whole(drawn.Picture.Height),
		}
	}
	return Document{opened.Title, pages}, progress(len(pages), len(pages))
}

// checkEnding refuses a file that was cut short, which PDFium may open and draw with parts missing.
func checkEnding(file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	ending := make([]byte, min(info.Size(), 64<<10))
	if _, err := file.ReadAt(ending, info.Size()-int64(len(ending))); err != nil {
		return err
	}
	if _, rest, found := bytes.CutLast(ending, []byte("%%EOF")); !found || bytes.Contains(rest, []byte(" obj")) {
		return i18n.New("pdf.cutShort")
	}
	return nil
}

// renderer is the child process.
type renderer struct {
	ctx     context.Context
	cancel  context.CancelFunc
	process *exec.Cmd
	reports *gob.Decoder
	stderr  strings.Builder
}

func startRenderer(ctx context.Context, file *os.File) (*renderer, error) {
	program, err := rendererProgram()
	if err != nil {
		return nil, err
	}
	r := &renderer{}
	r.ctx, r.cancel = context.WithTimeoutCause(ctx, conversionMinutes*time.Minute, i18n.New("pdf.tooSlow", "minutes", conversionMinutes))
	r.process = exec.CommandContext(r.ctx, program, rendererArgument)
	r.process.Stdin, r.process.Stderr = file, &r.stderr
	var output io.Reader
	if output, err = r.process.StdoutPipe(); err == nil {
		err = r.process.Start()
	}
	if err != nil {
		r.cancel()
		return nil, err
	}
	r.reports = gob.NewDecoder(output)
	return r, nil
}

// next waits for a report, and returns tooSlow if none comes in time.
func (r *renderer) next(patience time.Duration, tooSlow error) (report, error) {
	watchdog := time.AfterFunc(patience, func() { _ = r.process.Process.Kill() })
	var next report
	err := r.reports.Decode(&next)
	switch isInTime := watchdog.Stop(); {
	case r.ctx.Err() != nil:
		return next, context.Cause(r.ctx)
	case !isInTime:
		return next, tooSlow
	case err != nil:
		r.stop()
		return next, fmt.Errorf("the PDF renderer ended early (%w, %v): %.500s", err, r.process.ProcessState, r.stderr.String())
	case next.Problem != nil:
		return next, next.Problem
	}
	return next, nil
}

// stop kills the process and waits for it. It may be called twice.
func (r *renderer) stop() {
	r.cancel()
	_ = r.process.Wait() // its reports have said how it went
}
