package registry

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// LessonListing is one row of the teacher's lessons. A built-in one has its name as its id, and was never saved.
type LessonListing struct {
	ID     string    `json:"id"`
	Title  string    `json:"title"`
	Scenes int       `json:"scenes"`
	Saved  time.Time `json:"saved,omitzero"`
}

// Lessons returns the teacher's own lessons, and then the built-in ones.
func (g *Registry) Lessons(ctx context.Context) ([]LessonListing, error) {
	own, err := g.store.Lessons(ctx)
	builtIn, builtInErr := BuiltInLessons()
	return append(own, builtIn...), cmp.Or(err, builtInErr)
}

// BuiltInLessons lists the lessons that come with Chalknet.
func BuiltInLessons() (listings []LessonListing, _ error) {
	for _, name := range demos.LessonNames {
		lesson, err := demos.BuiltInLesson(name)
		if err != nil {
			return nil, err
		}
		listings = append(listings, LessonListing{ID: name, Title: lesson.Title, Scenes: len(lesson.Parts)})
	}
	return listings, nil
}

// Lesson returns the lesson with that id.
func (g *Registry) Lesson(ctx context.Context, id string) (*demos.Lesson, error) {
	if slices.Contains(demos.LessonNames, id) {
		return demos.BuiltInLesson(id)
	}
	file, err := g.store.LessonFile(ctx, id)
	if err != nil {
		return nil, explainMissing(err, refusal.New(refusal.NotFound, "store.noLesson"))
	}
	return demos.StoredLesson(file), nil
}

// AddLesson checks a lesson's file and puts it on the list.
func (g *Registry) AddLesson(ctx context.Context, file json.RawMessage) (*demos.Lesson, error) {
	lesson, err := protocol.ResolveLesson(file)
	if err != nil {
		return nil, err
	}
	return lesson, g.store.SaveLesson(ctx, classroom.LessonSave{Lesson: lesson})
}

// DeleteLesson takes a lesson off the list. Rooms that have it keep their copy.
func (g *Registry) DeleteLesson(ctx context.Context, id string) error {
	return g.store.DeleteLesson(ctx, id)
}
