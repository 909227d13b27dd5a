package room_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chalknet/chalknet/room/protocol"
)

func TestARollKeepsTheRoomsTimeThroughARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"blobs"`)
		c.accept(c.teacher, `"type":"configure","surface":{"x":[-3,3],"y":[-3,3]}`)
		c.accept(c.teacher, `"type":"setRules","task":"balls"`)
		student := c.student()
		c.accept(student, `"type":"dropBall","x":1,"y":2`)
		began := c.watch(c.teacher).untilSeq(c.accept(c.teacher, `"type":"train"`).Seq).Balls.Clock
		time.Sleep(2 * time.Second)
		c.restart()

		late := c.watch(c.student())
		if late.untilSeq(1); late.Balls.Clock != began || !late.Balls.Roll.Has(student.Number) {
			t.Errorf("a late screen has %s", protocol.Line(late.Balls))
		}
		late.until(func() bool { return !late.Balls.Clock.IsRunning })
		if took := late.Time - began.Since; took != protocol.LongestRoll || !strings.Contains(strings.Join(late.unnumbered, ""), `"now":`) {
			t.Errorf("the roll took %d ms, and the screen was told %q", took, late.unnumbered)
		}
	})
}
