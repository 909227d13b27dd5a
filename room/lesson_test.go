package room_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

type lessonStatus struct {
	ID, Next string
	Scene    int
	Waits    bool
}

// untilNext waits until the console names that move.
func (v *viewer) untilNext(name string) (status lessonStatus) {
	v.until(func() bool {
		for _, line := range v.unnumbered {
			if text, found := strings.CutPrefix(line, `{"lesson":`); found {
				status = lessonStatus{}
				must(0, json.NewDecoder(strings.NewReader(text)).Decode(&status))
			}
		}
		return status.ID != "" && status.Next == name
	})
	return status
}

const shortLesson = `{"title":"Short","scenes":[
	{"title":"Guess","scene":"blobs","notes":"The *secret*","question":{"kind":"score"},"rounds":2,"epochs":30},
	{"title":"Wider","settings":{"hidden":[2]},"mode":"explore","action":"best"},
	{"scene":"worked-example","question":{"kind":"weight"}}]}`

func TestNextWalksALessonAndNamesEachMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		c.refuse(refusal.NotFound, c.teacher, `"type":"next"`)
		c.accept(c.teacher, `"type":"loadLesson","lesson":%s`, shortLesson)
		next := func(names ...string) *viewer {
			for _, name := range names {
				c.restart()
				c.watch(c.teacher).untilNext(name)
				c.accept(c.teacher, `"type":"next"`)
			}
			return c.watch(c.student()).untilSeq(c.State().Seq)
		}
		phone := next("Guess", "Ask: Will it get every point?", "Reveal the votes", "Second round", "Reveal the votes")
		if phone.Setup.Notes != "" || len(phone.unnumbered) > 0 || len(phone.Question.Totals) != 2 || !phone.Class.Watching {
			t.Errorf("before the answer, a student has %q, %q and %+v", phone.Setup.Notes, phone.unnumbered, phone.Question)
		}
		phone = next("Train 30 epochs")
		phone.until(func() bool { return phone.Setup.Notes == "The *secret*" })
		if phone.Frame.Epoch != 30 || phone.Question.Answer == nil {
			t.Errorf("the notes came at epoch %d, with %+v", phone.Frame.Epoch, phone.Question)
		}
		phone = next("Wider")
		if !phone.Class.Exploring || phone.Setup.Title != "Wider" || phone.Setup.Reshaped || !slices.Equal(phone.Setup.Network.Hidden, []int{2}) || len(phone.Points) != 20 {
			t.Errorf("got %+v and %+v", phone.Class, phone.Setup)
		}
		c.refuse(refusal.NotFound, c.teacher, `"type":"next"`) // nobody has tried anything
		c.accept(c.teacher, `"type":"next"`)
		next("A worked example", "Ask: Will this weight rise or fall on the next step?", "Reveal the votes", "Step")
		phone = next(slices.Repeat([]string{"Next page"}, 8)...)
		c.watch(c.teacher).untilNext("")
		if phone.Focus.Page != 8 || c.send(c.teacher, c.command(`"type":"next"`)).Error == nil {
			t.Errorf("the lesson ended on page %d, or did not end", phone.Focus.Page)
		}
	})
}

func TestAnEditedLessonIsSavedAndNoRoomOverwritesAnothers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := openStore(t, t.TempDir())
		titles := func() (all []string) {
			for _, listing := range must(store.Lessons(t.Context())) {
				all = append(all, listing.Title)
			}
			return slices.Sorted(slices.Values(all))
		}
		retitled := func(title string) string { return strings.Replace(shortLesson, "Short", title, 1) }
		here, there := newClassIn(t, store, ``), newClassIn(t, store, ``)
		here.accept(here.teacher, `"type":"loadLesson","lesson":"matrices"`)
		if got := titles(); got != nil {
			t.Errorf("a built-in lesson was saved: %q", got)
		}
		for _, c := range []*class{here, there} {
			c.accept(c.teacher, `"type":"loadLesson","lesson":%s`, retitled("<A> & B"))
		}
		here.accept(here.teacher, `"type":"goToScene","scene":2`)
		here.restart()
		here.accept(here.teacher, `"type":"editLesson","lesson":%s`, retitled("Draft"))
		here.accept(here.teacher, `"type":"editLesson","lesson":%s`, retitled("Here"))
		there.accept(there.teacher, `"type":"editLesson","lesson":%s`, retitled("There"))
		must(0, store.Delete(t.Context(), there.ID()))
		if got := titles(); !slices.Equal(got, []string{"Here", "There"}) {
			t.Errorf("got %q", got)
		}

		before := must(here.Lesson(t.Context()))
		here.accept(here.teacher, `"type":"show","spread":false`)
		here.refuse(refusal.BadLesson, here.teacher, `"type":"editLesson","lesson":{"scenes":[{"scene":"nonesuch"}]}`)
		if status := here.watch(here.teacher).untilNext("Show the best network"); status.ID != before.ID || status.Scene != 2 {
			t.Errorf("got %+v", status)
		}
	})
}

func TestAnEditKeepsTheMovesThatAreDone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		c.accept(c.teacher, `"type":"loadLesson","lesson":%s`, shortLesson)
		for range 5 {
			c.accept(c.teacher, `"type":"next"`)
		}
		base := c.watch(c.teacher).untilNext("Train 30 epochs").ID
		edited := strings.NewReplacer(`"rounds":2,`, "", "Guess", "Renamed").Replace(shortLesson)
		c.accept(c.teacher, `"type":"editLesson","base":%q,"lesson":%s`, base, edited)
		c.refuse(refusal.Closed, c.teacher, `"type":"editLesson","base":%q,"lesson":%s`, base, shortLesson)
		c.accept(c.teacher, `"type":"next"`)
		phone := c.watch(c.student())
		if phone.until(func() bool { return phone.Setup.Notes != "" }); phone.Frame.Epoch != 30 || phone.Setup.Title != "Renamed" {
			t.Errorf("the notes of %q came at epoch %d", phone.Setup.Title, phone.Frame.Epoch)
		}
	})
}

func TestAMoveThatIsRefusedTwiceIsSkipped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		c.accept(c.teacher, `"type":"loadLesson","lesson":{"scenes":[{"action":"train"},{"title":"After"}]}`)
		c.accept(c.teacher, `"type":"next"`)
		c.refuse(refusal.NoPoints, c.teacher, `"type":"next"`)
		c.accept(c.teacher, `"type":"next"`)
		c.watch(c.teacher).untilNext("After")
	})
}

func TestEachSceneGetsItsOwnLabHoweverItIsReached(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		student := c.student()
		c.accept(c.teacher, `"type":"loadLesson","lesson":{"scenes":[{"scene":"blobs","mode":"explore"},
		{"settings":{"rate":20},"mode":"explore"},{"title":"Carries on"},{"scene":"xor"}]}`)
		c.accept(c.teacher, `"type":"goToScene","scene":1`)
		c.accept(c.teacher, `"type":"goToScene","scene":2`)
		if own := c.watch(student).untilOwn(0).own; own.Setup.Training.Rate != 20 {
			t.Errorf("a student explores with %+v", own.Setup.Training)
		}
		c.accept(c.teacher, `"type":"goToScene","scene":4`)
		seq := c.accept(c.teacher, `"type":"goToScene","scene":3`).Seq
		if phone := c.watch(student).untilSeq(seq); len(phone.Points) != 20 || phone.Setup.Training.Rate != 20 {
			t.Errorf("a jump gave %d points and %+v", len(phone.Points), phone.Setup.Training)
		}
	})
}

func TestALessonThatAJournalCouldNotGiveBackIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		scene := `{"notes":"` + strings.Repeat("<", 4000) + `"}`
		c.refuse(refusal.BadLesson, c.teacher, `"type":"loadLesson","lesson":{"scenes":[%s]}`, strings.Repeat(scene+",", 94)+scene)
	})
}

func TestAContestPassesOverThoseWhoTrainedForLonger(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for limit, want := range map[string]int{`,"epochs":2`: 2, ``: 3} {
			c := newClass(t, ``)
			c.accept(c.teacher, `"type":"loadLesson","lesson":{"scenes":[{"scene":"xor","mode":"explore","controls":["step"],"action":"best"%s}]}`, limit)
			c.accept(c.teacher, `"type":"next"`)
			for epochs := 1; epochs <= 3; epochs++ {
				student := c.student()
				for range epochs {
					c.accept(student, `"type":"step","own":true`)
				}
			}
			hall := c.watch(c.teacher)
			hall.untilNext("Show the best network")
			if hall.untilSeq(c.accept(c.teacher, `"type":"next"`).Seq); int(hall.Frame.Epoch) != want {
				t.Errorf("with %q, the best is at epoch %d", limit, hall.Frame.Epoch)
			}
		}
	})
}

func TestAJumpWithinScenesThatCarryOnGetsTheirSettingsAndKeepsWhatItCan(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		c.accept(c.teacher, `"type":"loadLesson","lesson":{"scenes":[{"scene":"blobs"},{"settings":{"rate":2}},{},{},{"settings":{"hidden":[7]}}]}`)
		jump := func(scene int) *viewer {
			seq := c.accept(c.teacher, `"type":"goToScene","scene":%d`, scene).Seq
			return c.watch(c.teacher).untilSeq(seq)
		}
		jump(1)
		c.accept(c.teacher, `"type":"step"`)
		for _, scene := range []int{4, 3} {
			if hall := jump(scene); hall.Setup.Training.Rate != 2 || hall.Frame.Epoch != 1 {
				t.Errorf("scene %d has epoch %d and %+v", scene, hall.Frame.Epoch, hall.Setup.Training)
			}
		}
		jump(5)
		if hall := jump(3); hall.Setup.Training.Rate != 2 || !slices.Equal(hall.Setup.Network.Hidden, []int{1}) {
			t.Errorf("going back gave %+v", hall.Setup)
		}
	})
}

func TestGoingBackInALessonFindsThePointsOfThatScene(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		student := c.student()
		c.accept(c.teacher, `"type":"loadLesson","lesson":{"scenes":[{"title":"First","scene":{},"mode":"contribute"},
		{"title":"Second","scene":{"network":{"hidden":[2]}},"mode":"contribute"},{},{"settings":{"hidden":[5]}},{"scene":"xor"}]}`)
		for _, scene := range []int{1, 2} {
			c.accept(c.teacher, `"type":"goToScene","scene":%d`, scene)
			c.accept(student, `"type":"addPoint","x1":0.%d,"x2":0,"y":1`, scene)
		}
		for _, by := range [][]int{{4, 5}, {4}} {
			for _, scene := range by {
				c.accept(c.teacher, `"type":"goToScene","scene":%d`, scene)
			}
			seq := c.accept(c.teacher, `"type":"goToScene","scene":3`).Seq
			if hall := c.watch(student).untilSeq(seq); len(hall.Points) != 1 || hall.Points[0].X1 != 0.2 || !slices.Equal(hall.Setup.Network.Hidden, []int{2}) {
				t.Errorf("by way of %v, the class has %+v and %+v", by, hall.Points, hall.Setup.Network)
			}
		}
	})
}

func TestAfterADetourTheNextMoveLeadsBackToTheLesson(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		student := c.student()
		c.accept(c.teacher, `"type":"loadLesson","lesson":{"scenes":[{"title":"Ours","scene":{},"mode":"contribute","action":"train"}]}`)
		c.accept(c.teacher, `"type":"next"`)
		c.accept(student, addBlue)
		c.accept(c.teacher, `"type":"load","scene":"spiral"`)
		console := c.watch(c.teacher)
		console.untilNext("Back to Ours")
		console.untilSeq(c.accept(c.teacher, `"type":"next"`).Seq).untilNext("Train 200 epochs")
		if console.Setup.Title != "Ours" || len(console.Points) != 1 {
			t.Errorf("the class has %q, with %d points", console.Setup.Title, len(console.Points))
		}
	})
}

func TestOnlyATeachersStateHasThePlaceThatNextMayExpect(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		placeFor := func(member protocol.Member) *protocol.LessonPlace {
			var state protocol.State
			must(0, json.Unmarshal(must(c.Query(t.Context(), room.Query{About: room.AboutState, From: member})), &state))
			return state.Lesson
		}
		c.accept(c.teacher, `"type":"loadLesson","lesson":%s`, shortLesson)
		for _, want := range []protocol.LessonPlace{{Scene: 0, Scenes: 3, Move: 1}, {Scene: 1, Scenes: 3, Move: 1}, {Scene: 1, Scenes: 3, Move: 2}} {
			if got := placeFor(c.teacher); *got != want || placeFor(c.student()) != nil {
				t.Fatalf("got %+v, want %+v for the teacher alone", got, want)
			}
			c.accept(c.teacher, `"type":"next","scene":%d,"move":%d`, want.Scene, want.Move)
			c.refuse(refusal.Stale, c.teacher, `"type":"next","scene":%d,"move":%d`, want.Scene, want.Move)
		}
	})
}
