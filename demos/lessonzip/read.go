package lessonzip

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/picture"
	"github.com/chalknet/chalknet/demos/safezip"
	"github.com/chalknet/chalknet/frontend/i18n"
)

// The limits of a zip.
const (
	// MaxBytes holds both packed and unpacked. It is above a PDF's, whose scanned pages may grow as pictures.
	MaxBytes = 500 << 20

	maxPictures = 2000
)

// Read unpacks a lesson, whose scenes may have mistakes. It encodes each picture afresh and hands it to keep, and tells
// progress how many are done, starting with none. An error from either ends it. Any other is an *i18n.Message.
func Read(file io.ReaderAt, size int64, keep func(picture.Picture) error, progress func(done, total int) error) (*demos.Lesson, error) {
	a, err := open(file, size)
	if err != nil {
		return nil, err
	}
	lesson, err := a.readLesson()
	if err != nil {
		return nil, err
	}
	names, err := a.picturesOf(lesson)
	if err != nil {
		return nil, err
	}
	renamed, byHash := map[string]string{}, []string{}
	for done, name := range names {
		if err := progress(done, len(names)); err != nil {
			return nil, err
		}
		read, err := readPicture(a.find(name))
		if err == nil {
			err = keep(read)
		}
		if err != nil {
			return nil, err
		}
		if demos.IsPictureName(name) {
			byHash = append(byHash, name, read.Name)
		} else {
			renamed[name] = read.Name
		}
	}
	// A hash is renamed wherever it stands, since that is how a lesson's pictures are found.
	text := []byte(strings.NewReplacer(byHash...).Replace(string(lesson.File)))
	if len(renamed) > 0 {
		text = renamePictures(text, func(name string) string { return cmp.Or(renamed[name], name) })
	}
	return readDraft(text)
}

// archive is a zip's files, without the folders and the notes that a Mac adds.
type archive struct {
	lesson *zip.File
	byPath map[string]*zip.File
	byName map[string]*zip.File // the first of each name, in whichever folder
}

func open(file io.ReaderAt, size int64) (*archive, error) {
	entries, err := safezip.List(file, size)
	if errors.Is(err, safezip.ErrTooManyFiles) {
		return nil, i18n.New("zip.tooManyFiles", "most", maxPictures)
	} else if program := programOf(entries); program != "" {
		return nil, i18n.New("upload.saveAsPDF", "program", program)
	} else if err == nil {
		entries, err = safezip.Files(entries, MaxBytes)
	}
	if err != nil {
		return nil, err
	}

	a := &archive{byPath: map[string]*zip.File{}, byName: map[string]*zip.File{}}
	var lessons []*zip.File
	for _, entry := range entries {
		name := safezip.PlainPath(entry.Name)
		base := path.Base(name)
		a.byPath[name], a.byName[base] = entry, cmp.Or(a.byName[base], entry)
		if path.Ext(base) == ".json" {
			lessons = append(lessons, entry)
		}
	}
	if manifest := a.byName["course.json"]; manifest != nil {
		if text, _ := readText(manifest); bytes.Contains(text, []byte(`"chalknet-course"`)) {
			return nil, i18n.New("zip.isCourse")
		}
	}
	if a.lesson = a.byName[lessonEntry]; a.lesson == nil && len(lessons) == 1 {
		a.lesson = lessons[0]
	} else if a.lesson == nil {
		return nil, i18n.New("zip.noLesson")
	}
	return a, nil
}

// programOf names the program whose document the zip is, if it is one.
func programOf(entries []*zip.File) string {
	for _, entry := range entries {
		switch name := entry.Name; {
		case name == "ppt/presentation.xml":
			return "PowerPoint"
		case name == "word/document.xml":
			return "Word"
		case name == "META-INF/manifest.xml":
			return "OpenDocument"
		case name == "index.apxl" || strings.HasSuffix(name, "Index/Document.iwa") || strings.HasSuffix(name, ".key/Index.zip"):
			return "Keynote"
		}
	}
	return ""
}

// find returns the entry that the lesson means by a name, or nil.
func (a *archive) find(name string) *zip.File {
	unescaped, _ := url.PathUnescape(name) // as Markdown writes a space
	folder := path.Dir(safezip.PlainPath(a.lesson.Name))
	written, meant := safezip.PlainPath(name), safezip.PlainPath(unescaped)
	return cmp.Or(a.byPath[path.Join(folder, written)], a.byPath[path.Join(folder, meant)], a.byName[path.Base(written)], a.byName[path.Base(meant)])
}

func (a *archive) readLesson() (*demos.Lesson, error) {
	text, err := readText(a.lesson)
	if err != nil {
		return nil, err
	}
	return readDraft(text)
}

func readDraft(text []byte) (*demos.Lesson, error) {
	lesson, err := demos.ReadDraft(text)
	if err != nil {
		return nil, i18n.New("command.badLesson", "cause", err)
	}
	return lesson, nil
}

// picturesOf returns the names to unpack. It refuses a zip that has lost a picture which the lesson shows.
func (a *archive) picturesOf(lesson *demos.Lesson) ([]string, error) {
	var excused []byte
	if entry := a.byName[missingEntry]; entry != nil {
		excused, _ = readText(entry) // if it is damaged, the pictures are reported
	}
	shown := picturesShown(lesson.File)
	if len(shown) > maxPictures || len(lesson.Pictures) > maxPictures {
		return nil, i18n.New("zip.tooManyFiles", "most", maxPictures)
	}
	for _, name := range shown {
		if a.find(name) == nil && !bytes.Contains(excused, []byte(name)) {
			return nil, i18n.New("zip.missingPicture", "picture", i18n.Clip(name))
		}
	}
	names := slices.Compact(slices.Sorted(slices.Values(slices.Concat(shown, lesson.Pictures))))
	return slices.DeleteFunc(names, func(name string) bool { return a.find(name) == nil }), nil
}

func readText(entry *zip.File) ([]byte, error) {
	return readEntry(entry, func(r io.Reader) ([]byte, error) {
		text, err := demos.ReadText(r)
		if errors.Is(err, demos.ErrTooLarge) {
			return nil, i18n.New("server.unreadableFile", "cause", err)
		}
		return text, err
	})
}

func readPicture(entry *zip.File) (picture.Picture, error) { return readEntry(entry, picture.Read) }

// readEntry names the entry in whatever goes wrong with it.
func readEntry[T any](entry *zip.File, read func(io.Reader) (T, error)) (value T, _ error) {
	unpacked, err := entry.Open()
	if err == nil {
		defer unpacked.Close()
		value, err = read(unpacked)
	}
	name := i18n.Clip(path.Base(entry.Name))
	if _, isExplained := errors.AsType[*i18n.Message](err); isExplained {
		return value, i18n.New("zip.badEntry", "entry", name, "cause", err)
	} else if err != nil {
		return value, i18n.New("zip.damagedEntry", "entry", name)
	}
	return value, nil
}
