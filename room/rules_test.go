package room_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

func TestStudentsEditOnlyTheirOwnPointsAndTheTeacherAny(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"worked-example"`)
		author, other := c.student(), c.student()
		point := c.accept(author, addBlue).Point
		for _, id := range []int{point, 1} {
			c.refuse(refusal.Forbidden, other, `"type":"editPoint","point":%d,"y":0`, id)
			c.refuse(refusal.Forbidden, other, `"type":"deletePoint","point":%d`, id)
		}
		c.accept(author, `"type":"editPoint","point":%d,"x1":-1,"x2":1`, point)
		c.accept(c.teacher, `"type":"editPoint","point":%d,"y":0`, point)
		if got, want := c.State().Points[1], (protocol.StatePoint{ID: point, X1: -1, X2: 1}); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
		c.accept(author, `"type":"deletePoint","point":%d`, point)
		c.refuse(refusal.NotFound, c.teacher, `"type":"deletePoint","point":%d`, point)
	})
}

func TestTheQuotaCountsEachStudentsPointsOnThePlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		student := c.student()
		for range 5 {
			c.accept(student, addBlue)
		}
		c.refuse(refusal.OverQuota, student, addBlue)
		c.accept(c.student(), addBlue)
		c.accept(student, `"type":"deletePoint","point":1`)
		c.accept(student, addBlue)
		c.accept(c.teacher, `"type":"setRules","quota":6`)
		c.accept(student, addBlue)
		c.refuse(refusal.OverQuota, student, addBlue)
	})
}

func TestABadCommandIsRefusedAndChangesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		for code, commands := range map[refusal.Code][]string{
			refusal.Malformed: {
				`"type":"dance"`, `"type":7`, `"type":"train","epoch":5`, `"type":"train","epochs":1.5`, `"type":"train","epochs":"5"`,
				`"type":"addPoint","x1":0,"x2":0`, `"type":"addPoint","x1":null,"x2":0,"y":1`, `"type":"addPoint","x1":1e999,"x2":0,"y":1`,
				`"type":"editPoint","point":1`, `"type":"deletePoint"`, `"type":"load"`, `"type":"configure"`, `"type":`,
				`"type":"rewind"`, `"type":"setNeuron","layer":0,"neuron":0`, `"type":"focus"`, `"type":"focus","page":0,"weight":1`,
			},
			refusal.OutOfRange: {
				`"type":"addPoint","x1":1.001,"x2":0,"y":1`, `"type":"addPoint","x1":0,"x2":0,"y":0.5`, `"type":"editPoint","point":1,"x1":0,"y":2`,
				`"type":"train","epochs":0`, `"type":"train","epochs":1000001`, `"type":"play","speed":-1`,
				`"type":"configure","hidden":[2],"rate":0`, `"type":"configure","hidden":[9],"rate":2`, `"type":"setRules","quota":-1`,
				`"type":"rewind","epoch":1`, `"type":"rewind","epoch":-1`, `"type":"focus","view":"truth"`, `"type":"focus","view":"x"`, `"type":"focus","weight":13`,
				`"type":"focus","cell":[1]`, `"type":"setNeuron","layer":2,"neuron":0,"b":1`, `"type":"setNeuron","layer":0,"neuron":3,"b":1`,
				`"type":"setNeuron","layer":0,"neuron":0,"w":[1]`, `"type":"setNeuron","layer":0,"neuron":0,"w":[1,1e10],"b":1`,
			},
			refusal.NoWalk:   {`"type":"turn"`, `"type":"checkGradient"`, `"type":"focus","page":0`, `"type":"focus","row":0`, `"type":"focus","weight":0`},
			refusal.BadScene: {`"type":"load","scene":"nonesuch"`, `"type":"load","scene":7`, `"type":"load","scene":{"training":{"rate":-1}}`},
		} {
			for _, command := range commands {
				c.refuse(code, c.teacher, "%s", command)
			}
		}
		for _, text := range []string{``, `[]`, `{"type":"step"}`, `{"type":"step","id":4}`} {
			if answer := c.send(c.teacher, []byte(text)); answer.Error == nil || c.State().Epoch != 0 {
				t.Errorf("%s got %+v", text, answer)
			}
		}
	})
}

// A socket that breaks can deliver the start of a message as if it were whole.
func TestACommandThatWasCutOffIsAcceptedWhenSentAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		add := c.command(addBlue)
		for length := range len(add) {
			if answer := c.send(c.teacher, add[:length]); answer.Error == nil || answer.Ack != "" {
				t.Errorf("%s got %s", add[:length], protocol.Line(answer))
			}
		}
		if answer := c.send(c.teacher, add); answer.Error != nil {
			t.Error(answer.Error)
		}
	})
}

func TestARefusalNamesTheKeyAtFaultAndAcknowledgesALaterID(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		for fields, want := range map[string]string{
			`"type":"setRules","quota":2.5`:                      "for each student must be a whole number, not 2.5",
			`"own":1,"type":"step"`:                              "own needs true or false",
			`"type":"load","scene":{"network":{"hidden":[1.5]}}`: "network.hidden needs a whole number at [0]",
		} {
			answer := c.send(c.teacher, fmt.Appendf(nil, `{%s,"id":%q}`, fields, want))
			if answer.Ack != want || answer.Error == nil || !strings.Contains(answer.Error.Message, want) {
				t.Errorf("%s got %s", fields, protocol.Line(answer))
			}
		}
	})
}

func TestAFullPlotTakesNoMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `{"data":{"points":[`+strings.Repeat("[0,0,1],", demos.MaxPoints-1)+`[0,0,1]]}}`)
		c.refuse(refusal.Full, c.teacher, addBlue)
	})
}

func TestAFloodIsRefusedButABurstIsNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		student := c.student()
		point := c.accept(student, addBlue).Point
		const flood = 5000
		answers := make(chan protocol.Answer, flood)
		for range flood {
			c.Submit(student, c.command(`"type":"editPoint","point":%d,"y":0`, point), func(answer protocol.Answer) { answers <- answer })
		}
		accepted := 0
		for range flood {
			if answer := <-answers; answer.Error == nil {
				accepted++
			} else if answer.Error.Code != refusal.TooFast {
				t.Fatal(answer.Error)
			}
		}
		if accepted < 64 || accepted == flood {
			t.Errorf("%d of %d were accepted", accepted, flood)
		}
		c.accept(c.student(), addBlue)
	})
}

func TestAnEndedRoomKeepsItsPictureAndTakesNothingMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		student := c.student()
		c.accept(c.teacher, `"type":"play"`)
		c.accept(c.teacher, `"type":"end"`)
		c.restart()
		c.refuse(refusal.Ended, student, addBlue)
		c.refuse(refusal.Ended, c.teacher, `"type":"train"`)
		if _, err := c.Join(t.Context(), room.Joining{}); refusal.From(err) == nil || refusal.From(err).Code != refusal.Ended {
			t.Errorf("joining gave %v", err)
		}
		if state := c.State(); state.Running || state.Total != 24 || !state.Ended {
			t.Errorf("got %+v", state)
		}
		c.accept(c.teacher, `"type":"reopen"`)
		c.accept(student, addBlue)
	})
}

func TestTheHeadCountIsOfStudentsAndNotOfTabs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		console, first := c.watch(c.teacher), c.student()
		tab, _, phone := c.watch(first), c.watch(first), c.watch(c.student())
		console.until(func() bool { return console.Class.Heads == 2 })
		tab.leave()
		phone.leave()
		console.until(func() bool { return console.Class.Heads != 2 })
		if console.Class.Heads != 1 {
			t.Errorf("%d heads, want 1", console.Class.Heads)
		}
	})
}

func TestAliasesAreUnique(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, seen := newClass(t, ``), map[string]bool{}
		for number := 1; number <= 20_000; number++ {
			alias := people.Alias(c.ID(), protocol.Member{Number: number, Role: protocol.Student})
			if seen[alias] {
				t.Fatalf("%q is given twice", alias)
			}
			seen[alias] = true
		}
	})
}

func TestATokenWorksInItsOwnRoomOnly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		here, elsewhere := newClass(t, ``), newClass(t, ``)
		for _, token := range []string{"", elsewhere.teacherToken, fmt.Sprint(here.teacherToken, " ")} {
			_, err := here.Authenticate(t.Context(), token)
			if refused, ok := errors.AsType[*refusal.Error](err); !ok || refused.Code != refusal.Unauthorized {
				t.Errorf("%q got %v", token, err)
			}
		}
	})
}
