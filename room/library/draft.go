package library

import (
	"bytes"
	"context"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/refusal"
)

// Problem is a mistake in a lesson that is being written.
type Problem struct {
	Scene   int           `json:"scene"` // from 1, or 0 for the lesson itself
	Problem *i18n.Message `json:"problem"`
}

// Draft is a lesson as the editor takes it up.
type Draft struct {
	ID       string `json:"id"`
	Revision string `json:"revision"`
	BuiltIn  bool   `json:"builtIn"`
	// Lesson is of the newest version, and so may differ from the file that has that revision.
	Lesson   *demos.Lesson `json:"lesson"`
	Problems []Problem     `json:"problems"`
}

// Draft upgrades a lesson for the editor, and stores nothing.
func (l *Library) Draft(ctx context.Context, name string) (Draft, error) {
	stored, err := l.Lesson(ctx, name)
	if err != nil {
		return Draft{}, err
	}
	draft := Draft{ID: stored.ListID, Revision: stored.ID, BuiltIn: IsBuiltIn(stored.ListID), Lesson: stored}
	if file := demos.Upgrade(stored.File); !bytes.Equal(file, stored.File) {
		draft.Lesson = demos.StoredLesson(file)
	}
	draft.Problems, err = l.Problems(ctx, draft.Lesson)
	return draft, err
}

// Problems lists a lesson's mistakes in the order of its scenes, with the pictures that this server lacks.
func (l *Library) Problems(ctx context.Context, lesson *demos.Lesson) ([]Problem, error) {
	missing, err := l.store.MissingAttachments(ctx, lesson.Pictures)
	if err != nil {
		return nil, err
	}
	problems := []Problem{}
	scenes, mistake := lesson.Outline()
	if mistake != nil {
		problems = append(problems, Problem{0, i18n.From(mistake)})
	}
	isMissing := func(name string) bool { return slices.Contains(missing, name) }
	for k, part := range lesson.Parts {
		if part.Problem != nil {
			problems = append(problems, Problem{k + 1, i18n.From(part.Problem)})
		}
		if len(missing) > 0 && k < len(scenes) && slices.ContainsFunc(demos.PicturesIn(scenes[k]), isMissing) {
			problems = append(problems, Problem{k + 1, i18n.New("library.missingPicture")})
		}
	}
	return problems, nil
}

func readDraft(file []byte) (*demos.Lesson, error) {
	lesson, err := demos.ReadDraft(file)
	if err != nil {
		return nil, refusal.New(refusal.BadLesson, "command.badLesson", "cause", err)
	}
	return lesson, nil
}
