package room_test

import (
	"bytes"
	"log/slog"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/sqlite"
)

// isRecorded reports whether some text is in the recording that viewers get.
func (c *class) isRecorded(store *sqlite.Store, text string) bool {
	rooms := registry.New(store, slog.New(slog.DiscardHandler))
	defer rooms.Close()
	var file bytes.Buffer
	download := rooms.Download(must(store.ByID(c.t.Context(), c.ID())))
	defer download.Close()
	must(0, download.WriteRecording(c.t.Context(), &file, 0))
	return bytes.Contains(file.Bytes(), []byte(text))
}

func TestAWalkOutlastsTheDeletionOfItsPointButNotItsAuthorsRemoval(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := openStore(t, t.TempDir())
		c := newClassIn(t, store, ``)
		author := c.student()
		point := c.accept(author, addBlue).Point
		c.accept(c.teacher, `"type":"step"`)
		c.accept(c.teacher, `"type":"deletePoint","point":%d`, point)
		if !c.State().Focus.Walking || !c.isRecorded(store, `"trace"`) || c.isRecorded(store, `"put"`) {
			t.Error("only the walk should be left")
		}
		c.accept(c.teacher, `"type":"removeStudent","author":%d`, author.Number)
		if c.State().Focus.Walking || c.isRecorded(store, `"trace"`) {
			t.Error("the walk is still there")
		}
	})
}

func TestAStudentsErasedPointLeavesTheRecordingAndItsAuthorIsFound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := openStore(t, t.TempDir())
		c := newClassIn(t, store, ``)
		author := c.student()
		const add = `"type":"addPoint","x1":%s,"x2":0,"y":1`
		c.accept(author, `"type":"deletePoint","point":%d`, c.accept(author, add, "0.111111").Point)
		c.accept(c.teacher, `"type":"deletePoint","point":%d`, c.accept(c.teacher, add, "0.222222").Point)
		c.accept(c.teacher, `"type":"deletePoint","point":%d`, c.accept(author, add, "0.333333").Point)
		if c.isRecorded(store, "0.111111") || !c.isRecorded(store, "0.222222") || c.isRecorded(store, "0.333333") {
			t.Error("only the teacher's own point should be left in the recording")
		}
		for _, step := range []struct {
			command string
			points  int
		}{{"undo", 1}, {"redo", 0}, {"undo", 1}} {
			c.accept(c.teacher, `"type":%q`, step.command)
			if got := len(c.State().Points); got != step.points || c.isRecorded(store, "0.333333") != (got == 1) {
				t.Errorf("after %s there are %d points, and the recording may differ", step.command, got)
			}
		}
		c.restart()
		erased := must(c.Students(t.Context())).Erased
		if len(erased) == 0 || erased[0].X1 != 0.111111 || erased[0].Author != author.Number {
			t.Errorf("got %+v", erased)
		}
	})
}

func TestARemovalCanBeTakenBackWithPointsAndVotes(t *testing.T) {
	for name, between := range map[string][]string{
		"at once":              nil,
		"after a demo":         {`"type":"load","scene":"xor"`, `"type":"loadClassPoints"`},
		"after a new network":  {`"type":"configure","hidden":[2]`, `"type":"undo"`},
		"after another output": {`"type":"configure","output":"linear"`, `"type":"undo"`},
		"after a cleared plot": {`"type":"clearPoints"`, `"type":"undo"`},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				store := openStore(t, t.TempDir())
				c := newClassIn(t, store, ``)
				token := must(c.Join(t.Context(), room.Joining{})).Token
				honest, burst := c.student(), []protocol.Member{c.member(token), c.student()}
				c.accept(honest, addBlue)
				c.accept(c.teacher, `"type":"ask","kind":"choice","text":"Which?","options":["One","Two"]`)
				for _, student := range burst {
					c.accept(student, `"type":"addPoint","x1":0.123456,"x2":0,"y":1`)
				}
				for _, then := range []string{"askAgain", "bookmark"} {
					c.accept(honest, `"type":"vote","question":1,"choice":0`)
					for _, student := range burst {
						c.accept(student, `"type":"vote","question":1,"choice":1`)
					}
					c.accept(c.teacher, `"type":"reveal"`)
					c.accept(c.teacher, `"type":%q`, then)
				}
				before := c.State()

				c.restart()
				c.accept(c.teacher, `"type":"removeStudent","authors":[%d,%d]`, burst[1].Number, burst[0].Number)
				if got := c.State(); len(got.Points) != 1 || got.Question.Voters != 1 || !reflect.DeepEqual(got.Question.Totals, [][]int{{1, 0}, {1, 0}}) || c.isRecorded(store, "0.123456") {
					t.Fatalf("after the removal: %s", protocol.Line(got))
				}
				for _, command := range between {
					c.accept(c.teacher, "%s", command)
				}
				c.restart()
				c.accept(c.teacher, `"type":"readmit","authors":[%d,%d]`, burst[0].Number, burst[1].Number)
				c.restart()
				if got := c.State(); !reflect.DeepEqual(got.Points, before.Points) || !reflect.DeepEqual(got.Question, before.Question) || !c.isRecorded(store, "0.123456") {
					t.Errorf("got %s, want %s", protocol.Line(got), protocol.Line(before))
				}
				c.accept(c.member(token), addBlue)
			})
		})
	}
}

func TestAReadmittedStudentsPointsStayOutOfAnotherScene(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		student := c.student()
		c.accept(student, addBlue)
		c.accept(c.teacher, `"type":"removeStudent","author":%d`, student.Number)
		c.accept(c.teacher, `"type":"load","scene":"xor"`)
		c.accept(c.teacher, `"type":"readmit","author":%d`, student.Number)
		if got := len(c.State().Points); got != 24 {
			t.Errorf("the demo has %d points", got)
		}
		c.accept(c.teacher, `"type":"loadClassPoints"`)
		if got := len(c.State().Points); got != 1 {
			t.Errorf("the class has %d points", got)
		}
		c.refuse(refusal.NotFound, c.teacher, `"type":"readmit","authors":[%d,%d]`, student.Number, c.teacher.Number)
	})
}

func TestReadmittedPointsSuitThePlotAsItIsNow(t *testing.T) {
	const readmit = `"type":"readmit","author":3`
	fill := `"type":"addPoints","points":[` + strings.Repeat("[0,0,1],", demos.MaxPoints-25) + "[0,0,1]]"
	for name, example := range map[string]struct {
		commands []string
		total    int
		y        float64 // of the student's point, or 9 if it is not there
	}{
		"regression":                 {[]string{`"type":"configure","output":"linear"`, readmit}, 25, -1},
		"a demo that was left":       {[]string{`"type":"load","scene":"circle"`, readmit, `"type":"loadClassPoints"`}, 25, 0},
		"a full plot, put aside":     {[]string{fill, `"type":"load","scene":"circle"`, readmit, `"type":"loadClassPoints"`}, demos.MaxPoints, 9},
		"a plot that has room again": {[]string{fill, readmit, `"type":"deletePoint","point":1`, readmit}, demos.MaxPoints, 0},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := newClass(t, `"xor"`)
				point := c.accept(c.student(), `"type":"addPoint","x1":0,"x2":0,"y":0`).Point
				c.accept(c.teacher, `"type":"removeStudent","author":3`)
				for _, command := range example.commands {
					c.accept(c.teacher, "%s", command)
					c.restart()
				}
				points, y := c.State().Points, 9.0
				if at := slices.IndexFunc(points, func(p protocol.StatePoint) bool { return p.ID == point }); at >= 0 {
					y = points[at].Y
				}
				if len(points) != example.total || y != example.y {
					t.Errorf("there are %d points, and the student's has the label %g", len(points), y)
				}
			})
		})
	}
}

func TestAPointThatItsAuthorErasedComesBackByNoUndo(t *testing.T) {
	for _, around := range [][]string{
		{`"type":"editPoint","point":1,"y":0`, `"type":"undo"`},
		{`"type":"configure","output":"linear"`, `"type":"undo"`},
		{`"type":"load","scene":"xor"`, `"type":"undo"`, `"type":"clearPoints"`, `"type":"undo"`, `"type":"configure","hidden":[2]`, `"type":"undo"`},
		{`"type":"loadLesson","lesson":{"scenes":[{"mode":"contribute"}]}`, `"type":"next"`, `"type":"undo"`},
	} {
		synctest.Test(t, func(t *testing.T) {
			c := newClass(t, ``)
			author, last := c.student(), len(around)-1
			c.accept(author, addBlue)
			for _, command := range around[:last] {
				c.accept(c.teacher, "%s", command)
			}
			c.accept(author, `"type":"deletePoint","point":1`)
			if c.accept(c.teacher, "%s", around[last]); len(c.State().Points) != 0 {
				t.Errorf("it came back after %v", around)
			}
		})
	}
}

func TestAnErasureAfterAFailedExplorationStopsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		point := c.accept(c.student(), addBlue).Point
		c.failNextAppend()
		c.refuse(refusal.NotSaved, c.teacher, explore)
		c.accept(c.teacher, `"type":"deletePoint","point":%d`, point)
		if synctest.Wait(); c.HasStopped() {
			t.Error("the room stopped")
		}
	})
}

func TestAReadmissionRestoresOwnLabs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		removed, other := c.student(), c.student()
		c.accept(removed, addBlue)
		c.accept(c.teacher, explore)
		for _, student := range []protocol.Member{removed, other} {
			c.accept(student, `"type":"train","epochs":5,"own":true`)
			c.watch(student).untilOwn(5)
		}
		phone := c.watch(other)
		c.accept(c.teacher, `"type":"setRules","mode":"watch"`)
		c.accept(c.teacher, `"type":"removeStudent","author":%d`, removed.Number)
		c.accept(c.teacher, explore)
		phone.until(func() bool { return len(phone.own.Points) == 24 })
		c.accept(c.teacher, `"type":"readmit","author":%d`, removed.Number)
		phone.until(func() bool { return len(phone.own.Points) == 25 })
		if got := c.watch(removed).untilOwn(5).own.Points; len(got) != 25 {
			t.Errorf("their own lab has %d points", len(got))
		}
	})
}

func TestADeviceKeepsOneSeatUntilItIsRemoved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		request := room.Joining{Token: people.SeatToken(c.ID(), "a device's secret")}
		passes := make(chan room.Pass)
		for range 2 {
			go func() { passes <- must(c.Join(t.Context(), request)) }()
		}
		first := <-passes
		if second := <-passes; second != first {
			t.Fatalf("two joins at once got %v and %v", first, second)
		}
		c.accept(c.teacher, `"type":"setRules","locked":true`)
		c.accept(c.teacher, `"type":"end"`)
		c.restart()
		if again := must(c.Join(t.Context(), request)); again != first {
			t.Errorf("got %v, want %v", again, first)
		}
		c.accept(c.teacher, `"type":"reopen"`)
		c.accept(c.teacher, `"type":"setRules","locked":false`)
		c.accept(c.teacher, `"type":"removeStudent","author":%d`, c.member(first.Token).Number)
		if _, err := c.Join(t.Context(), request); refusal.From(err) == nil || refusal.From(err).Code != refusal.Removed {
			t.Errorf("got %v", err)
		}
		if list := must(c.Students(t.Context())).Students; len(list) != 1 || !slices.ContainsFunc(list, func(s protocol.StudentRow) bool { return s.Removed && s.Alias == first.Alias }) {
			t.Errorf("got %+v", list)
		}
	})
}
