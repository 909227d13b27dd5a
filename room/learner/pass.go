package learner

import (
	"context"
	"errors"
	"time"

	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/seal"
)

// PassLife covers a day's classes. A seat that has been taken outlasts the pass.
const PassLife = 12 * time.Hour

const passPurpose = "learner"

// The ways in which a pass is refused. A new launch mends both.
var (
	ErrExpired = refusal.New(refusal.Expired, "learner.passExpired")
	ErrUnknown = refusal.New(refusal.Expired, "learner.passUnknown")
)

// ErrOtherCourse is for a pass that says nothing of who its holder is in this course.
var ErrOtherCourse = errors.New("the pass is for another course")

type pass struct {
	Course  string `json:"c"`
	Learner string `json:"l"`
}

// Pass returns what a launch gives to a learner's page, and which stands for them for a time.
func (l *List) Pass(ctx context.Context, who Learner, life time.Duration) (string, error) {
	return l.seals.Seal(ctx, passPurpose, pass{who.Course, who.ID}, life)
}

// Holder returns the learner of a course whose pass this is.
func (l *List) Holder(ctx context.Context, course, token string) (Learner, error) {
	var opened pass
	err := l.seals.Open(ctx, passPurpose, token, &opened)
	switch {
	case errors.Is(err, seal.ErrForged):
		return Learner{}, ErrUnknown
	case err != nil && !errors.Is(err, seal.ErrExpired):
		return Learner{}, err
	case opened.Course != course:
		return Learner{}, ErrOtherCourse
	case err != nil:
		return Learner{}, ErrExpired
	}
	return l.Get(ctx, course, opened.Learner)
}
