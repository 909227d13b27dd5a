package score

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/lti"
)

const (
	// maxPosts is how many of one column's scores are under way at once.
	maxPosts = 8
	// failuresInAnOutage is how many scores must fail in a row for the rest not to be tried.
	failuresInAnOutage = 3
)

// sender posts one sheet's scores, while its node holds the course's lease.
type sender struct {
	*Queue
	*sheet
	isEager    bool
	renewLease func() error
}

func (s *sender) send(ctx context.Context) error {
	for _, c := range s.columns() {
		if err := s.sendTo(ctx, c); err != nil {
			return err
		}
	}
	return nil
}

// sendTo stores how the column fared. It returns only the errors that are not the LMS's.
func (s *sender) sendTo(ctx context.Context, c column) error {
	due := slices.DeleteFunc(s.lackedBy(c), func(d delivery) bool { return s.waitsUntil(c, d, s.isEager).After(s.now()) })
	if len(due) == 0 {
		return nil
	}
	err := s.try(ctx, c, due)
	f, isFailure := errors.AsType[*failure](err)
	if err != nil && !isFailure || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), err)
	}
	if isFailure {
		if f = f.after(c.Failure, s.now(), s.book.Round); f.Tries == 1 {
			s.log.Warn("an LMS is not taking scores, which will be tried again", "platform", s.course.Platform, "error", f.Reason.English)
		}
	}
	return s.editGradebook(ctx, s.course.ID, func(book *gradebook) { book.setFailure(c, f) })
}

// try leaves a column that it adds to the next pass, which is due at once.
func (s *sender) try(ctx context.Context, c column, due []delivery) error {
	lms, err := s.clientFor(ctx, s.course.Platform)
	if err != nil {
		return err
	}
	if _, err := lms.token(ctx, s.book.Scopes, ""); err != nil { // first, so that an LMS that grants none costs the ledger no writes
		return err
	}
	if c.URL == "" {
		return s.addColumn(ctx, lms)
	}
	err = s.postAll(ctx, lms, c, due)
	if f, isFailure := errors.AsType[*failure](err); isFailure && f.IsGone && c.MayBeReplaced {
		_ = s.addColumn(ctx, lms) // if there can be no other, the teacher still sees that this one is gone
	}
	return err
}

// addColumn looks before it makes one, since a deep link, or a try whose answer was lost, may have made it already.
func (s *sender) addColumn(ctx context.Context, lms *client) error {
	book, noColumn := s.book, &failure{Reason: i18n.New("scores.noColumn"), IsRefusal: true}
	link := book.Links[workOf(s.assignment)]
	if book.LineItems = cmp.Or(link.LineItems, book.LineItems); book.LineItems == "" || !canRead(book.Scopes) {
		return noColumn
	}
	item, err := s.describe(ctx, s.assignment)
	if err != nil {
		return err
	}
	found, err := lms.findLineItems(ctx, book, item.ResourceID)
	if err != nil {
		return err
	}
	// A column whose link now leads to something else is that work's.
	found = slices.DeleteFunc(found, func(address string) bool {
		return slices.ContainsFunc(book.Columns, func(c column) bool { return c.URL == address })
	})
	if len(found) == 0 {
		if !slices.Contains(book.Scopes, lti.ScopeLineItem) {
			return noColumn
		}
		if err := s.renewLease(); err != nil {
			return err
		}
		item.ResourceLinkID = link.ID
		made, err := lms.makeLineItem(ctx, book, item)
		if err != nil {
			return err
		}
		found = []string{made}
	}
	return s.editGradebook(ctx, s.course.ID, func(book *gradebook) {
		for _, address := range found {
			book.link(workOf(s.assignment), address)
		}
	})
}

// postAll stops at a failure that is no single learner's, and returns it. Posts under way are left to finish.
func (s *sender) postAll(ctx context.Context, lms *client, c column, due []delivery) error {
	var (
		posts  errgroup.Group
		mu     sync.Mutex // guards inARow
		inARow int
	)
	going, stop := context.WithCancel(ctx)
	defer stop()
	posts.SetLimit(maxPosts)
	for _, d := range due {
		posts.Go(func() error {
			if going.Err() != nil {
				return ctx.Err()
			}
			f, err := s.post(ctx, lms, c, d)
			mu.Lock()
			defer mu.Unlock()
			if inARow++; f == nil || f.IsRefusal {
				inARow = 0
			}
			if err == nil && f != nil && (f.isGeneral || inARow >= failuresInAnOutage) {
				err = f
			}
			if err != nil {
				stop()
			}
			return err
		})
	}
	return posts.Wait()
}

// post returns the LMS's failure apart from the store's.
func (s *sender) post(ctx context.Context, lms *client, c column, d delivery) (*failure, error) {
	posted := entry{Mark: d.mark, Stamp: nextStamp(d.last.Stamp, s.now())}
	if err := s.replace(ctx, d.name, d.last.Stamp, posted); err != nil {
		return nil, unlessOvertaken(err)
	}
	err := lms.postScore(ctx, s.book.Scopes, c.URL, d.subject, d.mark, posted.Stamp)
	f, isFailure := errors.AsType[*failure](err)
	switch {
	case err == nil:
		posted.IsAccepted = true
		s.accepted.Add(1)
	case !isFailure || ctx.Err() != nil:
		return nil, cmp.Or(ctx.Err(), err)
	case f.IsRefusal:
		s.refused.Add(1)
	default:
		s.failed.Add(1)
	}
	if isFailure && !f.isGeneral {
		posted.Failure = f.after(d.last.Failure, s.now(), s.book.Round)
	}
	return f, unlessOvertaken(s.replace(ctx, d.name, posted.Stamp, posted))
}

func unlessOvertaken(err error) error {
	if errors.Is(err, errOvertaken) {
		return nil
	}
	return err
}
