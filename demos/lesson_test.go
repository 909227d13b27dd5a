package demos

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
)

func TestEveryLessonFileIsListedAndDescribed(t *testing.T) {
	files, err := builtIn.ReadDir("lessons")
	if err != nil || len(files) != len(LessonNames) {
		t.Fatalf("%d files for %d names: %v", len(files), len(LessonNames), err)
	}
	for _, name := range LessonNames {
		lesson, err := BuiltInLesson(name)
		if err != nil {
			t.Fatal(err)
		}
		for k, part := range lesson.Parts {
			if part.ID == "" || part.Title == "" || part.Speaker == "" {
				t.Errorf("scene %d of %s lacks an id, a title or speaker notes", k+1, name)
			}
		}
		for _, part := range []Part{lesson.Parts[0], lesson.Parts[len(lesson.Parts)-1]} {
			if part.Slide == "" || part.HasLab() {
				t.Errorf("%s does not open and close with a slide alone", name)
			}
		}
	}
}

func TestALessonsMistakeNamesItsSceneAndKey(t *testing.T) {
	for second, want := range map[string]string{
		`{"scene":"nonesuch"}`:                                   `scene 2: scene: no built-in scene is called "nonesuch"`,
		`{"title":"Fast","scene":{"training":{"rate":0}}}`:       `scene 2 ("Fast"): scene: training.rate must`,
		`{"note":"x"}`:                                           `scene 2: "note" is not a known key`,
		`{"mode":"play"}`:                                        `scene 2: mode cannot be "play"`,
		`{"quota":"5"}`:                                          `scene 2: quota needs`,
		`{"controls":["fly"]}`:                                   `scene 2: controls cannot be "fly"`,
		`{"settings":{"hidden":[9]}}`:                            `scene 2: settings: the network needs 1 to 8 neurons`,
		`{"question":{"kind":"weight","weight":5}}`:              `scene 2: question.weight must be from 0 to 4`,
		`{"question":{"kind":"colour","spot":[2,0]}}`:            `scene 2: question.spot`,
		`{"question":{"kind":"choice","text":"?","options":[]}}`: `scene 2: question.options`,
		`{"question":{"kind":"score"},"action":"step"}`:          `scene 2: action must be train`,
		`{"action":"truth"}`:                                     `scene 2: action can be truth only`,
		`{"action":"dance"}`:                                     `scene 2: action cannot be "dance"`,
		`{"panels":["clock"]}`:                                   `scene 2: panels cannot be "clock"`,
		`{"page":{"picture":"https://example.com/a.png"}}`:       `scene 2: page must have the name of a picture`,
		`{"goal":{"epochs":5}}`:                                  `scene 2: a goal needs a cost`,
		`{"goal":{"share":90}}`:                                  `scene 2: goal.share must be above 0 and at most 1 (0.9 for 90%), not 90`,
		`{"goal":{"cost":0}}`:                                    `scene 2: goal.cost must be above 0`,
		`{"goal":{"cost":1,"epochs":0}}`:                         `scene 2: goal.epochs must be from 1`,
		`{"goal":{"cost":1,"of":"all"}}`:                         `scene 2: goal.of cannot be "all"`,
		`{"goal":{"cost":1,"of":"test"},"scene":"xor"}`:          `the scene has no test points`,
		`{"goal":{"share":1},"settings":{"output":"linear"}}`:    `scene 2: goal.share needs points with classes`,
		`{"goal":{"cost":1},"task":"balls"}`:                     `scene 2: a scene whose task is balls cannot`,
		`{"epochs":0}`:                                           `scene 2: epochs`,
		`null`:                                                   `scene 2: the JSON needs an object`,
		`{}],"version":3,"more":[1`:                              `from a newer Chalknet`,
		`{}],"more":[1],"version":3,"scenes":[{}`:                `from a newer Chalknet`,
		`{"rounds":1.5}`:                                         `scene 2: the number of rounds must be a whole number, not 1.5`,
		`{"controls":["train",5]}`:                               `scene 2: controls needs text at [1], not a number`,
		"\n{]":                                                   `line 2`,
	} {
		if _, err := ResolveLesson(json.RawMessage(`{"scenes":[{"scene":"blobs"},` + second + `]}`)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", second, err, want)
		}
	}
}

func TestIndentationDoesNotCountTowardsALessonsSize(t *testing.T) {
	part := `{"scene":{"data":{"points":[` + strings.Repeat("[0.125,-0.375,1],", MaxPoints-1) + `[0,0,0]]}}}`
	for parts, fits := range map[int]bool{16: true, 25: false} {
		var file bytes.Buffer
		_ = json.Indent(&file, []byte(`{"scenes":[`+strings.Repeat(part+",", parts-1)+part+`]}`), "", " ")
		size := file.Len()
		text, err := ReadText(&file)
		if err == nil {
			_, err = ResolveLesson(text)
		}
		if size <= MaxSceneBytes || fits && err != nil || !fits && !errors.Is(err, ErrTooLarge) {
			t.Errorf("%d scenes in %d bytes gave %v", parts, size, err)
		}
	}
}

func TestAStoredLessonIsTheLessonThatWasSaved(t *testing.T) {
	file := []byte(`{"title": " a < b ", "scenes": [{"scene": "xor", "notes": "a & b"}, {"action": "train"}]}`)
	saved, err := ResolveLesson(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, stored := range []*Lesson{StoredLesson(file), StoredLesson(saved.File)} {
		if !reflect.DeepEqual(stored, saved) {
			t.Errorf("got %+v, want %+v", stored, saved)
		}
	}
}

func TestAStoredLessonOutlivesTodaysChecks(t *testing.T) {
	lesson := StoredLesson([]byte(`{"version":9,"owner":1,"scenes":[{"gone":1,"title":"Old"},{"settings":{"rate":0}},7,{"title":"Fine"}]}`))
	if len(lesson.Parts) != 4 || lesson.Title != "" || lesson.Parts[0].Title != "Old" {
		t.Fatalf("got %+v", lesson)
	}
	for k, part := range lesson.Parts {
		if (part.Problem == nil) != (k == 3) || part.Mode == nil || part.Colours == nil || part.Pattern == nil {
			t.Errorf("part %d is %+v", k, part)
		}
	}
	for _, file := range []string{``, `null`, `{"scenes":[]}`, `{"scenes":7}`, `{"scenes":[`} {
		if lesson := StoredLesson([]byte(file)); len(lesson.Parts) != 1 || lesson.Parts[0].Problem == nil || !json.Valid(lesson.File) {
			t.Errorf("%q gave %+v", file, lesson)
		}
	}
}
