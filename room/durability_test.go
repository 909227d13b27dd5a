package room_test

import (
	"bytes"
	"flag"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

func TestARepeatGetsTheFirstAnswerEvenAfterARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		student, other := c.student(), c.student()
		step, add := c.command(`"type":"step"`), c.command(addBlue)
		refused, added := c.send(c.teacher, step), c.send(student, add)
		for range 2 {
			if again := c.send(student, add); again != added {
				t.Errorf("got %+v, want %+v", again, added)
			}
			if again := c.send(c.teacher, step); !reflect.DeepEqual(again, refused) || refused.Error == nil {
				t.Errorf("got %+v, want the refusal %+v", again, refused)
			}
			c.restart()
		}
		if c.send(other, add); c.State().Total != 2 {
			t.Errorf("two senders of one id made %d points", c.State().Total)
		}
	})
}

func TestNothingIsShownOrAnsweredBeforeItIsOnDisk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		writing, release := make(chan struct{}), make(chan struct{})
		c.journal.onNextAppend(func(store func() error) error {
			close(writing)
			<-release
			return store()
		})
		answers := make(chan protocol.Answer, 4)
		first := c.command(addBlue)
		c.Submit(c.teacher, first, func(a protocol.Answer) { answers <- a })
		<-writing
		for _, command := range [][]byte{first, c.command(addBlue), c.command(addBlue)} {
			c.Submit(c.teacher, command, func(a protocol.Answer) { answers <- a })
		}
		c.member(c.teacherToken) // the room still serves, and has now seen all four
		if screen := c.watch(c.teacher).untilSeq(1); len(answers) > 0 || c.State().Total > 0 || len(screen.Points) > 0 {
			t.Fatal("an edit was let out early")
		}
		close(release)
		var seqs []uint64
		for range 4 {
			seqs = append(seqs, (<-answers).Seq)
		}
		if want := []uint64{2, 2, 3, 3}; !slices.Equal(seqs, want) || c.State().Total != 3 {
			t.Errorf("answers at %v with %d points, want %v with 3", seqs, c.State().Total, want)
		}
	})
}

func TestAFailedAppendIsRefusedWholeAndCanBeSentAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		screen := c.watch(c.teacher).untilSeq(1)
		c.journal.onNextAppend(func(func() error) error { return errDisk })
		add := c.command(addBlue)
		if answer := c.send(c.teacher, add); answer.Error == nil || answer.Error.Code != refusal.NotSaved || c.State().Total != 0 {
			t.Fatalf("got %+v with %d points", answer, c.State().Total)
		}
		answer := c.send(c.teacher, add)
		if answer.Error != nil || len(screen.untilSeq(answer.Seq).Points) != 1 {
			t.Errorf("the second try got %+v", answer)
		}
	})
}

func TestAnAppendThatFailsYetIsStoredCounts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		screen := c.watch(c.teacher).untilSeq(1)
		c.journal.onNextAppend(func(store func() error) error { return must(errDisk, store()) })
		if answer := c.accept(c.teacher, addBlue); len(screen.untilSeq(answer.Seq).Points) != 1 {
			t.Errorf("the screen has %v", screen.Points)
		}
	})
}

func TestARunCutByARestartEndsOnTheSameWeights(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const scene = `{"data":{"points":[[0.5,0.5,1],[-0.5,0.5,0],[0.1,-0.9,0]]},"training":{"optimizer":"adam","rate":0.05,"batch":2}}`
		steady, cut := newClass(t, scene), newClass(t, scene)
		for _, c := range []*class{steady, cut} {
			c.accept(c.teacher, `"type":"train","epochs":40`)
		}
		early := cut.watch(cut.teacher)
		early.until(func() bool { return early.Frame.Epoch >= 5 })
		cut.restart()
		for _, c := range []*class{steady, cut} {
			screen := c.watch(c.teacher)
			screen.until(func() bool { return screen.Frame.Epoch == 40 })
		}
		if got, want := cut.State().Result, steady.State().Result; !reflect.DeepEqual(got, want) {
			t.Errorf("got %s, want %s", protocol.Line(got), protocol.Line(want))
		}
	})
}

func TestMostOfARunIsJournalledAsFramesAloneAndTrainedAgainAfterARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `{"data":{"generate":{"shape":"xor","count":200}},"training":{"optimizer":"adam","rate":0.03,"batch":16}}`)
		student := c.student()
		c.accept(c.teacher, `"type":"play","speed":5`)
		for _, seconds := range []time.Duration{1, 7, 2} {
			c.accept(student, addBlue)
			time.Sleep(seconds * time.Second)
			c.Close()
			before := c.State()
			if c.open(); !reflect.DeepEqual(c.State(), before) {
				t.Fatalf("got %s, want %s", protocol.Line(c.State().Result), protocol.Line(before.Result))
			}
		}
		end := c.State().Result
		c.accept(c.teacher, `"type":"rewind","epoch":%d`, end.Epoch-700)
		c.accept(c.teacher, `"type":"rewind","epoch":%d`, end.Epoch)
		if got := c.State().Result; !reflect.DeepEqual(got, end) {
			t.Errorf("the history gives %s, want %s", protocol.Line(got), protocol.Line(end))
		}
		var states, frames int
		for _, entry := range must(c.journal.Load(t.Context())) {
			states, frames = states+bytes.Count(entry.Private, []byte(`"state":`)), frames+bytes.Count(entry.Updates, []byte(`"frames":`))
		}
		// There must be some, or a restart would have a whole run to train again.
		if frames < 290 || states < 7 || states > frames/10 {
			t.Errorf("%d frames have %d exact states", frames, states)
		}
	})
}

func TestACheckpointBoundsTheJournalAndForgetsNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		pass := must(c.Join(t.Context(), room.Joining{}))
		add := c.command(addBlue)
		added := c.send(c.member(pass.Token), add)
		c.accept(c.teacher, `"type":"configure","hidden":[8,8,8,8,8,8],"rate":0.01`)
		const steps = 60
		for range steps {
			c.accept(c.teacher, `"type":"step"`)
		}
		before := c.State()
		c.restart()
		entries := must(c.journal.Load(t.Context()))
		if len(entries) >= steps || !reflect.DeepEqual(c.State(), before) || c.send(c.member(pass.Token), add) != added {
			t.Errorf("%d entries gave %s, want %s", len(entries), protocol.Line(c.State()), protocol.Line(before))
		}
		for _, entry := range entries {
			if bytes.Contains(entry.Private, []byte(pass.Token)) || bytes.Contains(entry.Private, []byte(c.teacherToken)) {
				t.Fatal("a token is stored as it is")
			}
		}
	})
}

func TestTrainingSeventeenWeightsSendsUnderFiveKilobytesASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"overfitting"`)
		screen := c.watch(c.teacher).untilSeq(c.accept(c.teacher, `"type":"play"`).Seq)
		first := screen.Frame.Epoch
		screen.bytes = 0
		screen.until(func() bool { return screen.Frame.Epoch >= first+15 })
		if perSecond := 30 * screen.bytes / int(screen.Frame.Epoch-first); perSecond > 5000 {
			t.Errorf("%d bytes a second", perSecond)
		}
	})
}

// anyCommand draws a command, which may well be one that the room refuses.
func anyCommand(t *rapid.T) string {
	x := func() float64 { return float64(rapid.IntRange(-11, 11).Draw(t, "x")) / 10 }
	n := func(most int) int { return rapid.IntRange(0, most).Draw(t, "n") }
	scenes := []string{"xor", "worked-example", "xor-matrices", "single-layer"}
	commands := []string{
		fmt.Sprintf(`"type":"addPoint","x1":%g,"x2":%g,"y":%d`, x(), x(), n(1)),
		fmt.Sprintf(`"type":"editPoint","point":%d,"x1":%g`, n(8), x()),
		fmt.Sprintf(`"type":"deletePoint","point":%d`, n(8)),
		fmt.Sprintf(`"type":"train","epochs":%d`, n(9)),
		fmt.Sprintf(`"type":"configure","hidden":[%d]`, n(4)),
		fmt.Sprintf(`"type":"configure","rate":%d`, n(3)),
		fmt.Sprintf(`"type":"load","scene":%q`, scenes[n(len(scenes)-1)]),
		`"type":"step"`, `"type":"play"`, `"type":"pause"`, `"type":"reset"`, `"type":"reseed"`, `"type":"clearPoints"`,
		`"type":"show","logCost":true`, `"type":"step"`, `"type":"checkGradient"`, `"type":"endWalk"`,
		`"type":"undo"`, `"type":"undo"`, `"type":"redo"`, `"type":"loadClassPoints"`, `"type":"reveal"`, `"type":"askAgain"`, `"type":"dismiss"`,
		`"type":"ask","kind":"score"`, `"type":"ask","kind":"colour","spot":[0,0]`, `"type":"eraseRegion","x1":[0,1],"x2":[-1,1]`,
		fmt.Sprintf(`"type":"ask","kind":"weight","weight":%d`, n(12)),
		fmt.Sprintf(`"type":"vote","question":%d,"choice":%d`, n(2), n(2)),
		fmt.Sprintf(`"type":"rewind","epoch":%d`, n(3)),
		fmt.Sprintf(`"type":"setNeuron","layer":0,"neuron":0,"b":%g`, x()),
		fmt.Sprintf(`"type":"turn","by":%d`, n(8)-1),
		fmt.Sprintf(`"type":"focus",%q:%d`, []string{"page", "point", "weight", "row"}[n(3)], n(8)),
		fmt.Sprintf(`"type":"focus","view":%q`, []string{"network", "sum", "matrices", "truth", "guide"}[n(4)]),
	}
	return rapid.SampledFrom(commands).Draw(t, "command")
}

func TestEveryWayOfLearningTheRoomAgrees(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "100", "rapid.nofailfile": "true"} {
		if given := flag.Lookup(name); given.Value.String() == given.DefValue {
			must(0, given.Value.Set(value))
		}
	}
	folder := t.TempDir()
	rapid.Check(t, func(t *rapid.T) { rapid.SyncTest(t, func(t *rapid.T) { checkARandomClass(t, folder) }) })
}

func checkARandomClass(t *rapid.T, folder string) {
	c := newClassIn(t, openStore(t, folder), `"worked-example"`)
	senders := []protocol.Member{c.teacher, c.teacher, c.student()}
	live := c.watch(c.teacher).untilSeq(1)
	for range rapid.IntRange(1, 40).Draw(t, "commands") {
		from, command := rapid.SampledFrom(senders).Draw(t, "sender"), c.command("%s", anyCommand(t))
		if rapid.Bool().Draw(t, "wait") {
			c.send(from, command)
		} else {
			c.Submit(from, command, func(protocol.Answer) {})
		}
		// A run makes frames only while time passes.
		time.Sleep(rapid.SampledFrom([]time.Duration{0, 0, 20 * time.Millisecond, 100 * time.Millisecond}).Draw(t, "pause"))
	}
	last := c.accept(c.teacher, `"type":"end"`).Seq
	want, state := protocol.Line(live.untilSeq(last).Snapshot()), c.State()

	latecomer := protocol.Line(c.watch(c.teacher).untilSeq(last).Snapshot())
	c.restart()
	restarted := protocol.Line(c.watch(c.teacher).untilSeq(last).Snapshot())
	if !bytes.Equal(latecomer, want) || !bytes.Equal(restarted, want) || !reflect.DeepEqual(c.State(), state) {
		t.Fatalf("live %s late %s restarted %s", want, latecomer, restarted)
	}
	frame := live.Frame
	if int(frame.Epoch) != state.Epoch || int(frame.Correct) != *state.Correct || state.Cost != nil && frame.Cost != float32(*state.Cost) {
		t.Fatalf("screens show %+v, but the state is %s", frame, protocol.Line(state))
	}
}
