package score

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/learner"
)

// mark is all that an LMS is told of a learner's work.
type mark struct {
	Given      int  `json:"given"`
	Maximum    int  `json:"maximum"`
	IsComplete bool `json:"complete,omitempty"`
}

type learnersMark struct {
	mark
	learnerID, subject string
	// alias is empty for taking part. There each class has its own, and beside the gradebook a failure would put a name to it.
	alias string
}

// entry is the last score that was posted for one learner in one column. It is stored before it is posted,
// so that the next has a later stamp whichever node sends it, and so that one whose answer was lost is sent again.
type entry struct {
	Mark       mark      `json:"mark"`
	Stamp      time.Time `json:"stamp"`
	IsAccepted bool      `json:"accepted,omitempty"`
	Failure    *failure  `json:"failure,omitempty"`
}

// nextStamp is in a later second than the last, since Moodle compares whole seconds.
func nextStamp(last, now time.Time) time.Time {
	return later(now.Truncate(time.Millisecond), last.Truncate(time.Second).Add(time.Second)).UTC()
}

// delivery is a score that a column lacks.
type delivery struct {
	learnersMark
	name string // of its entry
	last entry
}

// failure returns nil if this very score has not failed.
func (d delivery) failure() *failure {
	if d.last.Mark != d.mark {
		return nil
	}
	return d.last.Failure
}

// sheet is one piece of work as it stands: what each score should be, and what has been posted.
type sheet struct {
	course     course.Course
	assignment *assignment.Assignment // nil for taking part
	book       gradebook
	ledger     document.Folder[entry]
	entries    map[string]entry
	marks      []learnersMark
}

// readSheet reads the ledger before the work. So if an entry is still as it was read, no newer score has been posted.
func (q *Queue) readSheet(ctx context.Context, c course.Course, a *assignment.Assignment) (s *sheet, err error) {
	s = &sheet{course: c, assignment: a, ledger: document.Folder[entry]{Store: q.store, Owner: c.ID, Kind: "score"}}
	if a != nil {
		s.ledger.Owner = a.ID.String()
	}
	if s.book, err = q.gradebook(ctx, c.ID); err != nil || !s.book.takesScores() || a == nil && s.book.IsTakingPartOff {
		return s, err
	}
	if s.entries, err = s.ledger.All(ctx); err != nil {
		return s, err
	}
	learners, err := q.rooms.Learners.All(ctx, c.ID)
	if err != nil {
		return s, err
	}
	if a == nil {
		classes, err := q.classes(c.ID).All(ctx)
		s.marks = marksForTakingPart(classes, learners)
		return s, err
	}
	results, err := q.rooms.Assignments.Results(ctx, *a)
	s.marks = marksForHomework(*a, results.Students, learners, s.book.hasColumn(a.ID))
	return s, err
}

func marksForHomework(a assignment.Assignment, rows []assignment.Result, learners map[string]learner.Learner, hasColumn bool) (marks []learnersMark) {
	bySeat := make(map[int]assignment.Result, len(rows))
	for _, row := range rows {
		bySeat[row.Seat] = row
	}
	for _, each := range learners {
		row := bySeat[each.Seats[a.ID]]
		m := mark{row.Score, row.OutOf, row.Finished}
		if row.OutOf == 0 && hasColumn { // the LMS expects a grade, and there is only finishing to give one for
			m.Given, m.Maximum = 1, 1
		}
		hasAnswered := row.OutOf > 0 && strings.Trim(row.Questions+row.Goals, "-") != ""
		if m.Maximum > 0 && (hasAnswered || row.Finished) {
			marks = append(marks, learnersMark{m, each.ID, each.Subject, row.Alias})
		}
	}
	return marks
}

// columns returns the work's, or else one that has yet to be found.
func (s *sheet) columns() []column {
	work := workOf(s.assignment)
	if own := s.book.columnsOf(work); len(own) > 0 {
		return own
	}
	return []column{{Work: work}}
}

// lackedBy returns the scores that a column lacks, those longest untried first, so that a few which always fail cannot keep the rest back.
// A score that the LMS has accepted is never among them, so a grade that the teacher has changed there stays until the score changes.
func (s *sheet) lackedBy(c column) (lacked []delivery) {
	hash := sha256.Sum256(fmt.Appendf(nil, "%d %s", c.Moves, c.URL)) // what it accepted before a move may have been overwritten
	suffix := "-" + hex.EncodeToString(hash[:8])
	for _, m := range s.marks {
		if last := s.entries[m.learnerID+suffix]; !last.IsAccepted || last.Mark != m.mark {
			lacked = append(lacked, delivery{m, m.learnerID + suffix, last})
		}
	}
	slices.SortFunc(lacked, func(a, b delivery) int { return a.last.Stamp.Compare(b.last.Stamp) })
	return lacked
}

func (s *sheet) waitsUntil(c column, d delivery, isEager bool) time.Time {
	return later(c.Failure.waitsUntil(s.book.Round, isEager), d.failure().waitsUntil(s.book.Round, isEager))
}

var errOvertaken = errors.New("another sender has posted a score since")

// replace stores an entry unless the one with that stamp has been overtaken.
func (s *sheet) replace(ctx context.Context, name string, stamp time.Time, next entry) error {
	return s.ledger.Update(ctx, name, func(stored *entry) (*entry, error) {
		if stored == nil && !stamp.IsZero() || stored != nil && !stored.Stamp.Equal(stamp) {
			return nil, errOvertaken
		}
		return &next, nil
	})
}
