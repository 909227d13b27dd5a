package classroom

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

func TestTheBuiltInLessonsPlayWithTheClickerAlone(t *testing.T) {
	for _, name := range demos.LessonNames {
		c := newLecture(t, ``, strconv.Quote(name))
		for presses := 0; c.dueMove().Kind != lesson.End; presses++ {
			for k, student := range c.students { // whichever of these the scene allows
				_ = c.try(student, `"type":"addPoint","x1":0.%d,"x2":0,"y":%d`, k, student.Seat%2)
				_ = c.try(student, "%s", drop(0.1*float64(k), 0))
				_ = c.try(student, `"type":"reset","own":true`)
				_ = c.try(student, `"type":"vote","question":%d,"choice":1`, c.view.Question.ID)
			}
			at := c.status()
			c.as(c.teacher, `%s,"scene":%d,"move":%d`, next, at.Scene, at.Move)
			c.refuse(refusal.Stale, c.teacher, fmt.Sprintf(`%s,"scene":%d,"move":%d`, next, at.Scene, at.Move))
			c.finishRoll()
			c.commit(false)
			if c.finishRun(); presses%7 == 0 {
				c.restart()
			}
		}
		if at := c.status(); at.Scene != at.Scenes {
			t.Errorf("%s ended at %+v", name, at)
		}
	}
}

func TestUndoReturnsThePlaceTheModeAndTheVoteWithTheLab(t *testing.T) {
	c := newLecture(t, ``, version1Lesson)
	c.teach(next)
	c.as(c.students[0], addBlue)
	c.teach(next)
	c.as(c.students[0], `"type":"vote","question":1,"choice":1`)
	before := c.picture()
	c.teach(goTo(4), undo)
	if c.picture() != before || !c.view.Question.Open || c.view.Class.Watching || c.status().Next != "Reveal the votes" {
		t.Errorf("got %s and %+v", protocol.Line(c.view.Snapshot()), c.status())
	}
	if !slices.ContainsFunc(c.mail, func(m Mail) bool { return m.To == c.students[0].Number && bytes.Contains(m.Line, []byte(`"choice":1`)) }) {
		t.Error("the voter's phone was not told their vote again")
	}
}

func TestASceneComesBackInMidStepAndCanRewind(t *testing.T) {
	c := newLecture(t, ``, `{"scenes":[{"scene":"xor"},{"scene":"blobs"}]}`)
	c.teach(next, `"type":"train","epochs":40`)
	c.finishRun()
	atForty := c.view.Frame.Weights
	c.teach(`"type":"train","epochs":5000`)
	c.finishRun()
	c.teach(step, `"type":"turn","by":3`)
	before := protocol.Line(c.view.Whole())
	c.teach(goTo(2))
	c.restart()
	if c.teach(goTo(1)); !bytes.Equal(protocol.Line(c.view.Whole()), before) {
		t.Errorf("got %s, want %s", protocol.Line(c.view.Whole()), before)
	}
	if c.teach(`"type":"rewind","epoch":40`); !slices.Equal(c.view.Frame.Weights, atForty) {
		t.Errorf("epoch 40 had %v, and now has %v", atForty, c.view.Frame.Weights)
	}
}

func TestScenesWithOneTitleKeepTheirOwnPoints(t *testing.T) {
	const ours = `{"title":"Ours","scene":{},"mode":"contribute"}`
	c := newLecture(t, ``, `{"scenes":[`+strings.Repeat(ours+",", 8)+ours+`]}`)
	for scene := 1; scene <= 9; scene++ {
		c.teach(next)
		c.as(c.students[0], `"type":"addPoint","x1":0.%d,"x2":0,"y":1`, scene)
	}
	c.restart()
	for scene := 1; scene <= 9; scene++ {
		for _, command := range []string{goTo(scene), afresh(scene)} {
			if c.teach(command); len(c.view.Points) != 1 || c.view.Points[0].X1 != float64(scene)/10 {
				t.Errorf("%s gave %+v", command, c.view.Points)
			}
		}
	}
}

func TestAFullListIsRefusedAndNoWorkOfTheStudentsIsTrimmed(t *testing.T) {
	c := newLecture(t, ``, ``)
	c.teach(addBlue)
	for range 2 * maxScenes {
		c.teach(load("worked-example"), step) // with nobody's work in them, the oldest give way
	}
	for range maxScenes - 2 {
		c.as(c.students[0], addBlue)
		c.teach(load("worked-example"))
	}
	c.as(c.students[0], addBlue)
	for _, command := range []string{load("xor"), `"type":"clearPoints"`} {
		c.refuse(refusal.Full, c.teacher, command)
	}
	if kept := c.view.Class.PointsKept; len(kept) != maxScenes-1 {
		t.Errorf("%d sets are left", len(kept))
	}
	c.teach(fmt.Sprintf(`"type":"deleteScene","sceneId":%d`, c.summaries()[0].ID), load("xor"))
}

func TestAfreshIsTheSceneAsItBeganWithTheClasssPoints(t *testing.T) {
	c := newLecture(t, ``, `{"scenes":[{"scene":"blobs","mode":"contribute"},{"mode":"contribute","question":{"kind":"score"},"epochs":9}]}`)
	c.teach(next, step, `"type":"endWalk"`, next)
	began := c.view.Frame.Weights
	c.as(c.students[0], addBlue)
	c.teach(next, next, next)
	c.finishRun()
	c.teach(goTo(1))
	c.as(c.students[1], addBlue) // as when the next scene was entered too early
	c.teach(goTo(2))
	c.restart()
	c.teach(afresh(2))
	if frame := c.view.Frame; frame.Epoch != 1 || !slices.Equal(frame.Weights, began) || len(c.view.Points) != 22 || c.view.Question.ID != 0 || c.status().Move != 1 {
		t.Errorf("got %s", protocol.Line(c.view.Snapshot()))
	}
	c.as(c.students[2], addBlue)
	if c.teach(undo); c.view.Frame.Epoch != 10 || len(c.view.Points) != 22 || c.view.Question.Answer == nil {
		t.Errorf("Undo gave %s", protocol.Line(c.view.Snapshot()))
	}
}

func TestStudentsLabsGoOnlyWhenTheTeacherAsks(t *testing.T) {
	c := newLecture(t, `"xor"`, ``)
	c.teach(mode("explore"))
	c.as(c.students[0], `"type":"reseed","own":true`)
	first := c.view.Class.Exploration
	for _, slip := range [][]string{
		{mode("watch"), addBlue, mode("explore")},
		{load("blobs"), undo},
		{`"type":"showLab"`, `"type":"configure","hidden":[1]`, mode("explore")},
		{`"type":"copyLab"`, undo},
	} {
		if c.teach(slip...); c.view.Class.Exploration != first || !c.view.Class.Exploring || !c.view.Class.OlderCopies || c.shown().ownLabs() != 1 {
			t.Errorf("%v left %+v", slip, c.view.Class)
		}
	}
}

func TestCopiesThatNobodyHasChangedFollowTheClasssLab(t *testing.T) {
	c := newLecture(t, `"xor"`, ``)
	if c.teach(mode("explore"), mode("watch"), addBlue, mode("explore")); len(c.shown().labs.Base.Points) != 25 || c.view.Class.OlderCopies {
		t.Errorf("got %+v", c.view.Class)
	}
}

func TestACommandThatExpectsAnotherSceneOrRoundIsRefused(t *testing.T) {
	c := newLecture(t, ``, ``)
	first := c.view.Class.SceneID
	c.teach(load("xor"), `"type":"ask","kind":"score"`, `"type":"reveal"`, `"type":"askAgain"`)
	c.refuse(refusal.Stale, c.students[0], fmt.Sprintf(`%s,"inScene":%d`, addBlue, first))
	c.as(c.students[0], `%s,"inScene":%d`, addBlue, c.view.Class.SceneID)
	c.refuse(refusal.Stale, c.students[0], `"type":"vote","question":1,"choice":0,"round":1`)
	c.as(c.students[0], `"type":"vote","question":1,"choice":0,"round":2`)
	c.teach(load("blobs") + `,"mode":"watch"`)
	c.refuse(refusal.WrongMode, c.students[0], addBlue)
}

func TestANextIsStaleOnceItsMoveHasBeenMadeByHand(t *testing.T) {
	c := newLecture(t, ``, `{"scenes":[{"scene":"xor","question":{"kind":"score"}}]}`)
	c.teach(next, next, `"type":"reveal"`)
	c.refuse(refusal.Stale, c.teacher, next+`,"scene":1,"move":2`)
	c.teach(next + `,"scene":1,"move":3`)
}

func TestRulesBelongToTheirScene(t *testing.T) {
	c := newLecture(t, ``, version1Lesson)
	if c.teach(goTo(7), goTo(9), mode("explore")); c.view.Class.Controls != demos.DefaultControls {
		t.Errorf("scene 9 has %+v", c.view.Class)
	}
	if c.teach(`"type":"setRules","quota":9`, goTo(7)); c.view.Class.Controls != 0 || c.view.Class.Quota != 2 {
		t.Errorf("scene 7 has %+v", c.view.Class)
	}
}

func TestSettingsThatThePointsRefuseAreSkippedAtTheSecondPress(t *testing.T) {
	c := newLecture(t, ``, `{"scenes":[{"scene":{}},{"settings":{"output":"softmax","classes":2}}]}`)
	c.teach(next, `"type":"configure","output":"softmax","classes":3`, `"type":"addPoint","x1":0,"x2":0,"y":2`)
	c.refuse(refusal.OutOfRange, c.teacher, next)
	if c.teach(next); c.status().Scene != 2 || c.status().Problem == nil || len(c.view.Points) != 1 {
		t.Errorf("got %+v", c.status())
	}
}

func TestAnEditOfTheLessonKeepsEachScenesState(t *testing.T) {
	c := newLecture(t, ``, `{"scenes":[{"title":"A","scene":"xor"},{"title":"B","scene":"blobs"},{"title":"C","scene":"circle"}]}`)
	c.teach(goTo(1), step, goTo(2), step, step, goTo(3), step, step, step)
	c.teach(`"type":"editLesson","scene":1,"lesson":{"scenes":[{"title":"C","scene":"circle"},{"title":"Renamed","scene":"blobs"},{"title":"A","scene":"xor"},{"scene":"xor"}]}`)
	for k, want := range []string{"C 3", "Renamed 2", "A 1", "XOR, three neurons 0"} {
		if c.teach(goTo(k + 1)); fmt.Sprint(c.view.Setup.Title, " ", c.view.Frame.Epoch) != want {
			t.Errorf("scene %d is %q at epoch %d", k+1, c.view.Setup.Title, c.view.Frame.Epoch)
		}
	}
}

func TestAStoredLessonOpensThoughTodaysParserWouldRefuseAScene(t *testing.T) {
	c := newLecture(t, ``, `{"scenes":[{"scene":"xor"},{"scene":"blobs"},{"scene":"circle"}]}`)
	c.records[0]["course"] = bytes.Replace(c.records[0]["course"], []byte("blobs"), []byte("withdrawn"), 1)
	c.restart()
	c.teach(next)
	c.refuse(refusal.BadLesson, c.teacher, next)
	if c.teach(next, next); c.status().Scene != 3 || len(c.view.Points) != 28 {
		t.Errorf("got %+v", c.status())
	}
}
