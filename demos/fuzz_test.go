package demos_test

import (
	"encoding/json"
	"testing"

	"github.com/chalknet/chalknet/demos"
)

func FuzzScene(f *testing.F) {
	f.Add(`{"title":"T","network":{"hidden":[2],"activation":"relu"},"training":{"rate":0.1},"data":{"points":[[0,0,1],[1,1,0]]}}`)
	f.Add(`{"data":{"range":[-6,6],"generate":{"shape":"xor","count":20},"heldOutShare":0.5},"notes":"*a* [b](https://example.org)"}`)
	f.Fuzz(func(t *testing.T, file string) {
		scene, err := demos.Resolve(json.RawMessage(file))
		if err != nil {
			return
		}
		if err := demos.CheckShape(scene.Network); err != nil {
			t.Fatal(err)
		}
		demos.Prose(scene.Notes, true)
	})
}

func FuzzLesson(f *testing.F) {
	f.Add(`{"title":"T","scenes":[{"scene":"xor","question":{"kind":"score"},"rounds":2},{"settings":{"rate":3},"mode":"explore","action":"best"}]}`)
	f.Fuzz(func(t *testing.T, file string) {
		var lesson, stored demos.Lesson
		if json.Unmarshal([]byte(file), &lesson) != nil {
			return
		}
		if err := json.Unmarshal(lesson.File, &stored); err != nil || stored.ID != lesson.ID {
			t.Fatalf("it came back as %q, not %q: %v", stored.ID, lesson.ID, err)
		}
	})
}
