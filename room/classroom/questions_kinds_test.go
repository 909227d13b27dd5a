package classroom

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	reveal     = `"type":"reveal"`
	askAgain   = `"type":"askAgain"`
	showAnswer = `"type":"showAnswer"`
)

func (c *lecture) voteOf(answer string) string {
	return fmt.Sprintf(`"type":"vote","question":%d,%s`, c.view.Question.ID, answer)
}

// everyoneVotes gives each student one of the answers, such as `"value":3`.
func (c *lecture) everyoneVotes(answers ...string) {
	c.t.Helper()
	for k, answer := range answers {
		c.as(c.students[k], "%s", c.voteOf(answer))
	}
}

// at does what the room's loop does once its time has reached so many seconds.
func (c *lecture) at(seconds int64) {
	c.KeepTime(1000 * seconds)
	c.TimeOut(1000 * seconds)
	c.commit(false)
}

func TestANumberKeepsItsSecretsUntilTheyAreDue(t *testing.T) {
	c := newLecture(t, ``, `{"version":2,"scenes":[{"slide":"Sums","rounds":2,"question":
		{"kind":"number","text":"What is $e$?","value":2.718,"tolerance":0.02,"explanation":"Secret $e^x$"}}]}`)
	seen := func() string { return string(protocol.Line(c.view.Question)) + string(c.Greeting(c.students[2])) }
	c.teach(next, next)
	c.refuse(refusal.OutOfRange, c.students[0], c.voteOf(`"value":1e10`))
	for _, wrong := range []string{`"choice":0`, `"value":1e999`, `"value":"3"`, `"value":3,"choice":0`} {
		c.refuse(refusal.Malformed, c.students[0], c.voteOf(wrong))
	}
	if c.everyoneVotes(`"value":2.7`, `"value":-31337`); strings.Contains(seen(), "31337") || c.view.Question.Results != nil || !bytes.Contains(c.Tally(), []byte(`"histogram"`)) {
		t.Fatalf("a student sees %s, and the teacher %s", seen(), c.Tally())
	}
	c.teach(next, next)
	first := *c.view.Question.Results[0].Histogram
	c.everyoneVotes(`"value":2.738`, `"value":2.739`, `"value":0`)
	if c.Recount(3); len(c.question().Results) != 1 || c.question().Results[0].Histogram.Width != first.Width {
		t.Fatalf("the open round shows in %+v", c.question())
	}
	c.commit(false)
	c.restart()
	if c.teach(next); strings.Contains(seen(), "2.718") || strings.Contains(seen(), "Secret") || !strings.Contains(seen(), `"value":0`) || !c.view.Question.IsWithheld {
		t.Fatalf("before the answer, a student sees %s", seen())
	}
	c.teach(next)
	if q := c.view.Question; q.Solution.Value != 2.718 || q.Results[0].Right != 1 || q.Results[1].Right != 1 || !strings.Contains(seen(), `"prose"`) || !strings.Contains(seen(), `"textRuns"`) {
		t.Fatalf("got %s", seen())
	}
	for _, each := range []struct {
		command string
		voters  int
	}{{"removeStudent", 2}, {"readmit", 3}} {
		c.as(c.teacher, `"type":%q,"author":%d`, each.command, c.students[0].Number)
		if c.Recount(3); c.question().Results[1].Voters != each.voters || c.question().Results[1].Right != each.voters-2 {
			t.Errorf("after %s, got %+v", each.command, c.question().Results)
		}
	}
}

func TestAnOpinionIsExplainedAfterItsLastRound(t *testing.T) {
	c := newLecture(t, ``, `{"scenes":[{"rounds":2,"question":{"kind":"spot","text":"Where?","explanation":"Anywhere"}}]}`)
	if c.teach(next, next, next); c.view.Question.Explanation != "" || len(c.view.Question.Results) != 1 {
		t.Errorf("after the first round, got %+v", c.view.Question)
	}
	if c.teach(next, next); c.view.Question.Explanation != "Anywhere" || c.view.Question.IsWithheld {
		t.Errorf("after the second, got %+v", c.view.Question)
	}
	if c.teach(`"type":"ask","kind":"number","text":"?","rounds":2,"explanation":"Any"`, reveal, showAnswer); c.view.Question.Explanation != "Any" {
		t.Errorf("with the second skipped, got %+v", c.view.Question)
	}
}

func TestTheNetworkGradesNumbersAndSpotsAfterItsRun(t *testing.T) {
	grade := func(question string, answers ...string) *lecture {
		c := newLecture(t, ``, `{"scenes":[{"scene":"blobs","epochs":40,"question":{`+question+`}}]}`)
		c.teach(next, next)
		c.everyoneVotes(answers...)
		if c.teach(next, next); c.view.Question.IsAnswered() {
			t.Fatalf("%s was answered before its run", question)
		}
		c.restart()
		if !c.lab.Running() {
			c.teach(next)
		}
		c.finishRun()
		return c
	}
	c := grade(`"kind":"number","measure":"cost"`)
	if got := c.view.Question.Solution; math.Abs(got.Value-float64(c.view.Frame.Cost)) > 1e-6 || got.High <= got.Value {
		t.Errorf("got %+v, with a cost of %v", got, c.view.Frame.Cost)
	}
	if got := grade(`"kind":"number","measure":"correct","tolerance":0`).view.Question.Solution; got.Low != float64(c.view.Frame.Correct) || got.High != got.Low {
		t.Errorf("got %+v, with %d right", got, c.view.Frame.Correct)
	}
	var spots [2]string // a point of each class
	for _, point := range c.view.Points {
		if c.lab.ClassAt(point.X1, point.X2) == int(point.Y) && math.Hypot(point.X1, point.X2) > 0.5 {
			spots[int(point.Y)] = fmt.Sprintf(`"spot":[%v,%v]`, point.X1, point.X2)
		}
	}
	if got := grade(`"kind":"number","measure":"output",` + spots[1]).view.Question.Solution; got.Value <= 0.5 || got.Value > 1 {
		t.Errorf("at a blue point, got %+v", got)
	}
	c = grade(`"kind":"spot","target":"colour","class":1`, spots[1], spots[0], spots[1])
	if got := c.view.Question.Results[0]; got.Right != 2 || len(got.Cloud) != 2 {
		t.Errorf("got %+v", got)
	}
	if c.teach(`"type":"configure","hidden":[3]`); c.view.Question.ID != 0 {
		t.Error("the question outlived its network")
	}
	if c.teach(undo); c.view.Question.Results[0].Right != 2 {
		t.Errorf("Undo brought back %+v", c.view.Question)
	}
	c.teach(`"type":"ask","kind":"spot","target":"boundary"`)
	c.refuse(refusal.OutOfRange, c.students[0], c.voteOf(`"spot":[0,1000]`))
	c.refuse(refusal.OutOfRange, c.students[0], c.voteOf(`"spot":[0]`))
}

func TestACountdownRunsOnlyOnShowAndIsOneMove(t *testing.T) {
	c := newLecture(t, ``, `{"scenes":[{"scene":"xor","rounds":2,"question":{"kind":"score","seconds":30}}]}`)
	expect := func(isOpen bool, closesAt int64) {
		t.Helper()
		if q := c.view.Question; q.Open != isOpen || q.ClosesAt != 1000*closesAt {
			t.Fatalf("got %+v, want open %v until %d s", q, isOpen, closesAt)
		}
	}
	c.teach(next, next)
	c.at(100)
	c.restart()
	c.at(105)
	expect(true, 130)
	c.teach(load("blobs"))
	c.at(110)
	c.restart()
	c.at(900)
	c.teach(goTo(1))
	c.at(1000)
	c.at(1019)
	expect(true, 1020)
	pressed := fmt.Sprintf(`%s,"scene":1,"move":%d`, next, c.LessonPlace().Move)
	c.at(1020)
	expect(false, 1020)
	c.refuse(refusal.Stale, c.teacher, pressed)
	c.refuse(refusal.Closed, c.students[0], c.voteOf(`"choice":0`))
	c.teach(next)
	c.at(2000)
	expect(true, 2030)
	c.teach(next)
	c.at(2030)
	expect(false, 0)
}

func TestAnEditKeepsTheVotesOnlyIfTheyStillFit(t *testing.T) {
	read := func(fields string) (q *demos.Question) {
		if fields != "" {
			must(0, json.Unmarshal([]byte(`{"kind":"choice",`+fields+`}`), &q))
		}
		return q
	}
	const typo, fixed = `"text":"Wich?","options":["a","b"],"answer":0`, `"text":"Which?","options":["a","B"],"answer":1`
	c := newLecture(t, ``, ``)
	c.teach(`"type":"ask","kind":"choice",` + typo)
	c.everyoneVotes(`"choice":1`)
	c.teach(showAnswer)
	c.restart()
	for _, each := range []struct{ was, now, want string }{
		{fixed, `"text":"Another?","options":["a","b"]`, "Wich?"},
		{``, fixed, "Wich?"},
		{typo, `"text":"More?","options":["a","b","c"]`, "Wich?"},
		{typo, `"text":"Swapped?","options":["b","a"]`, "Wich?"},
		{typo, ``, "Wich?"},
		{``, fixed, "Which?"},
	} {
		c.rewordQuestion(c.shown(), read(each.was), read(each.now))
		if c.commit(false); c.view.Question.Text != each.want {
			t.Fatalf("from %s to %s, got %+v", each.was, each.now, c.view.Question)
		}
	}
	if q := c.view.Question; q.Options[1] != "B" || q.Totals[0][1] != 1 || !q.IsRight(1) {
		t.Errorf("got %+v", q)
	}
}

func TestAnUploadedQuestionIsCheckedAndItsRunsAreMadeAfresh(t *testing.T) {
	const number, spot = `"kind":"number",`, `"kind":"spot","range":[-1,1],`
	upload := func(fields string) (protocol.Question, error) {
		c := newLecture(t, ``, ``)
		var update protocol.Update
		must(0, json.Unmarshal([]byte(`{"seq":9,"question":{"id":1,"round":1,"text":"?",`+fields+`}}`), &update))
		return *update.Question, c.view.ApplyChecked(update)
	}
	for _, fields := range []string{
		`"kind":"spot"`, number + `"measure":"luck"`, number + `"totals":[[]]`, number + `"seconds":-1`, spot + `"solution":{"region":"AA=="}`,
		spot + `"results":[{"voters":1,"cloud":[[0]]}]`, number + `"results":[{"voters":1,"histogram":{"width":1,"counts":[1],"right":[1]}}]`,
		number + `"results":[{"voters":1,"histogram":{"width":0,"counts":[1]}}]`, number + `"results":[{"voters":1},{"voters":1}]`,
	} {
		if _, err := upload(fields); err == nil {
			t.Errorf("%s was accepted", fields)
		}
	}
	if q, err := upload(number + `"tex":true,"textRuns":[{"text":"forged"}]`); err != nil || bytes.Contains(protocol.Line(q), []byte("forged")) {
		t.Errorf("got %s, %v", protocol.Line(q), err)
	}
}
