package room_test

import (
	"bytes"
	"reflect"
	"testing"
	"testing/synctest"

	"github.com/chalknet/chalknet/room/protocol"
)

func TestALongSeekStallsNoStudentAndKeepsTheTeachersOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		for range 5 {
			c.accept(c.teacher, `"type":"step"`)
		}
		release := c.OccupyWorkers()
		answers := make(chan protocol.Answer, 3)
		rewind := c.command(`"type":"rewind","epoch":2`)
		for _, command := range [][]byte{rewind, c.command(`"type":"step"`), rewind} {
			c.Submit(c.teacher, command, func(answer protocol.Answer) { answers <- answer })
		}
		c.accept(c.student(), addBlue)
		if state := c.State(); len(answers) > 0 || state.Epoch != 5 || state.Total != 25 {
			t.Errorf("%d answers came early, at epoch %d", len(answers), state.Epoch)
		}
		release()
		for range 3 {
			if answer := <-answers; answer.Error != nil {
				t.Error(answer.Error)
			}
		}
		if epoch := c.State().Epoch; epoch != 3 {
			t.Errorf("ended at epoch %d, want 3", epoch)
		}
	})
}

func TestAWalkAndItsHistoryOutliveARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		student := c.student()
		c.accept(c.teacher, `"type":"step"`)
		first := c.State().Weights
		own := c.accept(student, addBlue).Point
		c.accept(c.teacher, `"type":"step"`)
		c.accept(student, `"type":"editPoint","point":%d,"y":0`, own)
		seq := c.accept(c.teacher, `"type":"turn","by":6`).Seq
		screen, row := protocol.Line(c.watch(c.teacher).untilSeq(seq).Snapshot()), must(c.Follow(student, 0))

		c.restart()
		again := protocol.Line(c.watch(c.teacher).untilSeq(seq).Snapshot())
		if !bytes.Equal(again, screen) || !reflect.DeepEqual(must(c.Follow(student, 0)), row) || row.Point.ID != own || row.Point.Y != 1 {
			t.Errorf("got %s, want %s", again, screen)
		}
		c.accept(c.teacher, `"type":"rewind","epoch":1`)
		if state := c.State(); !reflect.DeepEqual(state.Weights, first) || state.Total != 25 {
			t.Errorf("got %s", protocol.Line(state))
		}
	})
}
