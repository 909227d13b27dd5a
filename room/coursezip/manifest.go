// Package coursezip packs a course in one zip, and unpacks one on any server. It holds no token, key or id.
package coursezip

import (
	"strings"
	"time"

	"github.com/chalknet/chalknet/frontend/i18n"
)

// ManifestEntry is the manifest's name in the zip.
const ManifestEntry = "course.json"

const (
	format  = "chalknet-course"
	version = 1
)

// Manifest says which file is what. Its lists have the oldest first.
type Manifest struct {
	Format      string       `json:"format"`
	Version     int          `json:"version"`
	Title       string       `json:"title"`
	Classes     []Class      `json:"classes"`
	Assignments []Assignment `json:"assignments"`
	// Lessons has the files of those that the classes and assignments use, each once.
	Lessons []string `json:"lessons"`
}

// Class names the files of a room or an uploaded recording. An import reads only the recording.
type Class struct {
	Title     string `json:"title"`
	Recording string `json:"recording"`
	Report    string `json:"report,omitempty"`
	Votes     string `json:"votes,omitempty"`
	Lesson    string `json:"lesson,omitempty"`
	// IsHidden says that the course's page did not offer its replay.
	IsHidden bool `json:"hidden,omitempty"`
}

// Assignment is homework, or with no lesson a practice lab. An import does not read its results.
type Assignment struct {
	Title       string `json:"title"`
	Lesson      string `json:"lesson,omitempty"`
	Closes      Moment `json:"closes,omitempty"`
	MaxStudents int    `json:"maxStudents,omitempty"`
	Results     string `json:"results,omitempty"`
}

// Moment is a time with its zone, or empty for none. It is text, since a teacher may type next term's dates into the manifest.
type Moment string

// MomentOf returns a time as a manifest holds it.
func MomentOf(t time.Time) Moment {
	if t.IsZero() {
		return ""
	}
	return Moment(t.UTC().Format(time.RFC3339))
}

// Time returns the zero time for none. It refuses a time with no zone, which could be meant in any.
func (m Moment) Time() (time.Time, error) {
	if m == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04Z07:00"} {
		if t, err := time.Parse(layout, strings.Replace(string(m), " ", "T", 1)); err == nil && t.UTC().Year() >= 1 && t.UTC().Year() <= 9999 {
			return t, nil
		}
	}
	return time.Time{}, i18n.New("courseFile.badDate", "date", i18n.Clip(m))
}
