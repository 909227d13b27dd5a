package library_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/sqlite"
)

// BenchmarkTypingInALongLesson is what the server does for one pause in typing: a save, its problems and one preview.
func BenchmarkTypingInALongLesson(b *testing.B) {
	check := func(err error) {
		b.Helper()
		if err != nil {
			b.Fatal(err)
		}
	}
	var scenes []string
	for k := range demos.MaxParts - 1 {
		scene := fmt.Sprintf(`{"page":{"picture":"%032x.png","text":%q}}`, k, strings.Repeat("Words on a page. ", 30))
		if k%10 == 0 {
			scene = `{"scene":"circle","slide":"# A slide\n\nIts cost is $\\frac12 (y - a)^2$."}`
		}
		scenes = append(scenes, scene)
	}
	file := func(typed int) []byte {
		return fmt.Appendf(nil, `{"version":2,"scenes":[%s,{"slide":"%d","panels":["plot"]}]}`, strings.Join(scenes, ","), typed)
	}
	store, err := sqlite.Open(b.Context(), filepath.Join(b.TempDir(), "rooms.db"))
	check(err)
	defer store.Close()
	list, lesson := library.New(store, func(library.Edit) {}), demos.StoredLesson(file(0))
	id, err := list.Add(b.Context(), lesson)
	check(err)

	typed := 0
	b.Run("save", func(b *testing.B) {
		for b.Loop() {
			typed++
			lesson, err = list.Edit(b.Context(), id, lesson.ID, file(typed))
			check(err)
			_, err = list.Problems(b.Context(), lesson)
			check(err)
		}
	})
	b.Run("preview", func(b *testing.B) {
		for b.Loop() {
			found, err := list.Lesson(b.Context(), id)
			check(err)
			typed++
			found.ID = fmt.Sprint(typed) // so that no preview comes from the cache
			_, err = list.Preview(b.Context(), found, demos.MaxParts, 0)
			check(err)
		}
	})
}
