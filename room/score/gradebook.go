package score

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/lti"
)

const (
	gradebookName = "lms"
	// maxColumns is for one piece of work. One more takes the place of the oldest.
	maxColumns = 20
	// maxURLBytes keeps one odd launch from filling the gradebook's document.
	maxURLBytes = 2000
)

// gradebook is what launches have said of a course's gradebook in its LMS, and how each column has fared.
type gradebook struct {
	// LineItems is where columns are found and made.
	LineItems string   `json:"lineItems,omitempty"`
	Scopes    []string `json:"scopes,omitempty"`
	Columns   []column `json:"columns,omitempty"`
	// Links holds, for work whose link came with no column, that link.
	Links map[uuid.UUID]ungradedLink `json:"links,omitempty"`
	// Round counts the times that all failures have been made due at once. A count needs no clocks to agree.
	Round           int  `json:"round,omitempty"`
	IsTakingPartOff bool `json:"takingPartOff,omitempty"`
}

// ungradedLink is where a column is made if it can be, since Open edX shows no grade from one that belongs to no link.
type ungradedLink struct {
	ID string `json:"id"`
	// LineItems differs from link to link in Open edX.
	LineItems string `json:"lineItems"`
}

// column is a line item. One with no URL has yet to be found or made.
type column struct {
	Work uuid.UUID `json:"work"`
	URL  string    `json:"url,omitempty"`
	// Moves counts the times that it has passed from one piece of work to another, whose scores then replaced those in it.
	Moves int `json:"moves,omitempty"`
	// Failure holds up all of its scores.
	Failure *failure `json:"failure,omitempty"`
	// MayBeReplaced says that the teacher has asked for another, if the next try finds this one still gone.
	MayBeReplaced bool `json:"replace,omitempty"`
}

func (c column) isGone() bool { return c.Failure != nil && c.Failure.IsGone }

func (c column) isThere() bool { return c.URL != "" && !c.isGone() }

func (b gradebook) takesScores() bool { return slices.Contains(b.Scopes, lti.ScopeScore) }

func (b gradebook) columnsOf(work uuid.UUID) []column {
	return slices.DeleteFunc(slices.Clone(b.Columns), func(c column) bool { return c.Work != work })
}

func (b gradebook) hasColumn(work uuid.UUID) bool {
	return slices.ContainsFunc(b.columnsOf(work), column.isThere)
}

func (b gradebook) indexOf(work uuid.UUID, address string) int {
	return slices.IndexFunc(b.Columns, func(c column) bool { return c.Work == work && c.URL == address })
}

// link gives a column to a piece of work. It takes it from any other, since a teacher can point a link at something else.
func (b *gradebook) link(work uuid.UUID, address string) (isNew bool) {
	if b.indexOf(work, address) >= 0 {
		return false
	}
	linked := column{Work: work, URL: address}
	if k := slices.IndexFunc(b.Columns, func(c column) bool { return c.URL == address }); k >= 0 {
		linked.Moves = b.Columns[k].Moves + 1
	}
	b.Columns = slices.DeleteFunc(b.Columns, func(c column) bool { return c.URL == address || c.Work == work && c.URL == "" })
	if own := b.columnsOf(work); len(own) >= maxColumns {
		b.Columns = slices.DeleteFunc(b.Columns, func(c column) bool { return c.URL == own[0].URL })
	}
	b.Columns = append(b.Columns, linked)
	return true
}

// setFailure stores how a column has fared. One that the LMS has lacked for a day is forgotten, if the work has another.
func (b *gradebook) setFailure(c column, f *failure) {
	switch k := b.indexOf(c.Work, c.URL); {
	case k < 0 && c.URL == "" && len(b.columnsOf(c.Work)) == 0:
		b.Columns = append(b.Columns, column{Work: c.Work, Failure: f})
	case k >= 0:
		b.Columns[k].MayBeReplaced = false
		if b.Columns[k].Failure = f; b.Columns[k].isGone() && f.Tries > triesInADay && b.hasColumn(c.Work) {
			b.Columns = slices.Delete(b.Columns, k, k+1)
		}
	}
}

func (q *Queue) gradebooks(courseID string) document.Folder[gradebook] {
	return document.Folder[gradebook]{Store: q.store, Owner: courseID, Kind: "gradebook"}
}

// gradebook returns an empty one if no launch has named any.
func (q *Queue) gradebook(ctx context.Context, courseID string) (gradebook, error) {
	book, err := q.gradebooks(courseID).Get(ctx, gradebookName)
	if errors.Is(err, document.ErrNotFound) {
		err = nil
	}
	return book, err
}

func (q *Queue) editGradebook(ctx context.Context, courseID string, change func(*gradebook)) error {
	return q.gradebooks(courseID).Update(ctx, gradebookName, func(book *gradebook) (*gradebook, error) {
		book = cmp.Or(book, &gradebook{})
		change(book)
		return book, nil
	})
}

// Note takes in where a launch says that scores go: an assignment's, or with uuid.Nil those for taking part.
// The id is that of the link which was opened, and is empty if that leads to neither. It never calls the LMS.
func (q *Queue) Note(ctx context.Context, courseID string, work uuid.UUID, linkID string, service lti.GradeService) error {
	if service.LineItem == "" && service.LineItems == "" || max(len(service.LineItem), len(service.LineItems), len(linkID)) > maxURLBytes {
		return nil
	}
	var isNews bool
	err := q.editGradebook(ctx, courseID, func(book *gradebook) {
		lineItems, scopes := cmp.Or(service.LineItems, book.LineItems), usefulScopes(service.Scopes)
		// A link with no column may be given fewer scopes, which says nothing about the links that have one.
		if service.LineItem == "" && book.takesScores() {
			scopes = usefulScopes(append(scopes, lti.ScopeScore))
		}
		if isNews = lineItems != book.LineItems || !slices.Equal(scopes, book.Scopes); isNews {
			book.LineItems, book.Scopes, book.Round = lineItems, scopes, book.Round+1
		}
		isNews = service.LineItem != "" && book.link(work, service.LineItem) || isNews
		// The link may have led to other work before, whose column must not be made for it now.
		maps.DeleteFunc(book.Links, func(other uuid.UUID, link ungradedLink) bool { return other != work && link.ID == linkID })
		if service.LineItem == "" && linkID != "" && !book.hasColumn(work) {
			if book.Links == nil {
				book.Links = map[uuid.UUID]ungradedLink{}
			}
			book.Links[work] = ungradedLink{linkID, service.LineItems}
		}
	})
	q.wake(courseID, takingPart, classGatherFor) // a newcomer has missed the classes so far
	if err != nil || !isNews {
		return err
	}
	return q.wakeCourse(ctx, courseID)
}

func (q *Queue) assignmentsOf(ctx context.Context, courseID string) ([]assignment.Assignment, error) {
	all, err := q.rooms.Assignments.Everyones(ctx)
	return slices.DeleteFunc(all, func(a assignment.Assignment) bool { return a.Course != courseID }), err
}

func (q *Queue) wakeCourse(ctx context.Context, courseID string) error {
	q.wake(courseID, takingPart, 0)
	assignments, err := q.assignmentsOf(ctx, courseID)
	for _, a := range assignments {
		q.wake(courseID, a.ID, 0)
	}
	return err
}
