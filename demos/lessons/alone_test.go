package lessons

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/simulated"
)

// desk is one student's room for homework, with what their screen shows.
type desk struct {
	*classroom.Classroom
	t    *testing.T
	view protocol.View
}

func openDesk(t *testing.T, lesson *demos.Lesson) *desk {
	t.Helper()
	d := &desk{Classroom: classroom.NewHomework(lesson, classroom.Newcomer{Token: "token", Seat: 1}), t: t}
	d.SetTerms(protocol.Terms{})
	d.view.Apply(*d.TakeUpdate())
	d.view.Seq = 1
	return d
}

// do sends commands, each a type and then any other fields, and waits after each for the room to rest.
func (d *desk) do(commands ...string) {
	d.t.Helper()
	for _, text := range commands {
		kind, fields, _ := strings.Cut(text, " ")
		data := strings.Replace(fmt.Sprintf(`{"type":%q,%s}`, kind, fields), ",}", "}", 1)
		command := must(protocol.Decode(protocol.Learner, protocol.Envelope{Type: kind}, []byte(data)))
		result, err := d.Apply(classroom.Request{From: d.People().Person(1).Member, Command: command})
		if result.Job != nil {
			err = result.Job(d.t.Context())()
		}
		if err != nil {
			d.t.Fatalf("in scene %d, %s was refused: %v", d.LessonPlace().Scene, text, err)
		}
		d.settle()
	}
}

func (d *desk) settle() {
	for d.Lab().Running() {
		d.Lab().Tick(lab.FramesPerSecond)
		d.Lab().Work(func() bool { return true })
		d.Settle()
	}
	d.TimeOut(d.KeepTime(1))
	d.Settle()
	update := d.TakeUpdate()
	update.Seq = d.view.Seq + 1
	if err := d.view.ApplyChecked(*update); err != nil {
		d.t.Fatalf("in scene %d, a screen refuses an update: %v", d.LessonPlace().Scene, err)
	}
}

// finishScene presses Next until only the move to another scene is left, and answers as the question's solution says if that is known.
func (d *desk) finishScene(known protocol.Question) {
	d.t.Helper()
	for {
		var told struct {
			Lesson struct {
				Next   string
				Starts int
			}
		}
		line, _, _ := strings.Cut(string(d.Greeting(d.People().Person(1).Member)), "\n")
		must(0, json.Unmarshal([]byte(line), &told))
		switch {
		case d.Homework().MustAnswer:
			d.do(fmt.Sprintf(`vote "question":%d,%s`, d.view.Question.ID, answerTo(d.view.Question, known)))
		case told.Lesson.Starts > 0 || told.Lesson.Next == "":
			return
		default:
			d.do("next")
		}
	}
}

func answerTo(q, known protocol.Question) string {
	solution := protocol.ValueOr(known.Solution, protocol.Solution{})
	switch q.Kind {
	case demos.NumberQuestion:
		return fmt.Sprintf(`"value":%g`, solution.Value)
	case demos.SpotQuestion:
		const side = 16
		at := func(k int) float64 { return q.Range[0] + (q.Range[1]-q.Range[0])*(float64(k%side)+0.5)/side }
		k := 0
		for solution.Region != nil && k < side*side-1 && !solution.Region.Holds(at(k), at(k/side), q.Range) {
			k++
		}
		return fmt.Sprintf(`"spot":[%g,%g]`, at(k), at(k/side))
	}
	return fmt.Sprintf(`"choice":%d`, protocol.ValueOr(known.Answer, 0))
}

// contribute adds one point or ball, if the scene asks for any.
func (d *desk) contribute(student *simulated.Student) {
	d.t.Helper()
	switch d.Homework().Adds {
	case "":
	case demos.BallsTask:
		d.do(`dropBall "x":2,"y":2`)
	default:
		point := student.Point(&d.view)
		d.do(fmt.Sprintf(`addPoint "x1":%g,"x2":%g,"y":%g`, point.X1, point.X2, point.Y))
	}
}

// playAlone goes through a lesson with Next, and returns the screen as each scene's moves left it. In a scene with a goal it then calls attempt.
func playAlone(t *testing.T, lesson *demos.Lesson, known []protocol.View, attempt func(*desk, demos.Part)) (*desk, []protocol.View) {
	t.Helper()
	d, ends := openDesk(t, lesson), make([]protocol.View, len(lesson.Parts))
	student := simulated.NewStudent(newRandom(0), 1)
	student.Seat = 1
	for k, part := range lesson.Parts {
		if k > 0 {
			d.do("next")
		}
		d.contribute(student)
		d.finishScene(known[k].Question)
		if ends[k].Apply(d.view.Snapshot()); part.Goal != nil {
			attempt(d, part)
		}
	}
	return d, ends
}

// Each lesson is played twice: by a student who only presses buttons, and by one who knows the answers.
func TestEachLessonIsHomeworkThatTakesThought(t *testing.T) {
	for _, name := range demos.LessonNames {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			lesson := must(demos.BuiltInLesson(name))
			_, seen := playAlone(t, lesson, make([]protocol.View, len(lesson.Parts)), func(d *desk, part demos.Part) {
				if d.Homework().Controls.Allow(demos.TrainControl | demos.ResetControl) {
					d.do("train", "reset", "train")
				}
				if d.Homework().Goal.Met || part.Hint == "" {
					t.Errorf("the goal of %s has no hint, or is met with no thought", part.ID)
				}
			})
			solved := 0
			d, ends := playAlone(t, lesson, seen, func(d *desk, part demos.Part) {
				d.do(solutions[name][part.ID]...)
				if solved++; !d.Homework().Goal.Met {
					t.Errorf("the solution of %s ends at %+v", part.ID, d.Homework().Goal.Now)
				}
			})
			if p := d.Progress(); p.Score != p.OutOf || !p.Finished || solved != len(solutions[name]) {
				t.Errorf("after %d goals, the lesson ends with %+v", solved, p)
			}
			for id, holds := range claimsAlone[name] {
				if end := ends[slices.IndexFunc(lesson.Parts, func(p demos.Part) bool { return p.ID == id })]; !holds(end) {
					t.Errorf("the words of %s are not true for a student alone: %+v, %+v", id, end.Class.Crowd, end.Frame)
				}
			}
		})
	}
}
