package room_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

func TestEveryCommandAsEveryRoleInEveryMode(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// Point 25 is the student's own, and a vote is open.
		edits := map[string]string{"addPoint": `,"x1":0,"x2":0,"y":1`, "editPoint": `,"point":25,"x1":0`, "deletePoint": `,"point":25`, "dropBall": `,"x":0,"y":0`}
		others := map[string]string{"vote": `,"question":1,"choice":0`, "configure": `,"rate":2`, "setNeuron": `,"layer":0,"neuron":0,"b":1`,
			"setWeights": `,"weights":[0],"values":[1]`, "unpinRun": `,"pin":0`}
		inOwnLab := strings.Fields("addPoint editPoint deletePoint configure train play pause step turn focus endWalk reset reseed setNeuron setWeights pinRun unpinRun generate")
		store := openStore(t, t.TempDir())
		for _, mode := range []string{"contribute", "watch", "explore"} {
			for kind := range protocol.CommandTypes {
				c := newClassIn(t, store, `"xor"`)
				student, projector := c.student(), c.member(people.ProjectorToken(c.teacherToken))
				c.accept(student, addBlue)
				c.accept(c.teacher, `"type":"ask","kind":"score"`)
				c.accept(c.teacher, `"type":"setRules","mode":%q,"controls":["train","step","reset","hand","points","rate","dataset"]`, mode)
				fields, isEdit := edits[kind]+others[kind], edits[kind] != ""
				isStudents := kind == "vote" || kind == "lost"
				if kind == "dropBall" {
					c.accept(c.teacher, `"type":"setRules","task":"balls"`)
					synctest.Wait() // for the surface, which would arrive while refusals are compared
				}
				if kind == "unpinRun" {
					c.accept(c.teacher, `"type":"pinRun"`)
					if mode == "explore" {
						c.accept(student, `"type":"pinRun","own":true`)
					}
				}
				if kind == "focus" {
					fields = `,"view":"sum"`
				}
				try := func(from protocol.Member, own bool, want refusal.Code) {
					if want != "" {
						c.refuse(want, from, `"type":%q,"own":%t%s`, kind, own, fields)
					} else if got := c.send(from, c.command(`"type":%q,"own":%t%s`, kind, own, fields)).Error; got != nil &&
						(fields != "" || got.Code == refusal.Forbidden || got.Code == refusal.WrongMode) {
						t.Errorf("%s as %s in %s, own %t: %v", kind, from.Role, mode, own, got)
					}
				}
				unless := func(allowed bool, code refusal.Code) refusal.Code { return map[bool]refusal.Code{false: code}[allowed] }

				c.accept(c.teacher, `"type":"show","spread":false`) // it would change the state while refusals are compared
				try(projector, false, refusal.Forbidden)
				try(projector, true, refusal.Forbidden)
				try(c.teacher, true, refusal.Forbidden)
				try(student, true, cmp.Or(unless(slices.Contains(inOwnLab, kind), refusal.Forbidden), unless(mode == "explore", refusal.WrongMode)))
				try(student, false, cmp.Or(unless(isEdit || isStudents, refusal.Forbidden), unless(!isEdit || mode == "contribute", refusal.WrongMode)))
				if kind == "deletePoint" {
					fields = `,"point":1`
				}
				try(c.teacher, false, unless(!isStudents && kind != "hint", refusal.Forbidden))
				c.Close()
			}
		}
	})
}

func TestColoursAreDealtEvenlyAndEnforced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		c.accept(c.teacher, `"type":"setRules","colours":true`)
		for k := range 6 {
			must(c.AddTeacher(t.Context())) // staff take no turn in the deal
			student := c.student()
			c.refuse(refusal.Forbidden, student, `"type":"addPoint","x1":0,"x2":0,"y":%d`, k%2)
			point := c.accept(student, `"type":"addPoint","x1":0,"x2":0,"y":%d`, 1-k%2).Point
			c.refuse(refusal.Forbidden, student, `"type":"editPoint","point":%d,"y":%d`, point, k%2)
			c.restart()
		}
	})
}

func TestARewindWalksNoErasedPoint(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor-matrices"`)
		scribbler := c.student()
		c.accept(scribbler, addBlue)
		c.accept(c.teacher, `"type":"step"`)
		c.accept(c.teacher, `"type":"step"`)
		screen := c.watch(c.student())
		if screen.untilSeq(c.accept(c.teacher, `"type":"rewind","epoch":1`).Seq).Trace == nil {
			t.Fatal("a rewind in matrices should walk")
		}
		c.accept(c.teacher, `"type":"removeStudent","author":%d`, scribbler.Number)
		if trace := screen.untilSeq(c.accept(c.teacher, `"type":"rewind","epoch":2`).Seq).Trace; trace != nil {
			t.Errorf("got %s", protocol.Line(trace))
		}
	})
}

func TestARemovedStudentAndTheirPointsNeverComeBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		pass := must(c.Join(t.Context(), room.Joining{}))
		scribbler, other := c.member(pass.Token), c.student()
		screen := c.watch(scribbler).untilSeq(1)
		c.accept(scribbler, addBlue)
		kept := c.accept(other, addBlue).Point
		c.accept(c.teacher, `"type":"deletePoint","point":%d`, c.accept(scribbler, addBlue).Point)
		c.accept(c.teacher, `"type":"load","scene":"xor"`)
		c.accept(c.teacher, `"type":"removeStudent","author":%d`, scribbler.Number)
		for err := error(nil); err == nil; {
			_, err = screen.Next()
		}
		if c.HasStopped() {
			t.Fatal("their screen stayed connected until the deadline")
		}
		onlyTheOther := func() {
			t.Helper()
			if points := c.State().Points; len(points) != 1 || points[0].ID != kept {
				t.Errorf("got %+v", points)
			}
		}
		c.accept(c.teacher, `"type":"undo"`)
		c.accept(c.teacher, `"type":"undo"`)
		onlyTheOther()
		c.restart()
		c.accept(c.teacher, `"type":"loadClassPoints"`)
		onlyTheOther()
		c.refuse(refusal.Removed, scribbler, addBlue)
		if _, err := c.Authenticate(t.Context(), pass.Token); err == nil {
			t.Error("their token still works")
		}
		c.refuse(refusal.NotFound, c.teacher, `"type":"removeStudent","author":%d`, c.teacher.Number)
	})
}
