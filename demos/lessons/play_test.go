// Package lessons holds only tests. Each plays a built-in lesson, and holds every claim in its text to what the screens show.
package lessons

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/simulated"
)

// At about two minutes a scene, more than this would leave the students idle for too long.
const mostPassiveScenes = 3

// claims has, by id, a check of each scene that shows a lab, and of any other that gives a figure.
type claims map[string]func(s *scene)

// scene is what happened in one scene of a lesson.
type scene struct {
	t    *testing.T
	part demos.Part
	// start is the screens as the scene began, and end as it was left. views has those and each press between them.
	start, end protocol.View
	views      []protocol.View
	labs       []lab.View        // the students' own, if they explored
	earlier    map[string]*scene // every scene of the lesson, by id

	isActive bool
	held     []string // the phrases that have been checked
}

// play teaches a built-in lesson with the clicker alone, and then checks the claims.
func play(t *testing.T, name string, parts ...claims) {
	t.Helper()
	t.Parallel()
	all := claims{}
	for _, part := range parts {
		maps.Copy(all, part)
	}
	lesson, byID := must(demos.BuiltInLesson(name)), map[string]*scene{}
	var scenes []*scene
	synctest.Test(t, func(t *testing.T) { scenes = teach(openHall(t, lesson), lesson) })

	for _, s := range scenes {
		s.t, s.earlier, byID[s.part.ID] = t, byID, s
	}
	passive := 0
	for _, s := range scenes {
		if passive++; s.isActive {
			passive = 0
		}
		if check := all[s.part.ID]; check != nil {
			check(s)
		} else if s.part.HasLab() {
			t.Errorf("%s has no check", s.part.ID)
		}
		if s.checkEveryFigureIsHeld(); passive > mostPassiveScenes {
			t.Errorf("by %s, students have done nothing for %d scenes", s.part.ID, passive)
		}
	}
	checkTimetable(t, scenes)
	for id := range all {
		if byID[id] == nil {
			t.Errorf("no scene is called %s", id)
		}
	}
}

// checkTimetable holds the times that open the speaker notes: they fill fifty minutes, and students never wait more than five.
func checkTimetable(t *testing.T, scenes []*scene) {
	t.Helper()
	now, idleSince := 0, 0
	for _, s := range scenes {
		var from, to int
		if _, err := fmt.Sscanf(s.part.Speaker, "**Minutes %d to %d.**", &from, &to); err != nil || from != now {
			t.Fatalf("%s does not start at minute %d", s.part.ID, now)
		}
		if now = to; s.isActive {
			idleSince = now
		} else if now-idleSince > 5 {
			t.Errorf("students do nothing from minute %d to %d", idleSince, now)
		}
	}
	if now != 50 {
		t.Errorf("the lesson ends at minute %d", now)
	}
}

func teach(h *hall, lesson *demos.Lesson) (scenes []*scene) {
	for _, status := h.shown(); status.Next != "" && !h.t.Failed(); _, status = h.shown() {
		h.send(h.teacher, simulated.Command{"type": "next", "scene": status.Scene, "move": status.Move})
		h.settle()
		view, now := h.shown()
		if now.Scene > len(scenes) {
			scenes = append(scenes, &scene{part: lesson.Parts[now.Scene-1], start: view, views: []protocol.View{view}})
		}
		s, active := scenes[len(scenes)-1], h.takePart()
		wasAsked := view.Question.Open || now.Move == 1 && !view.Class.Watching
		if wasAsked && active != classSize {
			h.t.Errorf("in %s, only %d students took part", s.part.ID, active)
		}
		s.end, _ = h.shown()
		s.views, s.isActive = append(s.views, s.end), s.isActive || active > 0
		if s.end.Class.Exploring {
			s.labs = h.ownLabs()
		}
	}
	if len(scenes) != len(lesson.Parts) {
		h.t.Fatalf("the lesson stopped in scene %d of %d", len(scenes), len(lesson.Parts))
	}
	return scenes
}

// text returns all that the scene asserts, which leaves out the options of its question.
func (s *scene) text() string {
	words := []string{s.part.Title, s.part.Slide, s.part.Notes, s.part.Speaker}
	if q := s.part.Question; q != nil {
		words = append(words, q.Text, q.Explanation)
	}
	return strings.Join(words, "\n")
}

// says holds one claim: the scene must have that phrase, and it must be true. The evidence is shown if it is not.
func (s *scene) says(phrase string, isTrue bool, evidence ...any) {
	s.t.Helper()
	s.held = append(s.held, phrase)
	if !strings.Contains(s.text(), phrase) {
		s.t.Errorf("%s does not say %q", s.part.ID, phrase)
	}
	if end := s.end.Frame; !isTrue {
		s.t.Errorf("%s says %q, but ends at %+v with %d of %d right, and %d of %d test points %v",
			s.part.ID, phrase, end.Sample, end.Correct, end.Total, end.HeldOutCorrect, end.HeldOutTotal, evidence)
	}
}

// answers holds the right option of the scene's question, whether the teacher or the network gave it.
func (s *scene) answers(option string, isTrue bool, evidence ...any) {
	s.t.Helper()
	for _, view := range s.views {
		if q := view.Question; q.IsRight(slices.Index(q.Options, option)) && isTrue {
			return
		}
	}
	s.t.Errorf("in %s, %q is not shown as the answer, or is false %v", s.part.ID, option, evidence)
}

var figure = regexp.MustCompile(`\d+\.\d+|\d+ of \d+|\d+\\?%`)

func (s *scene) checkEveryFigureIsHeld() {
	for _, each := range figure.FindAllString(s.text(), -1) {
		if !slices.ContainsFunc(s.held, func(phrase string) bool { return strings.Contains(phrase, each) }) {
			s.t.Errorf("nothing checks the %s in %s", each, s.part.ID)
		}
	}
}

// whatIf returns the lab as it would be after so many epochs, if some settings were changed as the scene began.
func (s *scene) whatIf(settings string, epochs int) (view lab.View) {
	start := demos.Scene{Setup: s.start.Setup, Weights: shownWeights(s.start.View)}
	for _, point := range s.start.Points {
		if point.HeldOut {
			start.HeldOut = append(start.HeldOut, point.Example)
		} else {
			start.Points = append(start.Points, point.Example)
		}
	}
	var change demos.Settings
	must(0, json.Unmarshal([]byte(settings), &change))
	trial := lab.New(start)
	must(0, trial.Configure(change))
	if epochs > 0 {
		must(0, trial.Train(epochs))
	}
	for trial.Running() {
		trial.Tick(1)
		trial.Work(func() bool { return true })
	}
	view.Apply(trial.TakeChange())
	return view
}
