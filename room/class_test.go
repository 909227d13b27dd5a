package room_test

import (
	"testing"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/refusal"
)

func TestEveryCommandAsEveryRoleInEveryMode(t *testing.T) {
	// Point 25 is the student's own, and a vote is open.
	edits := map[string]string{"addPoint": `,"x1":0,"x2":0,"y":1`, "editPoint": `,"point":25,"x1":0`, "deletePoint": `,"point":25`}
	store := openStore(t)
	for _, mode := range []string{"contribute", "watch"} {
		for _, kind := range room.CommandTypes() {
			for _, role := range []room.Role{room.Teacher, room.Student, room.Projector} {
				c := newClassIn(t, store, `"xor"`)
				members := map[room.Role]room.Member{
					room.Teacher: c.teacher, room.Student: c.student(), room.Projector: c.member(room.ProjectorToken(c.teacherToken)),
				}
				c.accept(members[room.Student], addBlue)
				c.accept(c.teacher, `"type":"ask","kind":"score"`)
				c.accept(c.teacher, `"type":"setRules","mode":%q`, mode)

				fields, isEdit := edits[kind]
				if kind == "vote" {
					fields = `,"question":1,"choice":0`
				}
				var want refusal.Code
				switch {
				case role == room.Student && isEdit && mode == "watch":
					want = refusal.WrongMode
				case role == room.Projector, role == room.Student && !isEdit && kind != "vote", role == room.Teacher && kind == "vote":
					want = refusal.Forbidden
				}
				if want != "" {
					c.refuse(want, members[role], `"type":%q%s`, kind, fields)
				} else if got := c.send(members[role], c.command(`"type":%q%s`, kind, fields)).Error; got != nil &&
					(fields != "" || got.Code == refusal.Forbidden || got.Code == refusal.WrongMode) {
					t.Errorf("%s as %s in %s: %v", kind, role, mode, got)
				}
				c.Close()
			}
		}
	}
}

func TestColoursAreDealtEvenlyAndEnforced(t *testing.T) {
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
}

func TestARewindWalksNoErasedPoint(t *testing.T) {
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
		t.Errorf("got %s", room.Line(trace))
	}
}

func TestARemovedStudentAndTheirPointsNeverComeBack(t *testing.T) {
	c := newClass(t, ``)
	pass := must(c.Join(t.Context()))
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
}
