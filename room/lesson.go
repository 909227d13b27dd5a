package room

import (
	"context"
	"time"

	"github.com/chalknet/chalknet/demos"
)

// Lesson returns the room's lesson.
func (r *Room) Lesson(ctx context.Context) (*demos.Lesson, error) {
	return r.ask(ctx, func(reply func(*demos.Lesson, error)) { reply(r.class.Lesson()) })
}

// FollowLesson offers the room an edit that was made on the teacher's list, from the revision base.
// A room with another lesson ignores it. It does not wait for the room.
func (r *Room) FollowLesson(edited *demos.Lesson, base string) {
	follow := func() { r.class.FollowLesson(edited, base, time.Now()) }
	r.post(func() {
		if r.heavy.done != nil {
			r.heavy.edits = append(r.heavy.edits, follow)
		} else {
			follow()
		}
	})
}
