package demos

import (
	"cmp"
	"encoding/json"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
)

// outline is a lesson's file with its scenes unread.
type outline struct {
	Version float64           `json:"version"`
	Title   string            `json:"title"`
	Scenes  []json.RawMessage `json:"scenes"`
	Decks   map[string]Deck   `json:"decks"`
}

// ReadDraft reads a lesson that is being written, and so may have mistakes, as StoredLesson does.
// It refuses only what is no lesson at all, is of a newer version, or is past the limits.
func ReadDraft(file []byte) (*Lesson, error) {
	var read outline
	err := strictjson.DecodeKnown(file, &read)
	if read.Version > LessonVersion {
		return nil, i18n.New("lessonFile.newerVersion", "version", read.Version, "known", LessonVersion)
	}
	if err := cmp.Or(err, checkPartCount(len(read.Scenes))); err != nil {
		return nil, err
	}
	lesson := StoredLesson(file)
	if len(lesson.File) > MaxLessonBytes {
		return nil, i18n.New("lessonFile.tooLarge", "megabytes", MaxSceneBytes>>20)
	}
	return lesson, nil
}

// Outline returns the text of each of the lesson's scenes, and the first mistake that lies outside them.
func (l *Lesson) Outline() (scenes []json.RawMessage, mistake error) {
	var read outline
	if mistake = strictjson.Decode(l.File, &read); mistake != nil {
		_ = strictjson.DecodeKnown(l.File, &read) // the scenes may come after the mistake
	}
	return read.Scenes, cmp.Or(mistake, CheckTitle(read.Title))
}
