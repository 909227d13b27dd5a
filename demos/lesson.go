package demos

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
)

// LessonVersion is the newest version of the file. From version 2 on, dollar signs in notes and questions enclose TeX.
const LessonVersion = 2

// The limits of a lesson.
const (
	// MaxLessonBytes leaves room for the command that carries a lesson.
	MaxLessonBytes = MaxSceneBytes - 1<<10
	MaxParts       = 300
)

// Lesson is a checked lesson. It never changes, and in JSON it is its file.
type Lesson struct {
	ID string // a hash of the file, and so the name of this revision
	// ListID is its id on the teacher's list, which outlasts edits, or a built-in lesson's name. It is empty if it came from neither.
	ListID   string
	Title    string // empty if the file gives none
	Parts    []Part
	File     json.RawMessage
	Pictures []string // that the file names
}

// MarshalJSON implements json.Marshaler.
func (l *Lesson) MarshalJSON() ([]byte, error) { return l.File, nil }

// UnmarshalJSON reads a lesson's file. Its errors name the scene and the key at fault.
func (l *Lesson) UnmarshalJSON(data []byte) error {
	type header struct {
		Version float64 `json:"version"`
	}
	var file struct {
		header
		Title  string            `json:"title"`
		Decks  map[string]Deck   `json:"decks"`
		Scenes []json.RawMessage `json:"scenes"`
	}
	err := strictjson.Decode(data, &file)
	if err != nil {
		// Decoding stopped at the mistake, which may be a newer lesson's key that comes before its version.
		_ = strictjson.DecodeKnown(data, &file.header)
	}
	// The limit and the hash are of the file as a journal carries it, with its < and & escaped.
	carried, _ := json.Marshal(json.RawMessage(data)) // if this fails, so has decoding
	switch {
	case len(carried) > MaxLessonBytes:
		return i18n.New("lessonFile.tooLarge", "megabytes", MaxSceneBytes>>20)
	case file.Version > LessonVersion:
		return i18n.New("lessonFile.newerVersion", "version", file.Version, "known", LessonVersion)
	case err != nil:
		return err
	}
	if err := cmp.Or(checkPartCount(len(file.Scenes)), CheckTitle(file.Title)); err != nil {
		return err
	}

	var parts []Part
	for k, part := range readParts(file.Scenes, file.Version) {
		if part.Problem != nil && part.Title != "" {
			return i18n.New("lessonFile.inTitledScene", "number", k+1, "title", i18n.Clip(part.Title), "cause", part.Problem)
		} else if part.Problem != nil {
			return i18n.New("lessonFile.inScene", "number", k+1, "cause", part.Problem)
		}
		parts = append(parts, part)
	}
	*l = *newLesson(carried, file.Title, parts)
	return nil
}

// StoredLesson reads a lesson that was accepted once, perhaps by an older Chalknet. It never fails, so that a
// stricter check cannot keep a room from loading: a scene that is refused today gets a Problem, and the rest
// are still read. A file with no scenes to read has one part, whose Problem says why.
func StoredLesson(file json.RawMessage) *Lesson {
	carried, err := json.Marshal(file)
	if err != nil {
		carried, _ = json.Marshal(string(file)) // File must be JSON, because it is sent as such
	}
	var listed struct {
		Version float64           `json:"version"`
		Scenes  []json.RawMessage `json:"scenes"`
	}
	err = strictjson.DecodeKnown(file, &listed)
	var parts []Part
	for _, part := range readParts(listed.Scenes, listed.Version) {
		parts = append(parts, part)
	}
	if parts == nil {
		parts = []Part{unusablePart(nil, cmp.Or(err, checkPartCount(0)))}
	}
	return newLesson(carried, titleIn(file), parts)
}

func newLesson(file json.RawMessage, title string, parts []Part) *Lesson {
	hash := sha256.Sum256(file)
	return &Lesson{ID: hex.EncodeToString(hash[:10]), Title: strings.TrimSpace(title), Parts: parts, File: file, Pictures: PicturesIn(file)}
}

func checkPartCount(count int) error {
	if count < 1 || count > MaxParts {
		return i18n.New("lessonFile.sceneCount", "most", MaxParts, "count", count)
	}
	return nil
}

// titleIn returns the title of a lesson whatever else is wrong with it, or "" if that cannot be read.
func titleIn(data []byte) string {
	var titled struct {
		Title string `json:"title"`
	}
	_ = strictjson.DecodeKnown(data, &titled)
	return fmt.Sprintf("%.*s", MaxTitle, titled.Title)
}

// ResolveLesson returns the lesson that a JSON value stands for: a built-in one for a name, or else itself.
func ResolveLesson(value json.RawMessage) (*Lesson, error) {
	var name string
	if json.Unmarshal(value, &name) == nil {
		return BuiltInLesson(name)
	}
	lesson := &Lesson{}
	return lesson, lesson.UnmarshalJSON(value)
}
