package classroom

import (
	"strconv"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/protocol"
)

func TestEachBuiltInLessonCanBeFinishedByNextAndStaysSmall(t *testing.T) {
	for _, name := range demos.LessonNames {
		c := newStudy(t, strconv.Quote(name))
		for due := c.dueMove(); due.Kind != lesson.End; due = c.dueMove() {
			if c.Homework().CompletionCode != "" && c.course.number() < len(c.assigned.Parts) {
				t.Fatalf("%s gave its code in scene %d", name, c.course.number())
			}
			switch {
			case due.Kind == lesson.Answer:
				c.do(c.answer(0))
			case c.areBallsRolling():
				c.finishRoll()
			case c.lab.Running():
				c.lab.Tick(1)
				c.lab.Work(func() bool { return true })
				c.Settle()
			default:
				c.do(next)
			}
		}
		c.commit(true)
		size := len(protocol.Line(c.records[0])) + len(protocol.Line(c.view.Snapshot()))
		t.Logf("%s: a checkpoint of %d KB, and %d KB in memory", name, size>>10, c.Bytes()>>10)
		before := c.picture()
		if c.restart(); c.picture() != before || c.Homework().CompletionCode == "" || size > 150<<10 {
			t.Errorf("%s ends with a checkpoint of %d bytes, and after a restart at %s", name, size, c.homeworkLine())
		}
	}
}
