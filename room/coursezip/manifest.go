// Package coursezip packs a course in one zip, and unpacks one on any server. It holds no token, key or id.
package coursezip

import (
	"time"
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
	Title       string    `json:"title"`
	Lesson      string    `json:"lesson,omitempty"`
	Closes      time.Time `json:"closes,omitzero"`
	MaxStudents int       `json:"maxStudents,omitempty"`
	Results     string    `json:"results,omitempty"`
}
