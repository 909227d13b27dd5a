package score

import (
	"context"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/assignment"
)

// maxLabelLength is Open edX's.
const maxLabelLength = 100

// LineItem describes a column of an LMS's gradebook.
type LineItem struct {
	Label        string `json:"label"`
	ScoreMaximum int    `json:"scoreMaximum"`
	// ResourceID is how the column is found again, whoever made it.
	ResourceID     string `json:"resourceId"`
	Tag            string `json:"tag"`
	ResourceLinkID string `json:"resourceLinkId,omitempty"`
}

// LineItemFor returns the column that a deep link to an assignment should ask for, or with nil one to the course.
// It returns nil if there is nothing to score, or if the scores have a column already.
func (q *Queue) LineItemFor(ctx context.Context, courseID string, a *assignment.Assignment) (*LineItem, error) {
	book, err := q.gradebook(ctx, courseID)
	if err != nil || book.hasColumn(workOf(a)) || a == nil && book.IsTakingPartOff {
		return nil, err
	}
	item, err := q.describe(ctx, a)
	if err != nil || item.ScoreMaximum == 0 {
		return nil, err
	}
	return &item, nil
}

func workOf(a *assignment.Assignment) uuid.UUID {
	if a == nil {
		return takingPart
	}
	return a.ID
}

// describe gives taking part a column out of 100, to which the LMS scales so many classes out of those held.
func (q *Queue) describe(ctx context.Context, a *assignment.Assignment) (LineItem, error) {
	const tag = "chalknet"
	if a == nil {
		return LineItem{Label: i18n.New("scores.takingPartColumn").English, ScoreMaximum: 100, ResourceID: "taking-part", Tag: tag}, nil
	}
	label := []rune(a.Title)
	item := LineItem{Label: string(label[:min(len(label), maxLabelLength)]), ResourceID: a.ID.String(), Tag: tag}
	lesson, err := q.rooms.Assignments.Lesson(ctx, *a)
	if lesson != nil {
		for _, part := range lesson.Parts {
			item.ScoreMaximum += part.Worth()
		}
	}
	return item, err
}
