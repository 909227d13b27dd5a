package demos

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestOnlyASceneThatUsesItsLabShowsOne(t *testing.T) {
	const choice = `"question":{"kind":"choice","text":"?","options":["a","b"]}`
	for keys, want := range map[string]bool{
		``: true, `"title":"Hello"`: true, choice: true, `"panels":null`: true,
		`"slide":"Hello"`: false, `"slide":"Hello",` + choice: false, `"panels":[],` + choice: false,
		`"page":{"picture":"0123456789abcdef0123456789abcdef.png"}`: false,
		`"slide":"Hello","scene":"xor"`:                             true, `"slide":"Hello","panels":["plot"]`: true, `"slide":"Hello","action":"train"`: true,
		`"slide":"Hello","mode":"contribute"`: true, `"slide":"Hello","question":{"kind":"score"}`: true, `"slide":"Hello","settings":{"rate":2}`: true,
	} {
		lesson, err := ResolveLesson(json.RawMessage(`{"version":2,"scenes":[{` + keys + `}]}`))
		if err != nil || lesson.Parts[0].HasLab() != want {
			t.Errorf("{%s} should have a lab: %v; its error is %v", keys, want, err)
		}
	}
}

func TestDollarSignsEncloseTeXFromVersion2On(t *testing.T) {
	for version, want := range map[string]bool{``: false, `"version":1,`: false, `"version":2,`: true} {
		part := StoredLesson(json.RawMessage(`{` + version + `"scenes":[{"question":{"kind":"score"}}]}`)).Parts[0]
		if part.Problem != nil || part.HasTeX != want || part.Question.HasTeX != want {
			t.Errorf("%s gave %+v", version, part)
		}
	}
}

func TestASceneWithAMistakeKeepsItsSlideAndSpoilsNoOther(t *testing.T) {
	parts := StoredLesson(json.RawMessage(`{"scenes":[{"mode":"play","id":"a","slide":"Hello"},{"slide":"Fine"}]}`)).Parts
	if parts[0].Problem == nil || parts[0].ID != "a" || parts[0].Slide != "Hello" || parts[1].Problem != nil {
		t.Errorf("got %+v", parts)
	}
}

func TestALessonHoldsUpTo300Scenes(t *testing.T) {
	for count, fits := range map[int]bool{300: true, 301: false} {
		if _, err := ResolveLesson(json.RawMessage(`{"scenes":[` + strings.Repeat("{},", count-1) + `{}]}`)); (err == nil) != fits {
			t.Errorf("%d scenes gave %v", count, err)
		}
	}
}
