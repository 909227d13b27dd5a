// Package lessonzip packs a lesson's file and its pictures in one zip, and unpacks one on any server.
package lessonzip

import (
	"archive/zip"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/chalknet/chalknet/demos"
)

// The entries of a zip, beside its pictures.
const (
	lessonEntry = "lesson.json"
	// missingEntry names pictures that the lesson lacked already, so that their absence is not taken for damage.
	missingEntry = "missing-pictures.txt"
)

// Write packs a lesson. For a picture that the server lacks, load returns no data and no error.
func Write(w io.Writer, lesson *demos.Lesson, load func(name string) ([]byte, error)) error {
	archive := zip.NewWriter(w)
	add := func(name string, method uint16, data []byte) error {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: method, Modified: time.Now()})
		if err == nil {
			_, err = entry.Write(data)
		}
		return err
	}
	if err := add(lessonEntry, zip.Deflate, lesson.File); err != nil {
		return err
	}
	missing := picturesShown(lesson.File)
	for _, name := range lesson.Pictures {
		data, err := load(name)
		if err == nil && data != nil {
			missing = slices.DeleteFunc(missing, func(shown string) bool { return shown == name })
			err = add(name, zip.Store, data) // it is compressed already
		}
		if err != nil {
			return err
		}
	}
	if len(missing) > 0 {
		if err := add(missingEntry, zip.Deflate, []byte(strings.Join(missing, "\n"))); err != nil {
			return err
		}
	}
	return archive.Close()
}
