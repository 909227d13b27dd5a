package room_test

import (
	"reflect"
	"slices"
	"strings"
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

func TestTheClasssPointsOutlastDemosAndARestartAndKeepTheirAuthors(t *testing.T) {
	c := newClass(t, ``)
	student := c.student()
	c.accept(c.teacher, `"type":"setRules","quota":1`)
	point := c.accept(student, addBlue).Point
	c.accept(c.teacher, `"type":"step"`)
	own := c.State()
	c.accept(c.teacher, `"type":"load","scene":"xor"`)
	c.accept(student, addBlue) // quotas count per scene
	c.accept(c.teacher, `"type":"load","scene":"circle"`)
	c.restart()
	c.accept(c.teacher, `"type":"loadClassPoints"`)
	if got := c.State(); !reflect.DeepEqual(got.Result, own.Result) || !reflect.DeepEqual(got.Points, own.Points) {
		t.Errorf("got %s, want %s", room.Line(got), room.Line(own))
	}
	c.refuse(refusal.OverQuota, student, addBlue)
	c.accept(student, `"type":"deletePoint","point":%d`, point)
}

func TestAStrayPointDoesNotReplaceTheClasssPoints(t *testing.T) {
	c := newClass(t, ``)
	student := c.student()
	c.accept(c.teacher, addBlue)
	c.accept(c.teacher, `"type":"load","scene":"worked-example"`)
	for range 3 {
		c.accept(student, addBlue)
	}
	c.accept(c.teacher, `"type":"load","scene":{}`)
	c.accept(student, addBlue)
	c.accept(student, addBlue)
	c.accept(c.teacher, `"type":"undo"`)
	c.restart()
	for set, want := range []int{4, 2, 1} {
		c.accept(c.teacher, `"type":"load","scene":"xor"`)
		c.accept(c.teacher, `"type":"loadClassPoints","set":%d`, set)
		if got := len(c.State().Points); got != want {
			t.Errorf("set %d has %d points, want %d", set, got, want)
		}
	}
	c.refuse(refusal.NotFound, c.teacher, `"type":"loadClassPoints","set":3`)
}

func TestUndoingAChangeOfNetworkKeepsThePointsAddedSince(t *testing.T) {
	c := newClass(t, ``)
	c.accept(c.teacher, `"type":"configure","hidden":[4]`)
	c.accept(c.student(), addBlue)
	for _, kind := range []string{"undo", "redo"} {
		if c.accept(c.teacher, `"type":%q`, kind); len(c.State().Points) != 1 {
			t.Errorf("%s took the student's point", kind)
		}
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

func TestAWeightQuestionAgreesWithTheWalkOfAMiniBatch(t *testing.T) {
	c := newClass(t, `{"training":{"batch":1}}`)
	for k := range 8 {
		c.accept(c.teacher, `"type":"addPoint","x1":%g,"x2":%g,"y":%d`, float64(k-4)/5, float64(k*k%5-2)/3, k%2)
	}
	screen := c.watch(c.teacher)
	for weight := range 9 {
		c.accept(c.teacher, `"type":"ask","kind":"weight","weight":%d`, weight)
		shown := screen.untilSeq(c.accept(c.teacher, `"type":"step"`).Seq)
		if change, q := shown.Trace.Change[weight], shown.Question; change > 0 != (q.Options[*q.Answer] == "Rise") {
			t.Errorf("weight %d changed by %g, and was graded %s", weight, change, q.Options[*q.Answer])
		}
	}
}

func TestAQuestionFollowsAResetButNotAnotherScene(t *testing.T) {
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
	if c.accept(c.teacher, `"type":"undo"`); c.State().Question.ID != 0 {
		t.Error("the question outlived its scene")
	}
}

func TestUndoAndRedoRetraceTheTeachersChanges(t *testing.T) {
	c := newClass(t, `"worked-example"`)
	picture := func() string { state := c.State(); return string(room.Line([]any{state.Result, state.Points})) }
	seen := []string{picture()}
	for _, change := range []string{
		addBlue, `"type":"editPoint","point":1,"x1":-1`, `"type":"deletePoint","point":1`, `"type":"configure","hidden":[4]`,
		`"type":"load","scene":"xor"`, `"type":"clearPoints"`,
	} {
		c.accept(c.teacher, "%s", change)
		seen = append(seen, picture())
	}
	for _, want := range slices.Backward(seen[:len(seen)-1]) {
		if c.accept(c.teacher, `"type":"undo"`); picture() != want {
			t.Fatalf("undo gave %s, want %s", picture(), want)
		}
	}
	c.refuse(refusal.NotFound, c.teacher, `"type":"undo"`)
	for _, want := range seen[1:] {
		if c.accept(c.teacher, `"type":"redo"`); picture() != want {
			t.Fatalf("redo gave %s, want %s", picture(), want)
		}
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

func TestVotesStayHiddenUntilRevealedAndOutliveARestart(t *testing.T) {
	c := newClass(t, `"xor"`)
	students := []room.Member{c.student(), c.student(), c.student()}
	vote := func(student, choice int) {
		c.accept(students[student], `"type":"vote","question":1,"choice":%d`, choice)
	}
	c.accept(c.teacher, `"type":"ask","kind":"choice","text":"Which?","options":["a","b","c"],"answer":2`)
	vote(0, 0)
	vote(0, 1)
	vote(1, 1)
	c.restart()
	screens := []*viewer{c.watch(students[2]), c.watch(c.member(room.ProjectorToken(c.teacherToken))), c.watch(students[0]), c.watch(c.teacher)}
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
		t.Run(each[3], func(t *testing.T) {
			t.Parallel()
			c := newClass(t, `"`+each[0]+`"`)
			c.accept(c.teacher, `"type":"play"`)
			c.accept(c.teacher, `"type":"ask",%s`, each[1])
			c.accept(c.teacher, `"type":"reset"`)
			if q := c.State().Question; !q.Open {
				t.Fatalf("pausing or resetting graded it: %+v", q)
			}
			c.accept(c.teacher, "%s", each[2])
			screen := c.watch(c.teacher)
			if q := screen.until(func() bool { return screen.Question.Answer != nil }).Question; q.Options[*q.Answer] != each[3] || q.Open {
				t.Errorf("got %s", q.Options[*q.Answer])
			}
			if c.accept(c.teacher, `"type":"configure","hidden":[]`); c.State().Question.ID != 0 {
				t.Error("the question outlived its network")
			}
		})
	}
}
