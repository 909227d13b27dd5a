package classroom

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/explore"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/workspace"
)

// tester is what testing.T and rapid.T share.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// lecture stands in for the room's loop, with no goroutine: it keeps the records and the view, and runs own labs in turn.
type lecture struct {
	*Classroom
	t        tester
	now      time.Time
	teacher  protocol.Member
	students []protocol.Member

	view    protocol.View
	records []Record
	mail    []Mail
}

func newLecture(t tester, scene, lessonFile string) *lecture {
	var l *demos.Lesson
	if lessonFile != "" {
		l = must(demos.ResolveLesson(json.RawMessage(lessonFile)))
	}
	now := time.Unix(1e9, 0)
	c := &lecture{Classroom: New(must(demos.Resolve(json.RawMessage(scene))), l, "teacher", now), t: t, now: now}
	c.teacher = c.people.Find("teacher").Member
	for k := range 3 {
		c.students = append(c.students, must(c.AddStudent(strconv.Itoa(k), now)).Member)
	}
	c.commit(true)
	return c
}

// commit passes everything through JSON and the checks of an upload, as screens and the journal would get it.
func (c *lecture) commit(whole bool) {
	c.t.Helper()
	if c.HasUpdate() {
		var update protocol.Update
		must(0, json.Unmarshal(protocol.Line(c.TakeUpdate()), &update))
		update.Seq, update.Snapshot = c.view.Seq+1, c.view.Seq == 0
		if err := c.view.ApplyChecked(update); err != nil {
			c.t.Fatalf("screens refuse %s: %v", protocol.Line(update), err)
		}
	}
	batch, record := c.TakeBatch(whole), Record{}
	must(0, json.Unmarshal(protocol.Line(batch.Record), &record))
	if whole {
		c.records = nil
	}
	c.records, c.mail = append(c.records, record), batch.Mail
}

func (c *lecture) restart() {
	c.t.Helper()
	restored, _, err := Restore(context.Background(), c.id, c.records, &c.view, c.assigned)
	if err != nil {
		c.t.Fatalf("restart: %v", err)
	}
	restored.SetTerms(c.terms)
	c.Classroom = restored
}

// try sends a command's fields, such as `"type":"step"`, and returns its refusal if it gets one.
func (c *lecture) try(from protocol.Member, format string, args ...any) *refusal.Error {
	c.t.Helper()
	defer c.commit(false)
	data := fmt.Appendf(nil, `{"id":"1",%s}`, fmt.Sprintf(format, args...))
	command, err := protocol.Decode(from.Role, must(protocol.ReadEnvelope(data)), data)
	if err != nil {
		return refusal.From(err)
	}
	c.now = c.now.Add(time.Second)
	result, err := c.Apply(Request{From: from, Command: command, Now: c.now, PickLab: c.pickLab})
	switch {
	case result.Job != nil:
		err = result.Job(context.Background())()
	case result.OwnLab != nil:
		own := workspace.WithoutUndo(result.OwnLab.Base.Copy(variantsOf(result.OwnLab)[from.Number]))
		if _, err = own.Apply(command, from.Number); err == nil {
			err = c.StoreOwnLab(result.OwnLab, from.Number, own.VariantOf(result.OwnLab.Base))
		}
	}
	return refusal.From(err)
}

// variantsOf may be called only just after a commit, since it takes the place of one.
func variantsOf(labs *explore.Exploration) map[int]*lab.Variant { return labs.Save(true).Labs }

func (c *lecture) pickLab(_ context.Context, choice protocol.ShowLab) (*lab.Saved, error) {
	labs := c.explored().labs
	for _, student := range c.students {
		if variant := variantsOf(labs)[student.Number]; variant != nil && (choice.Author == 0 || int(choice.Author) == student.Number) {
			picked := labs.Base.Copy(variant).SaveFor(labs.Base, student.Number)
			picked.Setup.Title, picked.Setup.ByStudent = "A student", true
			return picked, nil
		}
	}
	return nil, explore.ErrNoLabs
}

func (c *lecture) as(from protocol.Member, format string, args ...any) {
	c.t.Helper()
	if refused := c.try(from, format, args...); refused != nil {
		c.t.Fatalf("%s was refused: %v", fmt.Sprintf(format, args...), refused)
	}
}

func (c *lecture) teach(commands ...string) {
	c.t.Helper()
	for _, fields := range commands {
		c.as(c.teacher, "%s", fields)
	}
}

func (c *lecture) refuse(code refusal.Code, from protocol.Member, fields string) {
	c.t.Helper()
	before := c.picture()
	refused := c.try(from, "%s", fields)
	if refused == nil || refused.Code != code || c.picture() != before {
		c.t.Fatalf("%s got %v, want %s and no change", fields, refused, code)
	}
}

// runFor lets so many frames pass, or fewer if the run ends.
func (c *lecture) runFor(frames int) {
	c.t.Helper()
	for ; frames > 0 && c.lab.Running(); frames-- {
		c.lab.Tick(1)
		c.lab.Work(func() bool { return true })
		c.Settle()
		c.commit(false)
	}
}

func (c *lecture) finishRun() { c.runFor(math.MaxInt) }

func (c *lecture) status() (status protocol.LessonStatus) {
	must(0, json.Unmarshal(c.lessonLine(), &struct{ Lesson *protocol.LessonStatus }{&status}))
	return status
}

// picture describes all that a teacher could find out about the classroom, in every scene.
func (c *lecture) picture() string {
	lines := [][]byte{protocol.Line([]any{c.shown().ID, c.LessonPlace(), c.course.Place, c.isLobbyShown})}
	if l, err := c.Lesson(); err == nil {
		lines = append(lines, protocol.Line(l.ID))
	}
	for _, s := range c.scenes.all {
		saved := c.labOf(s)
		run := saved.Run
		run.Running = false // a scene that is left is paused
		focus := saved.Focus
		if len(saved.Where(c.removals.IsAbuse)) > 0 { // its walk ends when it is next shown
			focus = lab.Focus{View: focus.View}
		}
		setup := saved.Setup
		if c.course.numberOf(s.ID) > 0 && !s.HasOwnWords && s != c.shown() { // it follows the lesson's edits when it is next shown
			setup.Title, setup.Notes = "", ""
		}
		header := s.header
		header.Problem = nil // the order of its keys is not kept
		parts := []any{header, s.Problem != nil, setup, c.pointsOf(s), saved.State, run, focus, append([]lab.Pin{}, saved.Pinned...), s.ink, ballsOf(s.balls).Starts, ballsOf(s.balls).Roll}
		if s.poll != nil {
			parts = append(parts, s.poll.Question().ID, s.poll.Question().Open, s.poll.Question().Round, s.poll.Question().Answer, s.poll.Question().Solution, s.votes())
		}
		if s.labs != nil {
			parts = append(parts, s.labs.ID, variantsOf(s.labs))
		}
		lines = append(lines, protocol.Line(parts))
	}
	return string(bytes.Join(lines, nil))
}

// pointsOf returns the points that a scene holds and that have not been erased.
func (c *lecture) pointsOf(s *scene) lab.Points {
	points := c.labOf(s).Where(func(p lab.Point) bool { return !c.removals.IsErased(p) })
	slices.SortFunc(points, func(a, b lab.Point) int { return a.ID - b.ID })
	return points
}

const (
	next    = `"type":"next"`
	undo    = `"type":"undo"`
	redo    = `"type":"redo"`
	step    = `"type":"step"`
	addBlue = `"type":"addPoint","x1":0.1,"x2":0.2,"y":1`
)

func goTo(scene int) string   { return fmt.Sprintf(`"type":"goToScene","scene":%d`, scene) }
func afresh(scene int) string { return goTo(scene) + `,"afresh":true` }
func mode(name string) string { return fmt.Sprintf(`"type":"setRules","mode":%q`, name) }
func load(name string) string { return fmt.Sprintf(`"type":"load","scene":%q`, name) }

// version1Lesson has no slides, and a move to make in every scene.
var version1Lesson = string(must(os.ReadFile("../../demos/testdata/lesson-version1.json")))
