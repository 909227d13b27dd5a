package room_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestARoomsTimeGoesOnWhateverTheClockDoes(t *testing.T) {
	const year = 365 * 24 * time.Hour
	// To a room, a start that moves forward is a clock that goes back.
	for _, shift := range []time.Duration{time.Hour, -30 * year} {
		synctest.Test(t, func(t *testing.T) {
			c := newClass(t, `"xor"`)
			early := c.student()
			time.Sleep(10 * time.Second)
			c.accept(c.teacher, `"type":"step"`)
			c.identity.Created = c.identity.Created.Add(shift)
			c.restart()
			screen := c.watch(early)
			first := screen.untilSeq(c.accept(c.teacher, `"type":"step"`).Seq).Time
			time.Sleep(5 * time.Second)
			second := screen.untilSeq(c.accept(c.teacher, `"type":"step"`).Seq).Time
			if first < 10_000 || first > 20_000 || second-first < 5000 || second-first > 6000 {
				t.Errorf("with a shift of %v, the steps came at %d and %d ms", shift, first, second)
			}
		})
	}
}

func TestAnUnattendedRunPausesThoughAScreenIsOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"worked-example"`)
		phone := c.watch(c.student())
		c.accept(c.teacher, `"type":"play"`)
		time.Sleep(time.Second)
		c.BackdateCommands(29 * time.Minute)
		if time.Sleep(time.Second); !c.State().Running {
			t.Fatal("it paused early")
		}
		c.BackdateCommands(time.Minute)
		phone.until(func() bool { return phone.Run.Reason != "" })
		if phone.Run.Running || !strings.Contains(phone.Run.Reason, "30 minutes") {
			t.Errorf("got %+v", phone.Run)
		}
		goal := uint32(c.State().Epoch + 100)
		last := c.accept(c.teacher, `"type":"train","epochs":100`).Seq
		c.BackdateCommands(time.Hour)
		if phone.untilSeq(last).until(func() bool { return !phone.Run.Running }); phone.Frame.Epoch != goal {
			t.Errorf("a run with an end of its own stopped at epoch %d", phone.Frame.Epoch)
		}
	})
}
