package room_test

import (
	"testing"
	"testing/synctest"
)

func TestAWeightQuestionIsAboutTheWholeEpochOfMiniBatches(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `{"training":{"batch":1}}`)
		for k := range 8 {
			c.accept(c.teacher, `"type":"addPoint","x1":%g,"x2":%g,"y":%d`, float64(k-4)/5, float64(k*k%5-2)/3, k%2)
		}
		screen, contrary := c.watch(c.teacher), 0
		for weight := range 13 {
			asked := screen.untilSeq(c.accept(c.teacher, `"type":"ask","kind":"weight","weight":%d`, weight).Seq).Frame.Weights[weight]
			shown := screen.untilSeq(c.accept(c.teacher, `"type":"step"`).Seq)
			rose, q := shown.Frame.Weights[weight] > asked, shown.Question
			if rose != (q.Options[*q.Answer] == "Rise") || rose != (shown.Trace.Batched.EpochChange[weight] > 0) {
				t.Errorf("weight %d went from %g to %g, and was graded %s", weight, asked, shown.Frame.Weights[weight], q.Options[*q.Answer])
			}
			if rose != (shown.Trace.Change[weight] > 0) {
				contrary++
			}
		}
		if contrary == 0 {
			t.Error("P's batch always agreed with its epoch, so this proves nothing")
		}
	})
}
