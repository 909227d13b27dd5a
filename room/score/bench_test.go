package score

import (
	"testing"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/lti/ltitest"
)

func BenchmarkAThousandLearners(b *testing.B) {
	const learners = 1000
	t := newTerm(b, newNode(b, openSQLite(b)), ltitest.Moodle)
	a := t.assign(twoQuestions)
	t.fill(a, learners)
	t.link(a, "Week 1")
	t.settle(a.ID)
	t.same(len(t.lms.Gradebook()[0].Grades), learners)

	b.Run("nothing to send", func(b *testing.B) {
		for b.Loop() {
			t.settle(a.ID)
		}
	})
	forget := func() {
		t.lms.DeleteColumn("Week 1")
		must(0, t.editGradebook(b.Context(), t.course.ID, func(book *gradebook) { book.Columns = nil }))
		for name := range must(t.readSheet(b.Context(), t.course, &a)).entries {
			must(0, document.Folder[entry]{Store: t.store, Owner: a.ID.String(), Kind: "score"}.Delete(b.Context(), name))
		}
	}
	b.Run("all to send", func(b *testing.B) {
		forget()
		for b.Loop() {
			t.link(a, "Week 1")
			t.settle(a.ID)
			b.StopTimer()
			t.same(len(t.lms.Gradebook()[0].Grades), learners)
			forget()
			b.StartTimer()
		}
	})
}

// This is all that a cluster's node does every ten seconds. A single server does not do even that.
func BenchmarkIdleWithAHundredCourses(b *testing.B) {
	q := newNode(b, openSQLite(b))
	for range 100 {
		must(q.rooms.Courses.Ensure(b.Context(), course.Course{ID: uuid.NewString(), Platform: "past"}))
	}
	for b.Loop() {
		must(0, q.adoptOwed(b.Context(), false))
	}
}
