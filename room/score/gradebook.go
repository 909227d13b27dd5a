package score

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/lti"
)

const gradebookName = "lms"

type gradebook struct {
	LineItems string   `json:"lineItems,omitempty"`
	Scopes    []string `json:"scopes,omitempty"`
	Columns   []column `json:"columns,omitempty"`
}

type column struct {
	Work uuid.UUID `json:"work"`
	URL  string    `json:"url"`
}

func (q *Queue) gradebooks(courseID string) document.Folder[gradebook] {
	return document.Folder[gradebook]{Store: q.store, Owner: courseID, Kind: "gradebook"}
}

// Note takes in where a launch says that scores go: an assignment's, or with uuid.Nil those for taking part. It never calls the LMS.
func (q *Queue) Note(ctx context.Context, courseID string, work uuid.UUID, service lti.GradeService) error {
	if service.LineItem == "" && service.LineItems == "" {
		return nil
	}
	return q.gradebooks(courseID).Update(ctx, gradebookName, func(book *gradebook) (*gradebook, error) {
		book = cmp.Or(book, &gradebook{})
		book.LineItems, book.Scopes = cmp.Or(service.LineItems, book.LineItems), service.Scopes
		if linked := (column{work, service.LineItem}); linked.URL != "" && !slices.Contains(book.Columns, linked) {
			book.Columns = append(book.Columns, linked)
		}
		return book, nil
	})
}

// LineItem describes a column of an LMS's gradebook.
type LineItem struct {
	Label        string `json:"label"`
	ScoreMaximum int    `json:"scoreMaximum"`
	ResourceID   string `json:"resourceId"`
	Tag          string `json:"tag"`
}

// LineItemFor returns the column that a deep link to an assignment should ask for, or with nil one to the course.
// It returns nil if there is nothing to score, or if the scores have a column already.
func (q *Queue) LineItemFor(ctx context.Context, courseID string, a *assignment.Assignment) (*LineItem, error) {
	book, err := q.gradebooks(courseID).Get(ctx, gradebookName)
	if err != nil && !errors.Is(err, document.ErrNotFound) {
		return nil, err
	}
	work, item := uuid.Nil, LineItem{i18n.New("scores.takingPartColumn").English, 100, "taking-part", "chalknet"}
	if a != nil {
		lesson, err := q.rooms.Assignments.Lesson(ctx, *a)
		if lesson == nil {
			return nil, err
		}
		work, item = a.ID, LineItem{a.Title, 0, a.ID.String(), "chalknet"}
		for _, part := range lesson.Parts {
			item.ScoreMaximum += part.Worth()
		}
	}
	if item.ScoreMaximum == 0 || slices.ContainsFunc(book.Columns, func(c column) bool { return c.Work == work }) {
		return nil, nil
	}
	return &item, nil
}
