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

func TestASceneWithAMistakeKeepsNoMoreWordsThanAnyOther(t *testing.T) {
	long := strings.Repeat("é", MaxSpeakerNotes+1)
	part := StoredLesson(json.RawMessage(`{"scenes":[{"id":"` + long + `","speaker":"` + long + `"}]}`)).Parts[0]
	if err := part.checkWords(); part.Problem == nil || part.Speaker == "" || err != nil {
		t.Errorf("its problem is %v, and what it keeps gives %v", part.Problem, err)
	}
}

func TestAHeadingWritesItsFormulasAsPlainText(t *testing.T) {
	for slide, want := range map[string]string{
		`# The rate $\eta$, at \$5`:                             "The rate η, at $5",
		`$$w \gets w - \eta\,\frac{\partial C}{\partial w}$$`:   "w ← w - η ∂ C/∂ w",
		`$\hat{y} = \sigma\left(\mathbf{w}^\top x\right)$`:      "y\u0302 = σ(w^⊤ x)",
		`$\frac{1}{1 + e^{-z}}$ and $\log w_{ij}^{(2)}$`:        "1/(1 + e^(-z)) and log w_ij^(2)",
		"$$\\begin{aligned}\na &= 1\n\\end{aligned}$$\n\nLater": "a = 1",
		"# *Down* [hill]\n\n[hill]: https://example.org":        "Down hill",
		"# \nLater": "Later",
	} {
		if got := (Slide{Text: slide}).Heading(); got != want {
			t.Errorf("%s is called %q, want %q", slide, got, want)
		}
	}
}
