// Package safezip lists the files in a zip that somebody has sent, within limits, and whichever system packed it.
package safezip

import (
	"archive/zip"
	"errors"
	"io"
	"math"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/chalknet/chalknet/frontend/i18n"
)

// maxDirectoryBytes bounds the list of entries, which is held in memory.
const maxDirectoryBytes = 2 << 20

// ErrTooManyFiles is for the caller to word, since it knows what the zip should hold.
var ErrTooManyFiles = errors.New("the zip's list of entries is too long")

// List returns all of a zip's entries. An error is ErrTooManyFiles or an *i18n.Message.
func List(file io.ReaderAt, size int64) ([]*zip.File, error) {
	limited := &limitedReader{file, maxDirectoryBytes}
	listed, err := zip.NewReader(limited, size)
	if limited.left < 0 {
		return nil, ErrTooManyFiles
	} else if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no entry is ever written to disk under its name
		return nil, i18n.New("zip.damaged")
	}
	limited.left = math.MaxInt64
	return listed.File, nil
}

// Files leaves out the folders and the notes that a Mac adds. It refuses entries that are encrypted, or too large together.
func Files(entries []*zip.File, maxBytes uint64) ([]*zip.File, error) {
	var unpacked uint64
	for _, entry := range entries {
		// No entry can give more than it declares, because archive/zip stops it there.
		if unpacked += min(entry.UncompressedSize64, maxBytes+1); unpacked > maxBytes {
			return nil, i18n.New("zip.unpacksTooLarge", "megabytes", maxBytes>>20)
		} else if isEncrypted := entry.Flags&1 != 0; isEncrypted {
			return nil, i18n.New("zip.encrypted")
		}
	}
	return slices.DeleteFunc(entries, func(entry *zip.File) bool {
		name := PlainPath(entry.Name)
		return entry.FileInfo().IsDir() || strings.HasPrefix(path.Base(name), ".") || strings.HasPrefix(name, "__macosx/")
	}), nil
}

// PlainPath returns a path as Windows, macOS and Linux would all agree on it.
func PlainPath(name string) string {
	return path.Clean(strings.ToLower(norm.NFC.String(strings.ReplaceAll(name, `\`, "/"))))
}

// limitedReader fails once it has read so many bytes.
type limitedReader struct {
	io.ReaderAt
	left int64
}

func (r *limitedReader) ReadAt(p []byte, offset int64) (int, error) {
	if r.left -= int64(len(p)); r.left < 0 {
		return 0, zip.ErrFormat
	}
	return r.ReaderAt.ReadAt(p, offset)
}
