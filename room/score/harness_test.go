package score

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/learner"
	"github.com/chalknet/chalknet/room/lti"
	"github.com/chalknet/chalknet/room/lti/ltitest"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/sqlite"
)

// The tests share one tool, since making its keys is slow.
var (
	tool    *lti.Tool
	toolURL string
)

func TestMain(m *testing.M) {
	folder := must(os.MkdirTemp("", "score"))
	defer os.RemoveAll(folder)
	store := must(sqlite.Open(context.Background(), filepath.Join(folder, "tool.db")))
	defer store.Close()
	tool = lti.NewTool(store)
	keys := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_ = json.NewEncoder(w).Encode(must(tool.PublicKeys(r.Context())))
	}))
	defer keys.Close()
	toolURL = keys.URL
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const twoQuestions = `{"version":2,"title":"Quiz","scenes":[
	{"slide":"One","question":{"kind":"choice","text":"First?","options":["Yes","No"],"answer":0}},
	{"slide":"Two","question":{"kind":"choice","text":"Second?","options":["Yes","No"],"answer":0}}]}`

// term is one course of one LMS.
type term struct {
	testing.TB
	*Queue
	lms    *ltitest.Platform
	course course.Course
	scopes []string
	// ungraded is what a launch says whose link has no column.
	ungraded lti.GradeService
}

func openSQLite(tb testing.TB) registry.Store {
	tb.Helper()
	store := must(sqlite.Open(tb.Context(), filepath.Join(tb.TempDir(), "rooms.db")))
	tb.Cleanup(func() { must(0, store.Close()) })
	return store
}

func newNode(tb testing.TB, store registry.Store) *Queue {
	tb.Helper()
	log := slog.New(slog.DiscardHandler)
	rooms := registry.New(store, log)
	tb.Cleanup(rooms.Close)
	return NewQueue(rooms, tool, log)
}

func newTerm(tb testing.TB, q *Queue, manner ltitest.Manner, scopes ...string) *term {
	tb.Helper()
	if scopes == nil {
		scopes = []string{ltitest.LineItemScope, ltitest.ReadLineItemScope, ltitest.ScoreScope}
	}
	t := &term{TB: tb, Queue: q, lms: ltitest.Start(manner), scopes: scopes}
	tb.Cleanup(t.lms.Close)
	t.lms.Install(toolURL, scopes...)
	t.course = must(q.rooms.Courses.Ensure(tb.Context(), course.Course{ID: uuid.NewString(), Title: "Networks", Platform: t.register().ID}))
	lineItems := "/api/lti/courses/1/line_items"
	if manner == ltitest.Moodle {
		lineItems = "/mod/lti/services.php/1/lineitems?type_id=1"
	}
	t.ungraded = lti.GradeService{Scopes: scopes, LineItems: t.lms.URL + lineItems}
	must(0, q.Note(tb.Context(), t.course.ID, takingPart, "", t.ungraded))
	return t
}

func (t *term) register(changes ...func(*lti.Registration)) lti.Platform {
	var given lti.Registration
	must(0, json.Unmarshal(must(json.Marshal(t.lms.Registration())), &given))
	for _, change := range changes {
		change(&given)
	}
	return must(tool.Register(t.Context(), given))
}

// on returns the same course as another node sees it.
func (t term) on(q *Queue) *term {
	t.Queue = q
	return &t
}

func (t *term) same(got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v\nwant %+v", got, want)
	}
}

func (t *term) eventually(what string, holds func() bool) {
	t.Helper()
	for deadline, ticks := time.Now().Add(60*time.Second), time.Tick(5*time.Millisecond); !holds(); <-ticks {
		if time.Now().After(deadline) {
			t.Fatalf("it never came about that %s: %q", what, t.grades())
		}
	}
}

// run returns what stops the queue.
func (t *term) run() func() {
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { t.Run(ctx) })
	stop := func() { cancel(); running.Wait() }
	t.Cleanup(stop)
	return stop
}

// skip moves this node's clock. Only a queue that is not running may be given one.
func (t *term) skip(by time.Duration) {
	before := t.now
	t.now = func() time.Time { return before().Add(by) }
}

// settle makes passes until none is due, and returns how long it is until the next, or 0.
func (t *term) settle(work uuid.UUID) time.Duration {
	t.Helper()
	for range 4 {
		if next := must(t.pass(t.Context(), t.course.ID, work, false)); next.IsZero() {
			return 0
		} else if wait := next.Sub(t.now()); wait > 0 {
			return wait
		}
	}
	t.Fatal("a pass is always due")
	return 0
}

func (t *term) ownership() account.Ownership { return account.Ownership{Course: t.course.ID} }

func (t *term) assign(lesson string) assignment.Assignment {
	return must(t.rooms.CreateAssignment(t.Context(), t.ownership(), must(protocol.ResolveLesson([]byte(lesson))), assignment.Change{}, ""))
}

// link adds a graded link to the LMS, and launches it.
func (t *term) link(a assignment.Assignment, label string) {
	t.lms.AddLink(ltitest.Link{Title: label, LineItem: &ltitest.LineItem{ScoreMaximum: 100}})
	columns := t.lms.Gradebook()
	must(0, t.Note(t.Context(), t.course.ID, a.ID, "", lti.GradeService{Scopes: t.scopes, LineItem: columns[len(columns)-1].URL}))
}

func (t *term) learner(number int) learner.Learner {
	t.lms.Enrol(ltitest.Learner(number))
	return must(t.rooms.Learners.Ensure(t.Context(), t.course.ID, t.lms.Subject(ltitest.Learner(number))))
}

// seat is someone's place in a room.
type seat struct {
	*term
	code, token, alias string
}

func (s seat) member() protocol.Member {
	return must(must(s.rooms.Find(s.code)).Authenticate(s.Context(), s.token))
}

func (s seat) do(commands ...string) seat {
	s.Helper()
	for _, command := range commands {
		answer := must(must(s.rooms.Find(s.code)).Do(s.Context(), s.member(), fmt.Appendf(nil, `{"id":%q,%s}`, uuid.NewString(), command)))
		if answer.Error != nil {
			s.Fatalf("%s: %v", command, answer.Error)
		}
	}
	return s
}

// answer votes on the question of one scene of homework, which is marked at once.
func (s seat) answer(scene, choice int) seat {
	s.Helper()
	return s.do(fmt.Sprintf(`"type":"goToScene","scene":%d`, scene)).vote(choice)
}

func (s seat) vote(choice int) seat {
	s.Helper()
	var state struct{ Question *struct{ ID int } }
	for range 2 {
		must(0, json.Unmarshal(must(must(s.rooms.Find(s.code)).Query(s.Context(), room.Query{About: room.AboutState, From: s.member()})), &state))
		if state.Question == nil {
			s.do(`"type":"next"`)
		}
	}
	return s.do(fmt.Sprintf(`"type":"vote","question":%d,"choice":%d`, state.Question.ID, choice))
}

func (t *term) start(a assignment.Assignment, number int) seat {
	who := t.learner(number)
	own := must(t.rooms.Enrol(t.Context(), a, who.Secret))
	s := seat{t, own.Code, own.Token, own.Alias}
	must(0, t.rooms.Learners.NoteSeat(t.Context(), who, a.ID, s.member().Seat))
	return s
}

// fill stores the rows of so many learners who have one answer right, without the cost of their rooms.
func (t *term) fill(a assignment.Assignment, learners int) {
	progress := protocol.Progress{Score: 1, OutOf: 2, Scenes: []protocol.SceneProgress{{Question: protocol.Right}, {}}}
	for number := 1; number <= learners; number++ {
		seat := 100 + number
		row := must(t.rooms.Assignments.Row(a.ID, assignment.Student{Seat: seat, RoomCode: strconv.Itoa(seat), Progress: progress}))
		must(0, t.store.SwapDocument(t.Context(), row.Key, nil, row.Data))
		must(0, t.rooms.Learners.NoteSeat(t.Context(), t.learner(number), a.ID, seat))
	}
}

// hold opens a class with a question, which some learners join, and returns the teacher's seat and then theirs.
func (t *term) hold(numbers ...int) (registry.Listing, []seat) {
	scene, _ := demos.BuiltIn("xor")
	listing, token, err := t.rooms.Create(t.Context(), t.ownership(), scene, nil)
	seats := []seat{seat{t, listing.Code, must(token, err), ""}.do(`"type":"ask","kind":"choice","text":"Which?","options":["A","B"]`)}
	for _, number := range numbers {
		who := t.learner(number)
		pass := must(must(t.rooms.Find(listing.Code)).Join(t.Context(), room.Joining{Token: people.SeatToken(listing.ID, who.Secret)}))
		must(0, t.rooms.Learners.NoteRoom(t.Context(), who, listing.ID))
		seats = append(seats, seat{t, listing.Code, pass.Token, pass.Alias})
	}
	return listing, seats
}

// grades spells the LMS's gradebook, a column a line. A star marks work that is complete.
func (t *term) grades() string {
	var lines []string
	for _, column := range t.lms.Gradebook() {
		var cells []string
		for user, grade := range column.Grades {
			star := map[string]string{"Completed": "*"}[grade.Progress]
			cells = append(cells, fmt.Sprintf("%s=%.0f%s", strings.TrimPrefix(string(user), "Learner "), *grade.Points, star))
		}
		slices.Sort(cells)
		lines = append(lines, strings.TrimSpace(column.Label+": "+strings.Join(cells, " ")))
	}
	return strings.Join(lines, "\n")
}

func (t *term) status(a *assignment.Assignment) Work {
	return must(t.Status(t.Context(), t.course, a)).Work[0]
}
