package score

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/jetstream"
	"github.com/chalknet/chalknet/room/jetstream/localnats"
	"github.com/chalknet/chalknet/room/lti"
	"github.com/chalknet/chalknet/room/lti/ltitest"
)

const (
	right, wrong = 0, 1
	end          = `"type":"end"`
)

func TestHomeworkReachesEachOfItsColumnsOnceAndOneRefusalHoldsUpNoOther(test *testing.T) {
	for manner, said := range map[ltitest.Manner]string{ltitest.Moodle: "400: “Incorrect score received”", ltitest.Canvas: "422: “User not found"} {
		t := newTerm(test, newNode(test, openSQLite(test)), manner)
		a := t.assign(twoQuestions)
		t.link(a, "Week 1")
		first, dropped := t.start(a, 1).answer(1, right), t.start(a, 2).answer(1, wrong)
		t.start(a, 3).do(`"type":"goToScene","scene":2`) // only looks
		t.lms.Withdraw(ltitest.Learner(2))
		wait := t.settle(a.ID)
		t.same(t.grades(), "Week 1: 1=50")
		work := t.status(&a)
		t.same([]any{work.Counts, work.Failures[0].Alias, wait > 50*time.Second}, []any{Counts{Sent: 1, Refused: 1}, dropped.alias, true})
		t.same(strings.Contains(work.Failures[0].Reason.English, said), true)

		// The next score comes within the same second, from a node whose clock is behind, with a token that has died.
		first.answer(2, right)
		t.skip(-time.Hour)
		t.lms.ExpireTokens()
		t.settle(a.ID)
		t.same(t.grades(), "Week 1: 1=100*")
		t.same([]int{t.lms.Calls(ltitest.Scores), t.lms.Calls(ltitest.Token)}, []int{4, 2})

		t.lms.Enrol(ltitest.Learner(2))
		must(0, t.Retry(t.Context(), t.course, &a))
		t.link(a, "Again")
		t.same(t.settle(a.ID), time.Duration(0))
		t.same(t.grades(), "Week 1: 1=100* 2=0\nAgain: 1=100* 2=0")
		t.same(t.lms.Calls(ltitest.Scores), 7) // so a grade that the teacher had changed in the first would have stayed

		t.lms.DeleteColumn("Again")
		dropped.answer(2, right)
		t.settle(a.ID)
		t.same([]any{t.grades(), t.status(&a).Counts}, []any{"Week 1: 1=100* 2=50*", Counts{Sent: 2}})

		must(0, t.rooms.DeleteAssignment(t.Context(), a))
		t.settle(a.ID)
		t.same(len(must(t.store.Documents(t.Context(), a.ID.String(), "")))+len(must(t.owing().All(t.Context()))), 0)
	}
}

func TestAColumnIsFoundOrMadeOnceAndMadeAgainOnlyWhenAsked(test *testing.T) {
	t := newTerm(test, newNode(test, openSQLite(test)), ltitest.Canvas)
	made, linked, unscored := t.assign(twoQuestions), t.assign(twoQuestions), t.assign(`{"version":2,"title":"Read","scenes":[{"slide":"A"},{"slide":"B"}]}`)
	asked := must(t.LineItemFor(t.Context(), t.course.ID, &linked))
	t.lms.AddLink(ltitest.Link{Title: "Linked", LineItem: &ltitest.LineItem{ScoreMaximum: float64(asked.ScoreMaximum), ResourceID: asked.ResourceID}})
	must(0, t.Note(t.Context(), t.course.ID, made.ID, "a module's link, which can have no column", t.ungraded))
	student := t.start(made, 1).answer(1, right)
	t.start(linked, 1).answer(2, right)
	t.start(unscored, 1).do(`"type":"goToScene","scene":2`)
	t.start(unscored, 2)
	for _, work := range []uuid.UUID{made.ID, linked.ID, unscored.ID, takingPart} {
		t.settle(work)
	}
	t.same(t.grades(), "Linked: 1=1\nQuiz: 1=1")
	t.same(must(t.LineItemFor(t.Context(), t.course.ID, &made)), (*LineItem)(nil))
	t.same(must(t.LineItemFor(t.Context(), t.course.ID, &unscored)), (*LineItem)(nil))

	// This is what a crash would leave, between making the column and storing its address.
	must(0, t.editGradebook(t.Context(), t.course.ID, func(book *gradebook) { book.Columns = nil }))
	t.settle(made.ID)
	t.same(len(t.lms.Gradebook()), 2)

	t.lms.DeleteColumn("Quiz")
	student.answer(2, right)
	t.settle(made.ID)
	t.skip(time.Hour)
	t.settle(made.ID)
	t.same([]any{t.grades(), t.status(&made).Failures[0].Reason.Key}, []any{"Linked: 1=1", "scores.columnGone"})
	must(0, t.Retry(t.Context(), t.course, nil))
	t.settle(made.ID)
	t.link(unscored, "Read")
	t.settle(unscored.ID)
	t.same(t.grades(), "Linked: 1=1\nQuiz: 1=2*\nRead: 1=100*")

	syncOnly := newTerm(test, t.Queue, ltitest.Moodle, ltitest.ReadLineItemScope, ltitest.ScoreScope)
	a := syncOnly.assign(twoQuestions)
	syncOnly.start(a, 1).answer(1, right)
	syncOnly.settle(a.ID)
	t.same(syncOnly.status(&a).Failures[0].Reason.Key, "scores.noColumn")
	syncOnly.link(a, "Late")
	syncOnly.settle(a.ID)
	t.same([]any{syncOnly.grades(), len(syncOnly.lms.Refusals())}, []any{"Late: 1=50", 0})
}

func TestALinkThatIsPointedAtOtherWorkMixesNoScores(test *testing.T) {
	t := newTerm(test, newNode(test, openSQLite(test)), ltitest.Moodle)
	meant, mistaken := t.assign(twoQuestions), t.assign(twoQuestions)
	t.start(meant, 1).answer(1, right)
	t.start(mistaken, 1).answer(1, wrong)

	// A column that is made for the first work must not belong to a link which now leads to the second.
	must(0, t.Note(t.Context(), t.course.ID, mistaken.ID, "ungraded", t.ungraded))
	must(0, t.Note(t.Context(), t.course.ID, meant.ID, "ungraded", t.ungraded))
	links := must(t.gradebook(t.Context(), t.course.ID)).Links
	t.same([]string{links[mistaken.ID].ID, links[meant.ID].ID}, []string{"", "ungraded"})

	t.link(meant, "Week 1")
	graded := lti.GradeService{Scopes: t.scopes, LineItem: t.lms.Gradebook()[0].URL}
	for _, step := range []struct {
		work uuid.UUID
		want string
	}{{meant.ID, "Week 1: 1=50"}, {mistaken.ID, "Week 1: 1=0"}, {meant.ID, "Week 1: 1=50"}} {
		t.skip(time.Second) // Moodle takes one score a second for a grade
		must(0, t.Note(t.Context(), t.course.ID, step.work, "graded", graded))
		t.settle(step.work)
		t.same(t.grades(), step.want)
	}
}

func TestTakingPartCountsClassesThatAreOver(test *testing.T) {
	store := openSQLite(test)
	t := newTerm(test, newNode(test, store), ltitest.Moodle)
	const column = "Taking part in class: "
	linkID := strconv.Itoa(100 + t.lms.AddLink(ltitest.Link{Title: "The course"}))
	must(0, t.Note(t.Context(), t.course.ID, takingPart, linkID, t.ungraded))
	_, rehearsal := t.hold()
	rehearsal[0].do(end)
	first, seats := t.hold(1, 2, 3)
	seats[1].vote(0)
	seats[3].vote(1)
	wait := t.settle(takingPart)
	t.same([]any{t.grades(), wait > 28*time.Minute && wait < 31*time.Minute}, []any{"", true})

	seats[0].do(fmt.Sprintf(`"type":"removeStudent","author":%d`, seats[3].member().Number), end)
	t.settle(takingPart)
	t.same(t.grades(), column+"1=100* 2=0* 3=0*")
	t.same(t.lms.Gradebook()[0].ResourceLinkID, linkID)
	seats[0].do(`"type":"reopen"`, `"type":"ask","kind":"choice","text":"Now?","options":["A","B"]`)
	seats[2].vote(0)
	t.settle(takingPart)
	t.same(t.grades(), column+"1=100* 2=0* 3=0*")
	seats[0].do(end)

	second, seats := t.hold(1, 4)
	seats[1].vote(0)
	seats[2].vote(0)
	seats[0].do(end)
	t.settle(takingPart)
	t.same(t.grades(), column+"1=100* 2=50* 3=0* 4=50*")

	must(0, t.rooms.Delete(t.Context(), first))
	t.rooms.Close()
	t = t.on(newNode(test, store))
	posts := t.lms.Calls(ltitest.Scores)
	t.settle(takingPart)
	t.same([]int{t.lms.Calls(ltitest.Scores), len(t.rooms.Running())}, []int{posts, 0})

	must(0, t.Choose(t.Context(), t.course, Choices{IsTakingPart: new(false), Classes: map[uuid.UUID]bool{second.ID: false}}))
	t.settle(takingPart)
	t.same(t.lms.Calls(ltitest.Scores), posts)
	must(0, t.Choose(t.Context(), t.course, Choices{IsTakingPart: new(true)}))
	t.lms.Withdraw(ltitest.Learner(3))
	t.lms.Withdraw(ltitest.Learner(4))
	t.settle(takingPart)
	t.same(t.grades(), column+"1=100* 2=100* 3=0* 4=50*")
	failures := t.status(nil).Failures
	t.same([]any{len(failures), failures[0].Scores, failures[0].Alias}, []any{1, 2, ""})
}

func TestScoresOutlastAnOutageAndARestartWhileAnotherLMSHangs(test *testing.T) {
	store := openSQLite(test)
	t := newTerm(test, newNode(test, store), ltitest.Moodle)
	hanging := newTerm(test, t.Queue, ltitest.Canvas)
	hanging.start(hanging.assign(twoQuestions), 1).answer(1, right)
	hanging.lms.SetState(ltitest.Hanging)
	a := t.assign(twoQuestions)
	t.link(a, "Week 1")
	student := t.start(a, 1).answer(1, right)
	t.lms.SetState(ltitest.Down)
	var waits []time.Duration
	for range 8 {
		wait := t.settle(a.ID)
		waits = append(waits, (wait+time.Second-1).Truncate(time.Second)/time.Second)
		t.skip(wait)
	}
	t.same([]any{waits[0], waits[7], t.lms.Calls(ltitest.Token)}, []any{time.Duration(1), time.Duration(60), 8})
	waiting, refused, err := t.Outstanding(t.Context())
	t.same([]any{waiting, refused, err, t.status(&a).Failures[0].Reason.Key}, []any{1, 0, nil, "scores.noToken"})
	must(0, t.editOwed(t.Context(), t.course.ID, func(o *owed) error { o.Lease.Holder = "killed"; return nil }))

	t.rooms.Close()
	t.lms.SetState(ltitest.Up)
	t = t.on(newNode(test, store))
	t.run()
	t.eventually("the score arrives, and the other LMS has been called", func() bool {
		return t.grades() == "Week 1: 1=50" && hanging.lms.Calls(ltitest.Token) > 0
	})
	student.term = t
	student.answer(2, right)
	t.eventually("the next follows by itself", func() bool { return t.grades() == "Week 1: 1=100*" })
	t.same(hanging.lms.Calls(ltitest.Token), 1)
}

func TestAnOutageIsToldOnceAndOnlyAFewScoresMeetIt(test *testing.T) {
	const learners = 3 * maxPosts
	t := newTerm(test, newNode(test, openSQLite(test)), ltitest.Canvas)
	a := t.assign(twoQuestions)
	t.link(a, "Week 1")
	t.start(a, learners+1).answer(1, right)
	t.settle(a.ID) // which fetches the token
	t.fill(a, learners)
	t.lms.SetState(ltitest.Down)
	must(t.pass(t.Context(), t.course.ID, a.ID, false))
	work := t.status(&a)
	t.same([]any{work.Counts, len(work.Failures), work.Failures[0].Scores}, []any{Counts{Sent: 1, Waiting: learners}, 1, learners})
	t.same(t.lms.Calls(ltitest.Scores) <= 1+maxPosts+failuresInAnOutage, true)

	t.lms.SetState(ltitest.Up)
	t.skip(firstOutageWait)
	t.settle(a.ID)
	t.same([]any{t.status(&a).Counts, len(t.lms.Gradebook()[0].Grades)}, []any{Counts{Sent: learners + 1}, learners + 1})
}

func TestNodesTakeTurnsAndAStaleSenderDoesNoHarm(test *testing.T) {
	if testing.Short() {
		test.Skip("-short leaves out slow tests")
	}
	servers := must(localnats.Start(test.Context(), test.TempDir(), 1, ""))
	test.Cleanup(servers.Kill)
	node := func() *Queue {
		store := must(jetstream.Open(test.Context(), jetstream.Options{URL: servers.URL(), Log: slog.New(slog.DiscardHandler)}))
		test.Cleanup(func() { _ = store.Close() })
		return newNode(test, store)
	}
	t := newTerm(test, node(), ltitest.Moodle)
	other, a := t.on(node()), t.assign(twoQuestions)
	t.link(a, "Week 1")
	student := t.start(a, 1).answer(1, right)
	stale := must(t.readSheet(t.Context(), t.course, &a))
	student.answer(2, right)

	err := t.whileLeased(t.Context(), t.course.ID, a.ID, standing{Due: t.now()}, func(ctx context.Context, renew func() error) error {
		_, err := other.pass(ctx, t.course.ID, a.ID, true)
		t.same(err, errLeased)
		other.skip(leaseLife)
		must(0, other.adoptOwed(ctx, false))
		t.same(len(other.due[t.course.ID]), 1)
		t.eventually("the other node takes over", func() bool {
			other.skip(leaseLife)
			_, err := other.pass(ctx, t.course.ID, a.ID, false)
			return err == nil
		})
		return errors.Join((&sender{Queue: t.Queue, sheet: stale}).send(t.Context()), renew())
	})
	t.same([]any{errors.Is(err, errLeased), t.grades(), t.lms.Calls(ltitest.Scores)}, []any{true, "Week 1: 1=100*", 1})

	_, seats := t.hold(1)
	seats[1].vote(0)
	seats[0].do(end)
	other.settle(takingPart)
	t.same(t.grades(), "Week 1: 1=100*\nTaking part in class: 1=100*")
}

func TestWhatAnLMSAnswersDecidesWhenAScoreIsTriedAgain(test *testing.T) {
	t := newTerm(test, newNode(test, openSQLite(test)), ltitest.Moodle)
	var (
		answer atomic.Pointer[http.HandlerFunc]
		calls  atomic.Int64
	)
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if calls.Add(1); r.URL.RequestURI() == "/4%2F2/scores?type=x" {
			(*answer.Load())(w, r)
		}
	}))
	defer other.Close()
	a := t.assign(twoQuestions)
	t.start(a, 12).answer(1, right)
	must(0, t.Note(t.Context(), t.course.ID, a.ID, "", lti.GradeService{Scopes: t.scopes, LineItem: other.URL + "/4%2F2/?type=x"}))
	t.settle(a.ID)
	t.same([]any{t.status(&a).Failures[0].Reason.Key, calls.Load()}, []any{"scores.notRegistered", int64(0)})
	t.register(func(r *lti.Registration) { r.ServiceURLs = []string{other.URL} })

	for _, each := range []struct {
		status             int
		header, body, says string
		counts             Counts
		least              time.Duration
	}{
		{302, "Location: /login", "", "status 302.", Counts{Waiting: 1}, 0},
		{200, "", "<!DOCTYPE html>Back soon", "cannot read", Counts{Waiting: 1}, 0},
		{409, "", "Too early\nfor user " + t.lms.Subject(ltitest.Learner(12)), "“Too early for user …”", Counts{Waiting: 1}, 0},
		{403, "", "403 Forbidden (Rate Limit Exceeded)", "Rate Limit", Counts{Waiting: 1}, 0},
		{429, "Retry-After: 600", "<html>Slow down</html>", "status 429.", Counts{Waiting: 1}, 9 * time.Minute},
		{404, "", `{"errors":[{"message":"<b>No such user</b>"}]}`, "“<b>No such user</b>”", Counts{Refused: 1}, 50 * time.Second},
	} {
		answer.Store(new(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if name, value, hasHeader := strings.Cut(each.header, ": "); hasHeader {
				w.Header().Set(name, value)
			}
			w.WriteHeader(each.status)
			fmt.Fprint(w, each.body)
		})))
		must(0, t.Retry(t.Context(), t.course, &a))
		wait, work := t.settle(a.ID), t.status(&a)
		if work.Counts != each.counts || wait < each.least || wait > each.least+time.Minute || !strings.Contains(work.Failures[0].Reason.English, each.says) {
			t.Errorf("%d: %+v, %+v, again in %v", each.status, work.Counts, work.Failures, wait)
		}
	}
}
