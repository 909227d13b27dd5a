package room_test

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/recording"
	"github.com/chalknet/chalknet/room/refusal"
)

func TestVotesStayHiddenUntilRevealedAndOutliveARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		students := []protocol.Member{c.student(), c.student(), c.student()}
		vote := func(student, choice int) {
			c.accept(students[student], `"type":"vote","question":1,"choice":%d`, choice)
		}
		c.accept(c.teacher, `"type":"ask","kind":"choice","text":"Which?","options":["a","b","c"],"answer":2`)
		vote(0, 0)
		vote(0, 1)
		vote(1, 1)
		c.restart()
		screens := []*viewer{c.watch(students[2]), c.watch(c.member(people.ProjectorToken(c.teacherToken))), c.watch(students[0]), c.watch(c.teacher)}
		vote(1, 2)
		c.refuse(refusal.OutOfRange, students[0], `"type":"vote","question":1,"choice":3`)
		teacher := screens[3]
		teacher.until(func() bool { return strings.Contains(strings.Join(teacher.unnumbered, ""), "[0,1,1]") })
		seq := c.accept(c.teacher, `"type":"bookmark"`).Seq
		for k, want := range [][]string{nil, nil, {`{"vote":{"choice":1,"question":1,"round":1}}` + "\n"}} {
			if v := screens[k].untilSeq(seq); v.Question.Totals != nil || v.Question.Answer != nil || v.Question.Voters != 2 || !slices.Equal(v.unnumbered, want) {
				t.Errorf("screen %d holds %+v and %q", k, v.Question, v.unnumbered)
			}
		}

		c.accept(c.teacher, `"type":"reveal"`)
		if answer := c.send(students[2], c.command(`"type":"vote","question":1,"choice":0`)); answer.Error == nil || c.State().Question.Answer != nil {
			t.Error("a closed vote took another, or the answer came out early")
		}
		c.accept(c.teacher, `"type":"askAgain"`)
		vote(2, 2)
		c.accept(c.teacher, `"type":"reveal"`)
		if c.accept(c.teacher, `"type":"reveal"`); c.State().Question.Answer != nil {
			t.Error("a second press of Reveal gave the answer away")
		}
		c.accept(c.teacher, `"type":"showAnswer"`)
		if q := c.State().Question; !reflect.DeepEqual(q.Totals, [][]int{{0, 1, 1}, {0, 0, 1}}) || *q.Answer != 2 {
			t.Errorf("got %+v", q)
		}
	})
}

func TestTheNetworkGradesItsOwnQuestions(t *testing.T) {
	const train = `"type":"train","epochs":30`
	for _, each := range [][4]string{
		{"worked-example", `"kind":"weight","weight":0`, `"type":"step"`, "Rise"},
		{"blobs", `"kind":"weight","weight":3`, `"type":"step"`, "Fall"},
		{"blobs", `"kind":"colour","spot":[0.6,0.6]`, train, "Blue"},
		{"blobs", `"kind":"colour","spot":[-0.6,-0.6]`, train, "Orange"},
		{"blobs", `"kind":"score"`, train, "Yes"},
		{"xor-one-neuron", `"kind":"score"`, train, "No"},
	} {
		synctest.Test(t, func(t *testing.T) {
			c := newClass(t, `"`+each[0]+`"`)
			c.accept(c.teacher, `"type":"play"`)
			time.Sleep(100 * time.Millisecond)
			c.accept(c.teacher, `"type":"ask",%s`, each[1])
			c.accept(c.teacher, `"type":"reset"`)
			if q := c.State().Question; !q.Open {
				t.Fatalf("pausing or resetting graded it: %+v", q)
			}
			c.accept(c.teacher, "%s", each[2])
			screen := c.watch(c.teacher)
			if q := screen.until(func() bool { return screen.Question.Answer != nil }).Question; q.Options[*q.Answer] != each[3] || q.Open {
				t.Errorf("%q got %s", each, q.Options[*q.Answer])
			}
			if screen.Focus.Weight != screen.Question.Weight || screen.Focus.Page != 0 {
				t.Errorf("the walk starts at %+v", screen.Focus)
			}
			if c.accept(c.teacher, `"type":"configure","hidden":[]`); c.State().Question.ID != 0 {
				t.Error("the question outlived its network")
			}
		})
	}
}

func TestAQuestionFollowsAResetButNotAnotherScene(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"blobs"`)
		for range 3 {
			c.accept(c.teacher, `"type":"step"`)
		}
		c.accept(c.teacher, `"type":"ask","kind":"score"`)
		c.accept(c.teacher, `"type":"reset"`)
		c.restart()
		c.accept(c.teacher, `"type":"train","epochs":2`)
		screen := c.watch(c.teacher)
		screen.until(func() bool { return screen.Question.Answer != nil })

		c.accept(c.teacher, `"type":"load","scene":"xor"`)
		c.accept(c.teacher, `"type":"ask","kind":"score"`)
		if c.accept(c.teacher, `"type":"undo"`); c.State().Question.ID != 1 {
			t.Errorf("the first scene came back with %+v", c.State().Question)
		}
	})
}

func TestAQuestionGoesWhenTheNetworkCanNoLongerAnswerIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, each := range []struct{ question, change string }{
			{`"kind":"weight","weight":12`, `"bias":false`},
			{`"kind":"weight","weight":6`, `"bias":false`},
			{`"kind":"score"`, `"output":"linear"`},
		} {
			c := newClass(t, `"xor"`)
			c.accept(c.teacher, `"type":"ask",%s`, each.question)
			c.accept(c.teacher, `"type":"configure",%s`, each.change)
			seq := c.accept(c.teacher, `"type":"step"`).Seq
			if hall := c.watch(c.teacher).untilSeq(seq); hall.Question.ID != 0 {
				t.Errorf("after %s, the hall is still asked %+v", each.change, hall.Question)
			}
		}
	})
}

func TestTheEndRecordsAVoteThatWasLeftOpenInAnotherScene(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		c.accept(c.teacher, `"type":"ask","kind":"choice","text":"Which?","options":["a","b"],"answer":0`)
		c.accept(c.student(), `"type":"vote","question":1,"choice":1`)
		c.accept(c.teacher, `"type":"load","scene":"blobs"`)
		screen := c.watch(c.teacher).untilSeq(1)
		if screen.untilSeq(c.accept(c.teacher, `"type":"end"`).Seq); screen.Question.ID != 0 {
			t.Errorf("the scene on show is asked %+v", screen.Question)
		}
		var table strings.Builder
		outline := must(recording.ReadOutline(func(yield func([]byte, error) bool) {
			for _, entry := range must(c.journal.Load(t.Context())) {
				for line := range bytes.Lines(entry.Updates) {
					yield(line, nil)
				}
			}
		}))
		must(0, outline.WriteVotes(&table))
		if _, rows, _ := strings.Cut(table.String(), "\n"); rows != "1,Which?,1,a,0,,,\"XOR, three neurons\"\n1,Which?,1,b,1,,,\"XOR, three neurons\"\n" {
			t.Errorf("got %q", rows)
		}
	})
}

func TestTheRoomClosesAVoteAtZeroThoughItRestartsMeanwhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		student, began := c.student(), time.Now()
		c.accept(c.teacher, `"type":"ask","kind":"number","text":"How many?","seconds":30`)
		c.accept(student, `"type":"vote","question":1,"value":7`)
		time.Sleep(20 * time.Second)
		c.restart()
		latecomer := c.watch(c.student())
		latecomer.until(func() bool { return latecomer.Question.Open && len(latecomer.unnumbered) > 0 })
		if want := string(protocol.PrivateLine{Now: latecomer.Question.ClosesAt - 10_000}.Line()); latecomer.unnumbered[0] != want {
			t.Errorf("the latecomer was told %q, want %q", latecomer.unnumbered, want)
		}
		time.Sleep(9 * time.Second)
		latecomer.until(func() bool { return !latecomer.Question.Open })
		if took := time.Since(began); took.Round(time.Second) != 30*time.Second || latecomer.Question.Results[0].Histogram.Median != 7 {
			t.Errorf("after %v, got %+v", took, latecomer.Question)
		}
	})
}
