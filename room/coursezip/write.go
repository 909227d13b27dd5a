package coursezip

import (
	"archive/zip"
	"compress/flate"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"
)

// Writer streams a course's zip. The caller adds files, lists them in the manifest, and closes it.
type Writer struct {
	Manifest
	archive *zip.Writer
}

// NewWriter starts a zip.
func NewWriter(w io.Writer, title string) *Writer {
	archive := zip.NewWriter(w)
	// A term's recordings are gigabytes, and classes are running on the same processor.
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	return &Writer{Manifest{format, version, title, []Class{}, []Assignment{}, []string{}}, archive}
}

var notForNames = regexp.MustCompile(`[^\pL\pM\pN]+`)

// Name returns a path that any system can unpack. Its number keeps it apart from others, and from the names that Windows reserves.
func Name(folder string, number int, title string) string {
	const longestTitle = 40
	words := strings.Trim(notForNames.ReplaceAllString(title, "-"), "-")
	return strings.TrimSuffix(fmt.Sprintf("%s/%02d-%.*s", folder, number, longestTitle, words), "-")
}

// Add puts in the file that write makes.
func (w *Writer) Add(name string, write func(io.Writer) error) error {
	entry, err := w.archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
	if err != nil {
		return err
	}
	return write(entry)
}

// AddJSON puts in a value, for people to read too.
func (w *Writer) AddJSON(name string, value any) error {
	return w.Add(name, func(entry io.Writer) error {
		encoder := json.NewEncoder(entry)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(value)
	})
}

// Close adds the manifest, and ends the zip.
func (w *Writer) Close() error {
	if err := w.AddJSON(ManifestEntry, w.Manifest); err != nil {
		return err
	}
	return w.archive.Close()
}
