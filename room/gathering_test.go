package room_test

import (
	"bytes"
	"encoding/json"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chalknet/chalknet/room/protocol"
)

// framesOf returns how many messages a second's frames came in, and fails unless they are evenly timed.
func framesOf(t *testing.T, screen *viewer) (messages int) {
	t.Helper()
	var times []int64
	for must(screen.Next()); len(times) < 30; messages++ {
		for line := range bytes.Lines(must(screen.Next())) {
			var update protocol.Update
			if must(0, json.Unmarshal(line, &update)); len(update.Frames) > 0 {
				times = append(times, update.Time)
			}
		}
	}
	for k, at := range times[1:] {
		if gap := at - times[k]; gap < 33 || gap > 34 {
			t.Fatalf("frames are timed %v", times)
		}
	}
	return messages
}

func TestACrowdedServerSendsEveryFrameInFewerMessagesAndStillAnswersAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := openStore(t, t.TempDir())
		c := newClassIn(t, store, `"xor"`)
		student := c.student()
		screen := c.watch(student).untilSeq(c.accept(c.teacher, `"type":"play"`).Seq)
		time.Sleep(time.Second)
		alone := framesOf(t, screen)

		var others []*class
		for range 40 {
			other := newClassIn(t, store, `"xor"`)
			other.accept(other.teacher, `"type":"play"`)
			others = append(others, other)
		}
		crowded := framesOf(t, screen)
		time.Sleep(50 * time.Millisecond)
		start := time.Now()
		c.accept(student, addBlue)
		lone := time.Since(start)
		c.accept(student, addBlue)
		if next := time.Since(start); lone != 0 || next == 0 || next > 34*time.Millisecond {
			t.Errorf("a lone command took %v, and the next %v", lone, next)
		}

		for k, other := range others {
			if k%2 == 0 {
				other.Close()
			} else {
				other.accept(other.teacher, `"type":"pause"`)
			}
		}
		time.Sleep(time.Second)
		if calm := framesOf(t, screen); alone != 30 || crowded != 10 || calm != 30 {
			t.Errorf("30 frames came in %d messages, then %d among other rooms, then %d", alone, crowded, calm)
		}
	})
}

func TestAVoteThatIsHeldBackCountsThoughTheTimeRunsOutMeanwhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		first, last := c.student(), c.student()
		c.accept(c.teacher, `"type":"play"`)
		time.Sleep(10 * time.Millisecond)
		c.accept(c.teacher, `"type":"ask","kind":"number","text":"How many?","seconds":10`)
		time.Sleep(10*time.Second - 2*time.Millisecond)
		c.accept(first, `"type":"vote","question":1,"value":7`)
		answer := make(chan protocol.Answer, 1)
		c.Submit(last, c.command(`"type":"vote","question":1,"value":8`), func(a protocol.Answer) { answer <- a })
		if got := <-answer; got.Error != nil {
			t.Errorf("it was refused: %v", got.Error)
		}
		time.Sleep(5 * time.Millisecond)
		if late := c.send(first, c.command(`"type":"vote","question":1,"value":9`)); late.Error == nil {
			t.Error("the vote never closed")
		}
	})
}
