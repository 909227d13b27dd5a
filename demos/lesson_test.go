package demos

import (
	"encoding/json"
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
			if part.Title == "" || part.Notes == "" {
				t.Errorf("scene %d of %s lacks a title or notes", k+1, name)
			}
		}
	}
}

func TestALessonsMistakeNamesItsSceneAndKey(t *testing.T) {
	for second, want := range map[string]string{
		`{"scene":"nonesuch"}`:                                   `scene 2: scene: no built-in scene is called "nonesuch"`,
		`{"title":"Fast","scene":{"training":{"rate":0}}}`:       `scene 2 ("Fast"): scene: the learning rate η (training.rate)`,
		`{"note":"x"}`:                                           `scene 2: "note" is not a known key`,
		`{"mode":"play"}`:                                        `scene 2: mode cannot be "play"`,
		`{"quota":"5"}`:                                          `scene 2: quota needs`,
		`{"controls":["fly"]}`:                                   `scene 2: controls cannot be "fly"`,
		`{"settings":{"hidden":[9]}}`:                            `scene 2: settings: network.hidden`,
		`{"question":{"kind":"weight","weight":5}}`:              `scene 2: question.weight must be from 0 to 4`,
		`{"question":{"kind":"colour","spot":[2,0]}}`:            `scene 2: question.spot`,
		`{"question":{"kind":"choice","text":"?","options":[]}}`: `scene 2: question.options`,
		`{"question":{"kind":"score"},"action":"step"}`:          `scene 2: action must be train`,
		`{"action":"truth"}`:                                     `scene 2: action can be truth only`,
		`{"action":"dance"}`:                                     `scene 2: action cannot be "dance"`,
		`{"epochs":0}`:                                           `scene 2: epochs`,
		`null`:                                                   `scene 2: the JSON needs an object`,
		`{}],"version":2,"more":[1`:                              `from a newer Chalknet`,
		`{}],"more":[1],"version":2,"scenes":[{}`:                `from a newer Chalknet`,
		`{"rounds":1.5}`:                                         `scene 2: rounds needs a whole number here, not 1.5`,
		`{"controls":["train",5]}`:                               `scene 2: controls needs text at [1], not a number`,
		"\n{]":                                                   `line 2`,
	} {
		if _, err := ResolveLesson(json.RawMessage(`{"scenes":[{"scene":"blobs"},` + second + `]}`)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", second, err, want)
		}
	}
}

func TestNotesAreReadAsMarkdownAndNeverAsHTML(t *testing.T) {
	got := Prose("# Aim\r\nA *b **c***\r\n`d\\*` \\* &amp; <img src=x> [e](https://example.com) [f](javascript:x)\n\n- g\n\n1. h\n\n<script>i</script>")
	want := []Block{
		{"heading", []Run{{Text: "Aim"}}},
		{"paragraph", []Run{
			{Text: "A "}, {Text: "b ", Em: true}, {Text: "c", Em: true, Strong: true}, {Text: " "}, {Text: `d\*`, Code: true},
			{Text: " * & <img src=x> "}, {Text: "e", Link: "https://example.com"}, {Text: " f"},
		}},
		{"bullet", []Run{{Text: "g"}}},
		{"numbered", []Run{{Text: "h"}}},
		{"code", []Run{{Text: "<script>i</script>"}}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
