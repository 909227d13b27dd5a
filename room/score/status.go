package score

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/course"
)

// maxFailuresShown is for one piece of work.
const maxFailuresShown = 100

// Status is what a teacher sees of a course's scores, or of one assignment's. It holds nobody's id in the LMS.
type Status struct {
	// IsFromLMS is false for work that has no LMS, of which there is no more to say.
	IsFromLMS bool `json:"lms"`
	// TakesScores says that a launch has allowed scores to be sent.
	TakesScores  bool `json:"takesScores"`
	IsTakingPart bool `json:"takingPart"`
	Counts
	Work    []Work  `json:"work"`
	Classes []Class `json:"classes,omitempty"`
}

// Counts are of scores, so a learner counts once for each column.
type Counts struct {
	Sent    int `json:"sent"`
	Waiting int `json:"waiting"`
	Refused int `json:"refused"`
}

// Work is an assignment, or without one taking part.
type Work struct {
	Assignment uuid.UUID `json:"assignment,omitzero"`
	Title      string    `json:"title"`
	Columns    int       `json:"columns"`
	Counts
	Failures []Failure `json:"failures"`
}

// Failure is one learner's if it has an alias, and otherwise that of so many scores.
type Failure struct {
	Alias     string        `json:"alias,omitempty"`
	Scores    int           `json:"scores"`
	Reason    *i18n.Message `json:"reason"`
	IsRefusal bool          `json:"refused"`
	// Next is absent if it is being tried now.
	Next time.Time `json:"next,omitzero"`
}

// Class is one that a learner took part in.
type Class struct {
	ID       string    `json:"id"`
	Title    string    `json:"title"`
	Held     time.Time `json:"held"`
	TookPart int       `json:"tookPart"`
	Counts   bool      `json:"counts"`
}

// standing says when the first score is due, which is now at the soonest.
func (s *sheet) standing(now time.Time, isEager bool) standing {
	work := s.describeWork()
	all := standing{Waiting: work.Waiting, Refused: work.Refused}
	for _, c := range s.columns() {
		for _, d := range s.lackedBy(c) {
			all.Due = earlier(all.Due, later(now, s.waitsUntil(c, d, isEager)).UTC())
		}
	}
	return all
}

func (s *sheet) describeWork() Work {
	work := Work{Assignment: workOf(s.assignment), Title: i18n.New("scores.takingPartColumn").English, Failures: []Failure{}}
	if s.assignment != nil {
		work.Title = s.assignment.Title
	}
	for _, c := range s.columns() {
		if c.isGone() && s.book.hasColumn(c.Work) { // the teacher has deleted a spare one
			continue
		}
		if c.isThere() {
			work.Columns++
		}
		lacked := s.lackedBy(c)
		work.Sent += len(s.marks) - len(lacked)
		for _, d := range lacked {
			s.addLacked(&work, c, d)
		}
	}
	slices.SortFunc(work.Failures, func(a, b Failure) int {
		return cmp.Or(cmp.Compare(a.Alias, b.Alias), cmp.Compare(a.Reason.English, b.Reason.English))
	})
	work.Failures = work.Failures[:min(len(work.Failures), maxFailuresShown)]
	return work
}

// addLacked counts a score. An outage is told once, and not for each learner who has met it.
func (s *sheet) addLacked(work *Work, c column, d delivery) {
	f, alias := d.failure(), d.alias
	if c.Failure != nil && (f == nil || !f.IsRefusal) {
		f, alias = c.Failure, ""
	}
	if f != nil && f.IsRefusal {
		work.Refused++
	} else {
		work.Waiting++
	}
	if f == nil {
		return
	}
	next := s.waitsUntil(c, d, false)
	if alias == "" {
		if k := slices.IndexFunc(work.Failures, func(told Failure) bool { return told.Alias == "" && told.Reason.English == f.Reason.English }); k >= 0 {
			work.Failures[k].Scores++
			work.Failures[k].Next = slices.MinFunc([]time.Time{work.Failures[k].Next, next}, time.Time.Compare)
			return
		}
	}
	work.Failures = append(work.Failures, Failure{alias, 1, f.Reason, f.IsRefusal, next})
}

// Status tells of one of a course's assignments, or with nil of them all and of taking part. It loads no room and calls no LMS.
func (q *Queue) Status(ctx context.Context, c course.Course, only *assignment.Assignment) (status Status, err error) {
	if status.Work, status.IsFromLMS = []Work{}, c.Platform != ""; !status.IsFromLMS {
		return status, nil
	}
	works := []*assignment.Assignment{only}
	if only == nil {
		assignments, err := q.assignmentsOf(ctx, c.ID)
		if err == nil {
			status.Classes, err = q.describeClasses(ctx, c.ID)
		}
		if err != nil {
			return status, err
		}
		for _, a := range assignments {
			works = append(works, &a)
		}
	}
	for _, a := range works {
		s, err := q.readSheet(ctx, c, a)
		if err != nil {
			return status, err
		}
		work := s.describeWork()
		status.TakesScores, status.IsTakingPart, status.Work = s.book.takesScores(), !s.book.IsTakingPartOff, append(status.Work, work)
		status.Counts = Counts{status.Sent + work.Sent, status.Waiting + work.Waiting, status.Refused + work.Refused}
	}
	return status, nil
}

func (q *Queue) describeClasses(ctx context.Context, courseID string) (described []Class, _ error) {
	all, err := q.classes(courseID).All(ctx)
	for id, each := range all {
		roomID, badID := uuid.Parse(id)
		if badID != nil || len(each.TookPart) == 0 {
			continue
		}
		listing, _ := q.rooms.ByID(ctx, roomID) // it may have been renamed since, or deleted
		described = append(described, Class{id, cmp.Or(listing.Title, each.Title), each.Held, len(each.TookPart), each.counts()})
	}
	slices.SortFunc(described, func(a, b Class) int { return cmp.Or(b.Held.Compare(a.Held), cmp.Compare(a.ID, b.ID)) })
	return described, err
}
