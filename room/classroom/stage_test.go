package classroom

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	firstPage  = "0123456789abcdef0123456789abcdef.png"
	secondPage = "fedcba9876543210fedcba9876543210.jpg"
	aLine      = `"type":"draw","on":"slide","points":[1,2,3,4],"line":`

	lessonWithSlides = `{"version":2,"scenes":[
	{"id":"a","slide":"# Hello","speaker":"Breathe"},
	{"id":"b","scene":{},"mode":"contribute","slide":"Beside","panels":["plot"]},
	{"id":"c","page":{"picture":"` + firstPage + `","text":"A page"}},
	{"id":"d","panels":[],"question":{"kind":"choice","text":"Why?","options":["x","y"],"answer":1}},
	{"id":"e","action":"train","epochs":5},
	{"id":"f","page":{"picture":"` + secondPage + `"}}]}`
)

func TestScreensGetOnlyTheSlideOnShowAndConsolesItsSpeakerNotes(t *testing.T) {
	c := newLecture(t, ``, lessonWithSlides)
	c.teach(next)
	shown := protocol.Line(c.view.Snapshot())
	if c.view.Slide != (demos.Slide{Text: "# Hello", Alone: true}) || bytes.Contains(shown, []byte("Breathe")) || demos.PicturesIn(shown) != nil {
		t.Fatalf("screens have %s", shown)
	}
	if status := c.status(); status.Speaker[0].Runs[0].Text != "Breathe" || !slices.Equal(status.Titles[:4], []string{"Hello", "Beside", "A page", "Why?"}) {
		t.Fatalf("the console has %+v", status)
	}
	for _, member := range []protocol.Member{c.students[0], {Role: protocol.Projector}} {
		if greeting := c.Greeting(member); len(greeting) > 0 {
			t.Errorf("a %s is told %s", member.Role, greeting)
		}
	}
	c.teach(next)
	if panels := string(protocol.Line(c.view.Display.Panels)); c.view.Slide != (demos.Slide{Text: "Beside"}) || panels != "[\"plot\"]\n" {
		t.Fatalf("the second scene has %+v and the panels %s", c.view.Slide, panels)
	}
	c.teach(load("xor"))
	if c.view.Slide != (demos.Slide{}) || c.view.Display.Panels != demos.DefaultPanels {
		t.Fatalf("an example has %+v and %+v", c.view.Slide, c.view.Display)
	}
}

func TestALiveSceneCarriesOnPastSlidesWhichHoldNoLab(t *testing.T) {
	c := newLecture(t, ``, lessonWithSlides)
	c.teach(goTo(2))
	c.as(c.students[0], addBlue)
	c.teach(next)
	if len(c.view.Points) != 0 {
		t.Fatalf("a page carries %d points", len(c.view.Points))
	}
	for _, command := range []string{addBlue, step, mode("contribute"), `"type":"copyLab"`, `"type":"ask","kind":"weight"`, `"type":"generate"`} {
		c.refuse(refusal.WrongMode, c.teacher, command)
	}
	c.teach(next, next, next, next) // the question, reveal, answer, and the live scene
	if c.status().Scene != 5 || len(c.view.Points) != 1 || c.view.Slide.Alone {
		t.Fatalf("scene %d has %d points and %+v", c.status().Scene, len(c.view.Points), c.view.Slide)
	}
}

func TestPanelsChosenByHandHoldOutsideALesson(t *testing.T) {
	c := newLecture(t, `"xor"`, ``)
	c.teach(`"type":"show","panels":[],"blank":true`, load("blobs"), `"type":"show","logCost":true`)
	c.restart()
	if display := c.display(); display.Panels != demos.NoPanels || !display.Blank || c.HasUpdate() {
		t.Fatalf("got %+v", display)
	}
	c.refuse(refusal.Malformed, c.teacher, `"type":"show","panels":["clock"]`)
}

func TestInkStaysWithItsSceneAndAWipeCanBeUndone(t *testing.T) {
	c := newLecture(t, ``, lessonWithSlides)
	expect := func(lines string, commands ...string) {
		t.Helper()
		c.teach(commands...)
		got := ""
		for _, stroke := range c.view.Ink {
			got += fmt.Sprint(stroke.Line)
		}
		if got != lines {
			t.Fatalf("after %v screens have the lines %q, want %q", commands, got, lines)
		}
	}
	expect("122", next, aLine+"1", aLine+"2", aLine+"2")
	expect("1", `"type":"wipe","last":true`)
	expect("", next)
	c.restart()
	expect("1", goTo(1))
	expect("3", `"type":"wipe"`, aLine+"3")
	expect("13", undo)
	for _, points := range []string{"[1]", "[]", "[0,2001]", "[-1,0]"} {
		c.refuse(refusal.OutOfRange, c.teacher, `"type":"draw","on":"plot","points":`+points)
	}
}

func TestTheLostAreCountedOnceEachAndFade(t *testing.T) {
	c := newLecture(t, `"xor"`, ``)
	for _, student := range []int{0, 0, 1, 2} { // a second apart
		c.as(c.students[student], `"type":"lost"`)
	}
	c.as(c.students[1], `"type":"lost","noLonger":true`)
	if got := string(c.TakeLostLine(c.now)); got != `{"lost":[0,1,0,1]}`+"\n" || c.TakeLostLine(c.now) != nil {
		t.Fatalf("consoles are told %s", got)
	}
	if line := c.LostLine(c.now.Add(protocol.LostSeconds * time.Second)); line != nil {
		t.Fatalf("later they are told %s", line)
	}
	c.refuse(refusal.Forbidden, c.teacher, `"type":"lost"`)
}

// follow offers an edit from the teacher's list, made by replacing text in the room's lesson.
func (c *lecture) follow(oldAndNew ...string) {
	old := must(c.Lesson())
	edited := demos.StoredLesson(json.RawMessage(strings.NewReplacer(oldAndNew...).Replace(string(old.File))))
	edited.ListID = "listed"
	c.FollowLesson(edited, old.ID, c.now)
	c.commit(false)
}

func TestEditsOnTheListAppearAtOnceAndLoseNoWork(t *testing.T) {
	c := newLecture(t, ``, lessonWithSlides)
	c.teach(goTo(2))
	c.as(c.students[0], addBlue)
	c.follow("Beside", "Reworded", `"scene":{}`, `"scene":{"network":{"hidden":[5]}}`)
	if c.view.Slide.Text != "Reworded" || c.view.Setup.Network.Hidden[0] != 5 || len(c.view.Points) != 1 {
		t.Fatalf("screens have %s", protocol.Line(c.view.Snapshot()))
	}
	c.teach(step)
	sceneID := c.view.Class.SceneID
	c.follow("[5]", "[50]") // a slip, which the next edit mends
	c.restart()
	c.follow("[50]", "[2]")
	if c.view.Slide.Text != "Reworded" || c.view.Frame.Epoch != 1 || c.view.Class.SceneID != sceneID || c.status().ListID != "listed" {
		t.Fatalf("a trained scene became %s", protocol.Line(c.view.Snapshot()))
	}

	if c.FollowLesson(demos.StoredLesson(json.RawMessage(`{"scenes":[{}]}`)), "another", c.now); c.NeedsEntry() {
		t.Fatal("the room followed an edit of another revision")
	}
}

func TestAfterTheSceneOnShowIsDeletedNextSkipsNothing(t *testing.T) {
	c := newLecture(t, ``, lessonWithSlides)
	c.teach(goTo(3))
	c.follow(`{"id":"c","page":{"picture":"`+firstPage+`","text":"A page"}},`, "")
	if c.restart(); c.HasUpdate() || c.view.Slide.Page == nil || c.view.Slide.Page.Picture != firstPage {
		t.Fatalf("until Next, screens have %+v", c.view.Slide)
	}
	if c.teach(next); c.status().Titles[c.status().Scene-1] != "Why?" {
		t.Fatalf("Next led to %+v", c.status())
	}
}

func TestARoomClaimsEachPictureOfItsLessonOnce(t *testing.T) {
	c := New(must(demos.Resolve(nil)), must(demos.ResolveLesson(json.RawMessage(lessonWithSlides))), "", time.Time{})
	c.TakeUpdate()
	if got := c.TakeBatch(true).Pictures; !slices.Equal(got, []string{firstPage, secondPage}) {
		t.Fatalf("it claims %v", got)
	}
	const corrected = "00000000000000000000000000000000.png"
	c.FollowLesson(demos.StoredLesson(json.RawMessage(strings.Replace(lessonWithSlides, firstPage, corrected, 1))), must(c.Lesson()).ID, time.Time{})
	if got := c.TakeBatch(true).Pictures; !slices.Equal(got, []string{corrected}) {
		t.Fatalf("after an edit it claims %v", got)
	}
}

func TestAPreviewPlaysOneSceneAndStaysInIt(t *testing.T) {
	l := must(demos.ResolveLesson([]byte(version1Lesson)))
	for number, part := range l.Parts {
		start := must(Preview(l, number+1, 0, nil))
		end := must(Preview(l, number+1, 100, func() bool { return true }))
		if start.NextLabel == nil || end.NextLabel != nil || start.Snapshot.Setup.Title != part.Title || end.Snapshot.Setup.Title != part.Title {
			t.Errorf("%q goes from %s to %s", part.Title, protocol.Line(start), protocol.Line(end))
		}
	}
	trained := must(Preview(l, 2, 100, func() bool { return true })).Snapshot
	if trained.Frames[0].Epoch != demos.DefaultEpochs || trained.Question.Answer == nil {
		t.Errorf("the second scene ends as %s", protocol.Line(trained))
	}
}

func TestATypoInAnOpenQuestionIsMendedAndItsVotesStay(t *testing.T) {
	c := newLecture(t, ``, lessonWithSlides)
	c.teach(goTo(4))
	c.as(c.students[0], `"type":"vote","question":1,"choice":1`)
	c.follow("Why?", "") // on the way to the new words
	c.follow(`"text":""`, `"text":"How?"`)
	if c.teach(next); c.view.Question.Text != "How?" || c.view.Question.Totals[0][1] != 1 {
		t.Fatalf("screens have %+v", c.view.Question)
	}
}

func TestTheFirstEditOfALessonWithNoIDsKeepsThePlace(t *testing.T) {
	c := newLecture(t, ``, `{"scenes":[{"scene":"xor"},{"scene":"blobs"}]}`)
	c.teach(goTo(2), step)
	c.follow(`{"scene":"xor"`, fmt.Sprintf(`{"id":"new"},{"id":%q,"scene":"xor"`, demos.UpgradedID(1)), `{"scene":"blobs"`, fmt.Sprintf(`{"id":%q,"scene":"blobs"`, demos.UpgradedID(2)))
	if status := c.status(); status.Scene != 3 || status.Away {
		t.Fatalf("the console has %+v", status)
	}
}

func TestASlideStaysOnShowWhileAnotherLessonIsLoaded(t *testing.T) {
	c := newLecture(t, ``, lessonWithSlides)
	if c.teach(next, `"type":"loadLesson","lesson":`+version1Lesson); c.view.Slide.Text != "# Hello" {
		t.Fatalf("screens have %+v", c.view.Slide)
	}
	if c.teach(next); c.view.Slide != (demos.Slide{}) {
		t.Fatalf("the new lesson begins with %+v", c.view.Slide)
	}
}

func TestAQuestionAloneIsAskedAsItBeginsAndFollowsEditsUntilSomeoneVotes(t *testing.T) {
	c := newLecture(t, ``, lessonWithSlides)
	expect := func(options string) {
		t.Helper()
		if q := c.view.Question; !q.Open || strings.Join(q.Options, "") != options || c.status().Back != 3 {
			t.Fatalf("screens have %+v, want the options %s; the console has %+v", q, options, c.status())
		}
	}
	c.teach(goTo(3), next)
	expect("xy")
	c.follow(`"y"]`, `"y","z"]`)
	expect("xyz")
	c.teach(goTo(3))
	c.follow(`"x",`, ``)
	c.teach(next)
	expect("yz")
	c.as(c.students[0], `"type":"vote","question":%d,"choice":1`, c.view.Question.ID)
	c.follow(`"z"]`, `"z","w"]`)
	expect("yz")
	if c.teach(next); c.view.Question.Totals[0][1] != 1 || c.status().Back != 4 {
		t.Fatalf("Next led to %+v", c.view.Question)
	}
	c.teach(afresh(4))
	expect("yzw")
	if q := must(Preview(must(c.Lesson()), 4, 0, nil)).Snapshot.Question; q == nil || !q.Open {
		t.Errorf("its preview has %+v", q)
	}
}

func TestInkOutlastsLeafingBackFromASceneThatCarriesOn(t *testing.T) {
	c := newLecture(t, ``, `{"scenes":[{"scene":"xor"},{"slide":"Beside","panels":["plot"]}]}`)
	if c.teach(next, next, aLine+"1", goTo(1), next); len(c.view.Ink) != 1 {
		t.Fatalf("screens have the ink %v", c.view.Ink)
	}
}

func TestAnEditThatTakesTheLabAwayForAMomentKeepsTheClassesPoints(t *testing.T) {
	const live, slideOnly = `"scene":{},"mode":"contribute","slide":"Beside","panels":["plot"]`, `"slide":"Beside"`
	c := newLecture(t, ``, lessonWithSlides)
	c.teach(goTo(2))
	c.as(c.students[0], addBlue)
	c.follow(live, slideOnly)
	if c.follow(slideOnly, live); len(c.view.Points) != 1 {
		t.Fatalf("screens have %d points", len(c.view.Points))
	}
}

func TestTheNextButtonShowsNoTeX(t *testing.T) {
	c := newLecture(t, ``, `{"version":2,"scenes":[{"question":{"kind":"number","text":"Is $\\eta$ \\$5?"}}]}`)
	for range 2 { // the scene, and then its question
		if label := c.status().Next; !strings.Contains(label, "Is η $5?") {
			t.Errorf("it says %q", label)
		}
		c.teach(next)
	}
}

func TestAMistakeLeftInTheEditorKeepsNoSceneFromBeingAdded(t *testing.T) {
	const mistaken = `{"mode":"play"}`
	c := newLecture(t, ``, lessonOf(`{"mode":"watch"}`))
	c.refuse(refusal.BadLesson, c.teacher, editTo(mistaken))
	c.follow("watch", "play")
	c.refuse(refusal.BadLesson, c.teacher, editTo(mistaken, mistaken))
	if c.teach(editTo(mistaken, `{"scene":"xor"}`)); c.status().Scenes != 2 {
		t.Fatalf("the console has %+v", c.status())
	}
}
