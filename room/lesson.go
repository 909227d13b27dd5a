package room

import (
	"context"
	"errors"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/refusal"
)

// Lesson returns the room's lesson.
func (r *Room) Lesson(ctx context.Context) (*demos.Lesson, error) {
	return r.ask(ctx, func(reply func(*demos.Lesson, error)) { reply(r.class.Lesson()) })
}

// FollowLesson brings the room's lesson up to date with the teacher's list. newer returns the revision that should
// replace the one that the room holds, or nil. The room takes it only if it still holds that one, and then asks
// again, so calls may run together in any order and an older revision never overtakes a newer one.
func (r *Room) FollowLesson(ctx context.Context, newer func(held *demos.Lesson) (*demos.Lesson, error)) error {
	for r.homework == nil { // an assignment has a copy of its own
		held, err := r.savedLesson(ctx)
		if errors.Is(err, classroom.ErrNoLesson) {
			return nil
		} else if err != nil {
			return err
		}
		edited, err := newer(held)
		if err != nil || edited == nil || edited.ID == held.ID {
			return err
		}
		if hasChanged, err := r.offerLesson(ctx, held, edited); !hasChanged || err != nil {
			return err
		}
	}
	return nil
}

// savedLesson returns the room's lesson once the commands so far are on disk, and with them any edit of its own.
func (r *Room) savedLesson(ctx context.Context) (*demos.Lesson, error) {
	return r.ask(ctx, func(reply func(*demos.Lesson, error)) {
		held, err := r.class.Lesson()
		position := r.nextPosition()
		if len(r.next.waiting) == 0 {
			position--
		}
		r.whenSaved(position, func(notSaved *refusal.Error) {
			if notSaved != nil {
				held, err = nil, notSaved
			}
			reply(held, err)
		})
	})
}

// offerLesson reports whether the room now holds another lesson than held. A class that has ended takes no edit.
func (r *Room) offerLesson(ctx context.Context, held, edited *demos.Lesson) (hasChanged bool, _ error) {
	return r.ask(ctx, func(reply func(bool, error)) {
		isHeld := func() bool {
			now, _ := r.class.Lesson()
			return now == held
		}
		follow := func() {
			if isHeld() {
				r.class.FollowLesson(edited, held.ID, time.Now())
			}
			reply(!isHeld(), nil)
		}
		if r.heavy.done != nil {
			r.heavy.edits = append(r.heavy.edits, follow)
		} else {
			follow()
		}
	})
}
