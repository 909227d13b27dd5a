package pdf

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/picture"
	"github.com/chalknet/chalknet/frontend/i18n"
)

// rendererArgument makes the program draw the PDF that is its standard input, and write reports to its standard output.
const rendererArgument = "--render-pdf"

const (
	instances      = 2 // of PDFium, which draw alternate pages
	instanceMemory = 384 << 20
	wasmPageBytes  = 64 << 10
)

// The renderer takes over here and not in main, so that every program that can call Convert, a test among them, is one.
func init() {
	if len(os.Args) != 2 || os.Args[1] != rendererArgument {
		return
	}
	giveWay()
	if err := render(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func render(file *os.File, output io.Writer) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	pool, err := startPDFium()
	if err != nil {
		return err
	}

	var sending sync.Mutex
	reports := gob.NewEncoder(output)
	send := func(r report) {
		sending.Lock()
		defer sending.Unlock()
		if reports.Encode(r) != nil || r.Problem != nil {
			os.Exit(1) // the server has gone, or wants no more
		}
	}

	var documents []document
	for range min(instances, runtime.GOMAXPROCS(0)) {
		instance, err := pool.GetInstanceWithContext(context.Background())
		if err != nil {
			return err
		}
		opened, problem := open(instance, io.NewSectionReader(file, 0, info.Size()))
		if problem != nil {
			send(report{Problem: problem})
		}
		documents = append(documents, opened)
	}
	send(report{Title: documents[0].title(), Pages: documents[0].pages})

	var taken atomic.Int64
	var drawing sync.WaitGroup
	for _, d := range documents {
		drawing.Go(func() {
			for index := int(taken.Add(1) - 1); index < d.pages; index = int(taken.Add(1) - 1) {
				send(d.reportOn(index))
			}
		})
	}
	drawing.Wait()
	return nil
}

// startPDFium compiles PDFium, which takes seconds, unless the user's cache folder has the result from last time.
func startPDFium() (pdfium.Pool, error) {
	runtimeConfig := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(instanceMemory / wasmPageBytes)
	ctx := experimental.WithCompilationWorkers(context.Background(), min(4, runtime.GOMAXPROCS(0)))
	config := webassembly.Config{
		Context:  experimental.WithMemoryAllocator(ctx, reserveMemories()),
		MaxTotal: instances, Stdout: io.Discard, Stderr: io.Discard,
		FSConfig: wazero.NewFSConfig(), // or else it could read the whole disk
	}
	if caches, err := os.UserCacheDir(); err == nil {
		folder := filepath.Join(caches, "chalknet", "pdfium")
		if cache, err := wazero.NewCompilationCacheWithDir(folder); err == nil {
			config.RuntimeConfig = runtimeConfig.WithCompilationCache(cache)
			if pool, err := webassembly.Init(config); err == nil {
				return pool, nil
			}
			_ = os.RemoveAll(folder) // it is damaged, or cannot be written
		}
	}
	config.RuntimeConfig = runtimeConfig
	return webassembly.Init(config)
}

// reservedMemory grows in place. Growing by copying, as wazero does by itself, could take twice the limit.
type reservedMemory []byte

// reserveMemories must come before compiling. Memory that has been used must be cleared, whereas
// memory straight from the system costs nothing until it is touched.
func reserveMemories() experimental.MemoryAllocatorFunc {
	debug.SetGCPercent(10) // the collector counts all of it as in use
	reserved := make(chan reservedMemory, instances)
	for range instances {
		reserved <- make(reservedMemory, instanceMemory)
	}
	return func(_, _ uint64) experimental.LinearMemory { return <-reserved }
}

func (m reservedMemory) Reallocate(size uint64) []byte { return m[:size] }

func (reservedMemory) Free() {}

// document is the PDF as one instance has opened it.
type document struct {
	pdfium.Pdfium
	handle references.FPDF_DOCUMENT
	pages  int
}

func open(instance pdfium.Pdfium, file *io.SectionReader) (document, *i18n.Message) {
	opened, err := instance.OpenDocument(&requests.OpenDocument{FileReader: file, FileReaderSize: file.Size()})
	if errors.Is(err, pdfiumerrors.ErrPassword) || errors.Is(err, pdfiumerrors.ErrSecurity) {
		return document{}, i18n.New("pdf.encrypted")
	} else if err != nil {
		return document{}, i18n.New("pdf.damaged")
	}
	counted, err := instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil || counted.PageCount < 1 {
		return document{}, i18n.New("pdf.damaged")
	} else if counted.PageCount > MaxPages {
		return document{}, i18n.New("pdf.tooManyPages", "count", counted.PageCount, "most", MaxPages)
	}
	return document{instance, opened.Document, counted.PageCount}, nil
}

func (d document) title() string {
	title, err := d.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: d.handle, Tag: "Title"})
	if err != nil {
		return ""
	}
	return cleanTitle(title.Value)
}

func (d document) reportOn(index int) report {
	page := requests.Page{ByIndex: &requests.PageByIndex{Document: d.handle, Index: index}}
	drawn, drawErr := d.draw(page)
	text, textErr := d.text(page)
	if drawErr != nil || textErr != nil {
		return report{Problem: i18n.New("pdf.pageFailed", "number", index+1)}
	}
	return report{Index: index, Picture: drawn, Text: cleanText(text)}
}

// draw makes a picture of the page on white paper, with its longer side as long as a picture's can be.
func (d document) draw(page requests.Page) (picture.Picture, error) {
	points, err := d.GetPageSize(&requests.GetPageSize{Page: page}) // as rotated and cropped
	if err != nil {
		return picture.Picture{}, err
	}
	side := func(length float64) int {
		return min(max(1, int(math.Round(length/max(points.Width, points.Height)*picture.MaxSide))), picture.MaxSide)
	}
	width, height := side(points.Width), side(points.Height)
	created, err := d.FPDFBitmap_Create(&requests.FPDFBitmap_Create{Width: width, Height: height})
	if err != nil {
		return picture.Picture{}, err
	}
	bitmap := created.Bitmap
	defer d.FPDFBitmap_Destroy(&requests.FPDFBitmap_Destroy{Bitmap: bitmap}) //nolint:errcheck // the process is short-lived

	_, fillErr := d.FPDFBitmap_FillRect(&requests.FPDFBitmap_FillRect{Bitmap: bitmap, Width: width, Height: height, Color: 0xffffffff})
	_, drawErr := d.FPDF_RenderPageBitmap(&requests.FPDF_RenderPageBitmap{
		Bitmap: bitmap, Page: page, SizeX: width, SizeY: height,
		Flags: enums.FPDF_RENDER_FLAG_ANNOT | enums.FPDF_RENDER_FLAG_REVERSE_BYTE_ORDER,
	})
	drawn, err := d.FPDFBitmap_GetBuffer(&requests.FPDFBitmap_GetBuffer{Bitmap: bitmap})
	if err := errors.Join(fillErr, drawErr, err); err != nil {
		return picture.Picture{}, err
	}
	for alpha := 3; alpha < len(drawn.Buffer); alpha += 4 {
		drawn.Buffer[alpha] = 0xff // PDFium promises nothing of the fourth byte
	}
	return picture.New(&image.RGBA{Pix: drawn.Buffer, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}), nil
}

func (d document) text(page requests.Page) (string, error) {
	loaded, err := d.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return "", err
	}
	defer d.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage}) //nolint:errcheck // the process is short-lived
	// Cleaning shortens the text, so more is read than can be kept.
	read, err := d.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: loaded.TextPage, Count: 2 * demos.MaxPageText})
	if err != nil {
		return "", err
	}
	return read.Text, nil
}
