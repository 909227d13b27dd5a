package classroom

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// study is a room for homework.
type study struct {
	*lecture
	me protocol.Member
}

func newStudy(t tester, lessonFile string) *study {
	now := time.Unix(1e9, 0)
	l := must(demos.ResolveLesson(json.RawMessage(lessonFile)))
	c := &study{lecture: &lecture{Classroom: NewHomework(l, Newcomer{Token: "me", Seat: 1, Now: now}), t: t, now: now}}
	c.me = c.people.Find("me").Member
	c.SetTerms(protocol.Terms{})
	c.commit(true)
	return c
}

func (c *study) do(commands ...string) {
	c.t.Helper()
	for _, fields := range commands {
		c.as(c.me, "%s", fields)
	}
}

func (c *study) deny(code refusal.Code, commands ...string) {
	c.t.Helper()
	for _, fields := range commands {
		c.refuse(code, c.me, fields)
	}
}

func (c *study) close(isClosed bool) {
	c.SetTerms(protocol.Terms{Closed: isClosed})
	if c.NeedsEntry() {
		c.commit(false)
	}
}

func (c *study) expectScore(want int) {
	c.t.Helper()
	if got := c.Progress().Score; got != want {
		c.t.Fatalf("the score is %d, not %d: %s", got, want, c.homeworkLine())
	}
}

// answer returns a vote on the question on show: a choice, or else that number, or a spot near the middle.
func (c *study) answer(choice int) string {
	q := c.view.Question
	fields := fmt.Sprintf(`"choice":%d`, choice)
	switch q.Kind {
	case demos.NumberQuestion:
		fields = fmt.Sprintf(`"value":%d`, choice)
	case demos.SpotQuestion:
		fields = fmt.Sprintf(`"spot":[%g,%[1]g]`, (q.Range[0]+q.Range[1])/2)
	}
	return fmt.Sprintf(`"type":"vote","question":%d,%s`, max(q.ID, 1), fields)
}
