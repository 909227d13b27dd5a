package coursezip

import (
	"archive/zip"
	"errors"
	"io"
	"path"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/safezip"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/refusal"
)

// The limits of a course's zip.
const (
	MaxBytes int64 = 2000 << 20

	maxUnpackedBytes = 8000 << 20
	maxOfAKind       = 500
)

// Reader is a zip whose manifest is sound, and which has every file that an import reads.
type Reader struct {
	Manifest
	folder string // of the manifest, since a zip that is unpacked and packed again may gain one
	byPath map[string]*zip.File
}

// Open reads the manifest. Any error is a refusal.
func Open(file io.ReaderAt, size int64) (*Reader, error) {
	entries, err := safezip.List(file, size)
	switch {
	case errors.Is(err, safezip.ErrTooManyFiles):
		return nil, refusal.New(refusal.TooLarge, "courseFile.tooMany", "most", maxOfAKind)
	case err != nil:
	case !listsFirstEntry(file, entries):
		err = i18n.New("zip.damaged")
	default:
		entries, err = safezip.Files(entries, maxUnpackedBytes)
	}
	if err != nil {
		return nil, refusal.New(refusal.BadCourse, "courseFile.refused", "cause", err)
	}
	r, manifests := &Reader{byPath: map[string]*zip.File{}}, 0
	for _, entry := range entries {
		name := safezip.PlainPath(entry.Name)
		if r.byPath[name] = entry; path.Base(name) == ManifestEntry {
			r.folder, manifests = path.Dir(name), manifests+1
		}
	}
	switch {
	case manifests == 0:
		return nil, refusal.New(refusal.BadCourse, "courseFile.noManifest")
	case manifests > 1:
		return nil, refusal.New(refusal.BadCourse, "courseFile.severalCourses")
	}
	if err := r.Read(ManifestEntry, r.readManifest); err != nil {
		return nil, err
	}
	return r, r.checkFiles()
}

// listsFirstEntry catches a download that broke off. A zip is read from its end, where one of its lessons' zips may then pass for the whole.
func listsFirstEntry(file io.ReaderAt, entries []*zip.File) bool {
	const nameOffset = 30
	return len(entries) == 0 || slices.ContainsFunc(entries, func(entry *zip.File) bool {
		name := make([]byte, len(entry.Name))
		_, err := file.ReadAt(name, nameOffset)
		return err == nil && string(name) == entry.Name
	})
}

func (r *Reader) readManifest(file io.Reader) error {
	text, err := demos.ReadText(file)
	if errors.Is(err, demos.ErrTooLarge) {
		return refusal.New(refusal.TooLarge, "server.unreadableFile", "cause", err)
	}
	// The version comes first, since a newer manifest may differ in any other way.
	var kind struct {
		Format  string  `json:"format"`
		Version float64 `json:"version"`
	}
	if err == nil {
		err = strictjson.DecodeKnown(text, &kind)
	}
	switch {
	case err != nil:
		return err
	case kind.Format != format || kind.Version < 1:
		return i18n.New("courseFile.notAManifest")
	case kind.Version > version:
		return i18n.New("courseFile.newerVersion", "version", kind.Version, "known", version)
	}
	return strictjson.Decode(text, &r.Manifest)
}

// checkFiles lets each file be read once, so that the limit on the zip bounds the work.
func (r *Reader) checkFiles() error {
	if max(len(r.Classes), len(r.Assignments), len(r.Lessons)) > maxOfAKind {
		return refusal.New(refusal.TooLarge, "courseFile.tooMany", "most", maxOfAKind)
	}
	needed, seen := slices.Clone(r.Lessons), map[*zip.File]bool{}
	for _, class := range r.Classes {
		needed = append(needed, class.Recording)
	}
	for _, name := range needed {
		entry := r.find(name)
		if entry == nil {
			return refusal.New(refusal.BadCourse, "courseFile.missing", "entry", name[:min(len(name), longestName)])
		} else if seen[entry] {
			return refusal.New(refusal.BadCourse, "courseFile.listedTwice", "entry", name[:min(len(name), longestName)])
		}
		seen[entry] = true
	}
	for _, a := range r.Assignments {
		if a.Lesson != "" && !slices.Contains(r.Lessons, a.Lesson) {
			return refusal.New(refusal.BadCourse, "courseFile.unlistedLesson", "title", i18n.Clip(a.Title))
		}
	}
	return nil
}

// longestName bounds a path in a message. It is long enough to show all of one that Name made.
const longestName = 200

func (r *Reader) find(name string) *zip.File {
	return r.byPath[path.Join(r.folder, safezip.PlainPath(name))]
}

// Read hands one of the manifest's files to read, and names that file in whatever is wrong with it.
func (r *Reader) Read(name string, read func(io.Reader) error) error {
	entry := r.find(name)
	name = name[:min(len(name), longestName)]
	damaged := refusal.New(refusal.BadCourse, "zip.damagedEntry", "entry", name)
	unpacked, err := entry.Open()
	if err != nil {
		return damaged
	}
	defer unpacked.Close()
	watched := &watchedReader{Reader: unpacked}
	if err = read(watched); watched.failure != nil { // a recording's reader would take that for a file that was cut short
		return damaged
	}
	return Blame(name, err)
}

// Blame names the part of a course's file that an error is about, unless the server is at fault.
func Blame(part string, err error) error {
	refused, isRefusal := errors.AsType[*refusal.Error](err)
	if isRefusal && (refused.Code == refusal.NotSaved || refused.Code == refusal.Unavailable) {
		return err
	}
	if _, isExplained := errors.AsType[*i18n.Message](err); !isExplained {
		return err
	}
	return refusal.New(refusal.BadCourse, "zip.badEntry", "entry", part, "cause", err)
}

type watchedReader struct {
	io.Reader
	failure error
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		w.failure = err
	}
	return n, err
}
