package classroom

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/room/protocol"
)

// In a slip's steps, these stand for something that every student does.
const (
	allAdd     = "all add a point"
	allVote    = "all vote"
	allExplore = "all step their own lab"
	runEnds    = "the run ends"
)

const (
	collect = `{"title":"Collect","scene":{},"mode":"contribute"}`
	choice  = `"question":{"kind":"choice","text":"Which?","options":["A","B"],"answer":1}`
	asking  = `{"title":"Ask","scene":"xor","notes":"It is B.",` + choice + `}`
	xor     = `{"title":"XOR","scene":"xor"}`
	blobs   = `{"title":"Blobs","scene":"blobs"}`
	carryOn = `{"title":"Carry on"}`
)

func lessonOf(scenes ...string) string { return `{"scenes":[` + strings.Join(scenes, ",") + `]}` }

func editTo(scenes ...string) string { return `"type":"editLesson","lesson":` + lessonOf(scenes...) }

// outcome is what a slip must leave. Votes and labs are counted in every scene, and the rest is of the one on show.
type outcome struct {
	title, notes, next         string
	points, epoch, votes, labs int
}

var slips = []struct {
	name, lesson string
	steps        []string
	want         outcome
}{
	{
		"a scene that carries on is entered before the class has drawn", lessonOf(collect, carryOn),
		[]string{next, next, goTo(1), allAdd, next}, outcome{title: "Carry on", points: 3},
	},
	{
		"that scene has been trained in, and so stays as it was left", lessonOf(blobs, carryOn),
		[]string{next, next, step, goTo(1), mode("contribute"), allAdd, next}, outcome{title: "Carry on", next: "Next page", points: 20, epoch: 1},
	},
	{
		"Undo goes back past points that were added after starting afresh", lessonOf(collect),
		[]string{next, afresh(1), allAdd, undo, undo, next}, outcome{title: "Collect", points: 3},
	},
	{
		"starting afresh is undone after the class has voted and explored", lessonOf(`{"title":"Ask","scene":"xor","mode":"explore","controls":["step"],` + choice + `}`),
		[]string{next, afresh(1), next, allVote, allExplore, undo, `"type":"reseed"`}, outcome{title: "Ask", next: "Ask: Which?", points: 24, votes: 3, labs: 3},
	},
	{
		"fresh copies are undone after the class has worked in them", lessonOf(`{"title":"XOR","scene":"xor","controls":["step"]}`),
		[]string{next, `"type":"copyLab"`, allExplore, undo, addBlue}, outcome{title: "XOR", points: 25, labs: 3},
	},
	{
		"fresh copies are undone, redone and undone again", lessonOf(`{"title":"XOR","scene":"xor","controls":["step"]}`),
		[]string{next, `"type":"copyLab"`, allExplore, undo, redo, undo, addBlue}, outcome{title: "XOR", points: 25, labs: 3},
	},
	{
		"the class explores between each of those presses", lessonOf(`{"title":"XOR","scene":"xor","mode":"explore","controls":["step"]}`),
		[]string{next, allExplore, `"type":"copyLab"`, allExplore, undo, allExplore, redo, allExplore, undo}, outcome{title: "XOR", next: "Call everyone back", points: 24, labs: 6},
	},
	{
		"starting afresh is undone, redone and undone again after a vote", lessonOf(asking),
		[]string{next, afresh(1), next, allVote, undo, redo, undo, addBlue}, outcome{title: "Ask", next: "Ask: Which?", points: 25, votes: 3},
	},
	{
		"a return from a detour is undone after the question", lessonOf(asking),
		[]string{next, load("blobs"), next, next, allVote, next, undo, next}, outcome{title: "Ask", next: "Show the answer", points: 24, votes: 3},
	},
	{
		"a deleted scene is entered again before its deletion is undone", lessonOf(collect, xor),
		[]string{next, next, `"type":"deleteScene","sceneId":2`, goTo(1), allAdd, undo, undo, `"type":"loadClassPoints"`}, outcome{title: "Collect", points: 3},
	},
	{
		"a change from before the answer is undone", lessonOf(asking),
		[]string{next, `"type":"reseed"`, next, next, next, undo}, outcome{title: "Ask", notes: "It is B.", points: 24},
	},
	{
		"a change from before an edit of the title is undone", lessonOf(xor),
		[]string{next, `"type":"reseed"`, editTo(`{"title":"Mended","scene":"xor"}`), undo}, outcome{title: "Mended", points: 24},
	},
	{
		"an edit gives the scene on show a question, and notes that answer it", lessonOf(xor),
		[]string{next, editTo(asking)}, outcome{title: "Ask", next: "Ask: Which?", points: 24},
	},
	{
		"an edit moves the place on before the question is asked", lessonOf(asking),
		[]string{next, editTo(asking, blobs) + `,"scene":2,"finished":true`}, outcome{title: "Ask", points: 24},
	},
	{
		"an edit changes the quota of a scene that the class has filled", lessonOf(collect, xor),
		[]string{next, allAdd, next, editTo(strings.Replace(collect, `"mode"`, `"quota":9,"mode"`, 1), xor), goTo(1)}, outcome{title: "Collect", next: "XOR", points: 3},
	},
	{
		"an edit deletes the current scene without saying so", lessonOf(xor, blobs),
		[]string{next, editTo(blobs), goTo(1)}, outcome{title: "Blobs", points: 20},
	},
	{
		"an edit changes the scene that another carries on from", lessonOf(xor, carryOn),
		[]string{next, next, editTo(blobs, carryOn), afresh(2)}, outcome{title: "Carry on", points: 20},
	},
	{
		"an example is loaded during a vote", lessonOf(`{"title":"Ask","scene":"xor","question":{"kind":"choice","text":"?","options":["A","B"]}}`, blobs),
		[]string{next, next, allVote, load("blobs"), next}, outcome{title: "Ask", next: "Reveal the votes", points: 24, votes: 3},
	},
	{
		"an example is loaded during the run that answers", lessonOf(`{"title":"Ask","scene":"xor","question":{"kind":"score"}}`, blobs),
		[]string{next, next, next, next, load("blobs"), next}, outcome{title: "Ask", next: "Train 200 more epochs", points: 24},
	},
	{
		"the run that answers diverges at once", lessonOf(`{"title":"Ask","scene":"xor","settings":{"penalty":"l2","penaltyRate":100},"question":{"kind":"score"}}`, blobs),
		[]string{next, `"type":"train"`, runEnds, next, next, next, runEnds, next}, outcome{title: "Blobs", points: 20},
	},
	{
		"the scene after the best lab comes after an answer", lessonOf(`{"scene":"xor","mode":"explore","controls":["step"],"action":"best",`+choice+`}`, carryOn),
		[]string{next, allExplore, next, next, next, next, next, next}, outcome{title: "Carry on", points: 24, epoch: 1, labs: 3},
	},
}

func TestSlipsInALesson(t *testing.T) {
	for _, slip := range slips {
		t.Run(slip.name, func(t *testing.T) {
			c := newLecture(t, ``, slip.lesson)
			for _, each := range slip.steps {
				c.play(each)
			}
			got := outcome{title: c.view.Setup.Title, next: c.status().Next, points: len(c.view.Points), epoch: int(c.view.Frame.Epoch)}
			if strings.Contains(c.view.Setup.Notes, "It is B.") {
				got.notes = c.view.Setup.Notes
			}
			for _, s := range c.scenes.all {
				got.votes, got.labs = got.votes+s.votes(), got.labs+s.ownLabs()
			}
			if got != slip.want {
				t.Errorf("got %+v, want %+v", got, slip.want)
			}
		})
	}
}

func (c *lecture) play(what string) {
	c.t.Helper()
	byAll := map[string]string{
		allAdd: addBlue, allExplore: step + `,"own":true`, allVote: fmt.Sprintf(`"type":"vote","question":%d,"choice":0`, c.view.Question.ID),
	}
	switch {
	case what == runEnds:
		c.finishRun()
	case byAll[what] == "":
		c.teach(what)
	default:
		for _, student := range c.students {
			c.as(student, "%s", byAll[what])
		}
	}
}

func TestUndoOfADatasetTakesAwayAQuestionAboutIt(t *testing.T) {
	c := newLecture(t, `"spiral"`, ``)
	if c.teach(`"type":"generate","shape":"gauss"`, `"type":"ask","kind":"score"`, undo); c.view.Question.ID != 0 {
		t.Errorf("the spiral is asked %+v", c.view.Question)
	}
}

func TestRedoAndUndoBringBackNoPointThatItsAuthorErasedMeanwhile(t *testing.T) {
	const deleteIt = `"type":"deletePoint","point":1`
	c := newLecture(t, ``, ``)
	c.as(c.students[0], addBlue)
	c.teach(deleteIt, undo)
	c.as(c.students[0], deleteIt)
	if c.teach(redo, undo); len(c.view.Points) != 0 {
		t.Error("it is back")
	}
}

func TestStudentsErasuresDoNotGrowTheJournalsEntries(t *testing.T) {
	c := newLecture(t, ``, ``)
	var sizes []int
	for id := 1; id <= 50; id++ {
		c.as(c.students[0], addBlue)
		c.teach(`"type":"reseed"`)
		c.as(c.students[0], `"type":"deletePoint","point":%d`, id)
		sizes = append(sizes, len(protocol.Line(c.records[len(c.records)-1])))
	}
	if slices.Max(sizes) > sizes[0]+50 {
		t.Errorf("got %v bytes", sizes)
	}
}

func TestOwnLabsHaveTheirScenesTask(t *testing.T) {
	c := newLecture(t, ``, lessonOf(`{"scene":"xor","mode":"explore","notes":"Place the line."}`))
	if c.teach(next); c.shown().labs.Base.Setup.Notes != "Place the line." {
		t.Errorf("got %+v", c.shown().labs.Base.Setup)
	}
}
