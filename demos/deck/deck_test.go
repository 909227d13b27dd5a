package deck

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/chalknet/chalknet/demos"
)

// pdfOf makes a page of each name. A capital letter stands for a page's words, a ' after it for a word added to
// them, and a digit for a change to its figure alone. A page named with a # has no text. Any other has a footer
// with its number, so its picture changes when it moves, as in a real deck.
func pdfOf(names string) (pdf PDF) {
	for k, name := range strings.Fields(names) {
		text := ""
		if letter := name[:1]; letter != "#" {
			text = strings.ReplaceAll("?one ?two ?three ?four ?five", "?", letter) + strings.Repeat(" "+letter+"more", strings.Count(name, "'")) +
				fmt.Sprint("\nAn introduction to machine learning, for the autumn term ", k+1)
		}
		page := demos.Page{Picture: fmt.Sprintf("%.16x.png", sha256.Sum256([]byte(name+text))), Text: text}
		pageNames[page.Picture] = name
		pdf.Pages = append(pdf.Pages, page)
	}
	return pdf
}

var pageNames = map[string]string{} // by picture

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// taught returns a lesson from a PDF as the teacher has arranged it. A number is that page, with speaker notes
// if a + follows, and a word is a slide of the teacher's. Each scene's id is its place, from 0.
func taught(pdf PDF, arrangement string) []byte {
	file := must(NewLesson("", pdf))
	parts := demos.StoredLesson(file).Parts
	var scenes []map[string]any
	for k, name := range strings.Fields(arrangement) {
		scene, number := map[string]any{"id": fmt.Sprint(k)}, 0
		if _, err := fmt.Sscanf(name, "%d", &number); err != nil {
			scene["slide"] = name
		} else if scene["page"] = parts[number-1].Page; strings.HasSuffix(name, "+") {
			scene["speaker"] = "+"
		}
		scenes = append(scenes, scene)
	}
	fields := must(readLesson(file)).fields
	fields["scenes"] = encode(scenes)
	return encode(fields)
}

// describe names each scene by its page or slide, its speaker notes, and its id if it had one before.
func describe(file []byte) string {
	var names []string
	for _, part := range must(demos.ResolveLesson(file)).Parts {
		name := part.Slide + part.Speaker
		if part.Page != nil {
			name = pageNames[part.Page.Picture] + name
		}
		if part.HasLab() {
			name += "(lab)"
		}
		if len(part.ID) < 3 {
			name += "=" + part.ID
		}
		names = append(names, name)
	}
	return strings.Join(names, " ")
}

func TestACorrectedPDFKeepsTheTeachersWork(t *testing.T) {
	for _, c := range []struct {
		name, old, arrangement, corrected, want string
		changes                                 Changes
	}{
		{"nothing changed", "A B C", "1 q 2+ 3", "A B C", "A=0 q=1 B+=2 C=3", Changes{}},
		{"a word and a figure changed", "A B C", "1 q 2+ 3", "A' B2 C", "A'=0 q=1 B2+=2 C=3", Changes{Changed: 2}},
		{"a page was rewritten", "A B C", "1 2+ q 3", "A X C", "A=0 X+=1 q=2 C=3", Changes{Changed: 1}},
		{"pages were inserted", "A B", "intro 1 q 2+", "X A Y B Z", "intro=0 X A=1 q=2 Y B+=3 Z", Changes{Added: 3, Changed: 2}},
		{"a page was inserted beside an edited one", "A B C", "1 2+ 3", "A X B' C", "A=0 X B'+=1 C=2", Changes{Added: 1, Changed: 2}},
		{"pages were deleted", "A B C D", "1 2 q 3+ 4", "A D", "A=0 q=2 +=3 D=4", Changes{Changed: 1, Removed: 2}},
		{"a page moved with what follows it", "A B C D", "1 q 2 3 4 r", "B C A D", "B=2 C=3 A=0 q=1 D=4 r=5", Changes{Changed: 3}},
		{"a page moved and was edited", "A B C D", "1 2 3 4+ q", "D' A B C", "D'+=3 q=4 A=0 B=1 C=2", Changes{Changed: 4}},
		{"the teacher's order holds", "A B C", "3 1 q 2", "A' X B C", "C=0 A'=1 q=2 X B=3", Changes{Added: 1, Changed: 3}},
		{"pages that the teacher took out stay out", "A B C D", "1 3", "X A B Y C D", "X A=0 Y C=1", Changes{Added: 2, Changed: 2}},
		{"unless they have changed", "A B C", "1 3", "A B' C", "A=0 B' C=1", Changes{Added: 1}},
		{"every copy of a page is corrected", "A B", "1 1+ 2 1", "A' X B", "A'=0 A'+=1 X B=2 A'=3", Changes{Added: 1, Changed: 2}},
		{"steps of one slide keep their order", "A B1 B2 B3 C", "1 4+ 5", "X A B1 B2 B3 C", "X A=0 B3+=1 C=2", Changes{Added: 1, Changed: 3}},
		{"identical pages keep their order", "# A # B #", "1 2 3+ 4 5", "X Y Z # A # B #", "X Y Z #=0 A=1 #+=2 B=3 #=4", Changes{Added: 3, Changed: 2}},
		{"scans go by picture, then by place", "#a #b #c #d", "1 2+ 3 4+", "#d #a #x #c", "#d+=3 #a=0 #x+=1 #c=2", Changes{Changed: 1}},
		{"a lesson with no pages gains them", "A", "q", "X Y", "q=0 X Y", Changes{Added: 2}},
	} {
		file, changes, err := Replace(taught(pdfOf(c.old), c.arrangement), pdfOf(c.corrected))
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := describe(file); got != c.want || changes != c.changes {
			t.Errorf("%s: got %q with %+v, not %q with %+v", c.name, got, changes, c.want, c.changes)
		}
	}
}

func TestOnlyThePDFThatIsCorrectedChanges(t *testing.T) {
	file, _, err := Insert(taught(pdfOf("A B"), "1 q 2"), 2, pdfOf("M N"))
	must(0, err)
	for corrected, want := range map[string]string{"M' X N": "A=0 q=1 M' X N B=2", "B": "q=1 M N B=2"} {
		if replaced, _, err := Replace(file, pdfOf(corrected)); err != nil || describe(replaced) != want {
			t.Errorf("%s gave %q and %v", corrected, describe(replaced), err)
		}
	}
	if _, _, err := Replace(file, pdfOf("X Y")); err == nil || !strings.Contains(err.Error(), "like none of them") {
		t.Errorf("an unrelated PDF gave %v", err)
	}
}

func TestLiveScenesAndMistakesOutlastTheirPages(t *testing.T) {
	pages := demos.StoredLesson(must(NewLesson("", pdfOf("A B C")))).Parts
	file := fmt.Appendf(nil, `{"version":2,"scenes":[{"page":%s,"action":"train"},7,{"page":%s,"rounds":9},{"page":%s}]}`,
		encode(pages[0].Page), encode(pages[1].Page), encode(pages[2].Page))
	replaced, _, err := Replace(file, pdfOf("C"))
	if want := `"scenes":[{"action":"train"},7,{"rounds":9},{"page":`; err != nil || !strings.Contains(string(replaced), want) {
		t.Errorf("got %s and %v", replaced, err)
	}
}

func TestNoCorrectionLosesASceneOrAPage(t *testing.T) {
	name := rapid.SampledFrom(strings.Fields("A A' A2 B B' C D E F # #a"))
	rapid.Check(t, func(t *rapid.T) {
		old, corrected := rapid.SliceOfN(name, 1, 7).Draw(t, "old"), rapid.SliceOfN(name, 1, 7).Draw(t, "corrected")
		scenes := []string{"q", "r"}
		for k := range old {
			scenes = append(scenes, fmt.Sprint(k+1, "+"))
		}
		arrangement := strings.Join(rapid.Permutation(scenes).Draw(t, "arrangement"), " ")
		pdf := pdfOf(strings.Join(corrected, " "))
		file, _, err := Replace(taught(pdfOf(strings.Join(old, " ")), arrangement), pdf)
		must(0, err)
		var kept, numbers []int
		for _, part := range must(demos.ResolveLesson(file)).Parts {
			if len(part.ID) == 1 {
				kept = append(kept, int(part.ID[0]))
			}
			if part.Page != nil && part.Page.Picture == pdf.Pages[part.Page.Number-1].Picture {
				numbers = append(numbers, int(part.Page.Number))
			}
		}
		isEachOnce := func(list []int, count int) bool {
			return len(list) == count && len(slices.Compact(slices.Sorted(slices.Values(list)))) == count
		}
		if !isEachOnce(kept, len(scenes)) || !isEachOnce(numbers, len(corrected)) {
			t.Fatalf("got %s", describe(file))
		}
		if again, changes, _ := Replace(file, pdf); !slices.Equal(again, file) || changes != (Changes{}) {
			t.Fatalf("the same PDF again turned %s into %s", describe(file), describe(again))
		}
	})
}

func TestTheDensestPDFFitsInALesson(t *testing.T) {
	dense := pdfOf(strings.Repeat("A ", demos.MaxParts))
	dense.Name = "week_4.v2.pdf"
	for k := range dense.Pages[1:] {
		dense.Pages[k+1].Text = strings.Repeat("神<", demos.MaxPageText/2)
	}
	lesson := must(demos.ResolveLesson(must(NewLesson("", dense))))
	first, last := lesson.Parts[0].Page, lesson.Parts[demos.MaxParts-1].Page
	if lesson.Title != "week 4.v2" || first.Text != dense.Pages[0].Text || len(last.Text) < 1000 || len(lesson.File) > demos.MaxLessonBytes*2/3 {
		t.Errorf("%q has %d bytes, with texts of %d and %d", lesson.Title, len(lesson.File), len(first.Text), len(last.Text))
	}
	if _, _, err := Insert(lesson.File, 0, pdfOf("X")); err == nil || !strings.Contains(err.Error(), "301 scenes") {
		t.Errorf("one more page gave %v", err)
	}
}
