package classroom

import (
	"slices"
	"testing"
	"time"
)

func TestWhoTookPartIsToldOnlyOnceAClassIsOverThoughItIsNeverEnded(t *testing.T) {
	c := newLecture(t, `"xor"`, "")
	c.teach(`"type":"ask","kind":"choice","text":"Which?","options":["a","b"]`)
	c.as(c.students[0], `"type":"vote","question":1,"choice":0`)
	during := c.TakingPart(c.now)
	if during.IsOver || during.TookPart != nil || c.TakingPart(during.OverAt.Add(-2*time.Second)).IsOver {
		t.Fatalf("a class under way tells %+v", during)
	}
	after, code := c.TakingPart(during.OverAt), c.Participation(c.students[0], during.OverAt).CompletionCode
	if !after.IsOver || !slices.Equal(after.TookPart, []string{code}) {
		t.Errorf("got %+v, want only %s", after, code)
	}
}
