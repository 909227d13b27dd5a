package demos_test

import (
	"reflect"
	"testing"

	"github.com/chalknet/chalknet/demos"
)

func TestAnUpgradeGivesIDsKeepsDollarsAsTextAndLeavesTheRest(t *testing.T) {
	for file, want := range map[string]string{
		`{"title":"$1","scenes":[{"notes":"$a$ \\$ \\\\$ ` + "`$b`" + `\n\n    $c","rounds":7,"typo":1.50},3]}`: `{"version":2,"title":"$1","scenes":[{"id":"scene-1","notes":"\\$a\\$ \\$ \\\\\\$ ` + "`$b`" + `\n\n    $c","rounds":7,"typo":1.50},3]}`,

		`{"Version":1,"Scenes":[{"scene":{"Notes":"$a$"},"slide":"$a$","question":{"text":"$a$","options":["$5",null,7]}}]}`: `{"version":2,"scenes":[{"id":"scene-1","scene":{"notes":"\\$a\\$"},"slide":"$a$","question":{"text":"\\$a\\$","options":["\\$5",null,7]}}]}`,

		`{"version":2,"decks":{},"scenes":[{"notes":"$a$"},{"id":"scene-1"},{"id":"scene-1"},{"id":4}]}`: `{"version":2,"decks":{},"scenes":[{"id":"scene-1+","notes":"$a$"},{"id":"scene-1"},{"id":"scene-3"},{"id":"scene-4"}]}`,

		`"no lesson"`: `"no lesson"`,
	} {
		if got := demos.Upgrade([]byte(file)); string(got) != want || string(demos.Upgrade(got)) != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAnUpgradedLessonReadsAsItDid(t *testing.T) {
	file := []byte(`{"version":1,"scenes":[{"notes":"*$x$* or $$y$$, [$z$](https://example.edu/$a$) <https://example.edu/$b$> <b title='$c$'>\n\n~~~\n$d$\n~~~\n\n\\$e\\\\$f$",
		"question":{"kind":"choice","text":"$a$ or \\$b$?","options":["$$c$$","$"]}}]}`)
	read := func(lesson *demos.Lesson) []any {
		part := lesson.Parts[0]
		asked := part.Question
		return []any{demos.Prose(part.Notes, part.HasTeX), demos.Inline(asked.Text, asked.HasTeX), demos.Inline(asked.Options[0], asked.HasTeX)}
	}
	upgraded := demos.StoredLesson(demos.Upgrade(file))
	if got, want := read(upgraded), read(demos.StoredLesson(file)); !reflect.DeepEqual(got, want) || !upgraded.Parts[0].HasTeX {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
