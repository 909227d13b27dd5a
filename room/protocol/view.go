package protocol

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
)

// LongestTime bounds a room's time, in milliseconds. A time.Duration holds little more.
const LongestTime = 250 * 365 * 24 * 3600 * 1000

// View is what a screen knows of a room: the sum of the updates it has seen.
type View struct {
	Seq  uint64
	Time int64
	lab.View
	Class    Class
	Display  Display
	Question Question
	Spread   *Spread
	Slide    demos.Slide
	Ink      []Stroke
	Balls    Balls
}

// Apply folds an update into the view, which may keep its memory.
func (v *View) Apply(update Update) {
	v.forgetBefore(update)
	v.View.Apply(update.Change)
	v.applyRoom(update)
}

// ApplyLines applies encoded updates.
func (v *View) ApplyLines(lines []byte) error {
	for line := range bytes.Lines(lines) {
		var update Update
		if err := json.Unmarshal(line, &update); err != nil {
			return err
		}
		v.Apply(update)
	}
	return nil
}

// forgetBefore drops what a snapshot replaces even if it leaves it out.
func (v *View) forgetBefore(update Update) {
	if update.Snapshot {
		v.Slide, v.Ink, v.Analysis, v.Pinned = demos.Slide{}, nil, lab.Analysis{}, nil
		v.Balls = Balls{}
	}
}

func (v *View) applyRoom(update Update) {
	v.Seq, v.Time = update.Seq, update.Time
	if update.Class != nil {
		v.Class = *update.Class
	}
	if update.Display != nil {
		v.Display = *update.Display
	}
	if update.Question != nil {
		v.Question = *update.Question
	}
	if update.Spread != nil || update.Snapshot {
		v.Spread = update.Spread
	}
	v.Slide, v.Ink = ValueOr(update.Slide, v.Slide), update.Ink.Apply(v.Ink)
	v.Balls.Apply(update.BallsChange)
}

// ApplyChecked applies an update that no room here made, and reports the first way in
// which it could not have. After an error the view is of no further use.
func (v *View) ApplyChecked(update Update) error {
	const largestExact = 1 << 53
	isWhole := update.Setup != nil && update.Points != nil && update.Curve != nil && len(update.Frames) > 0 && len(update.Frames[0].Weights) > 0 &&
		update.Run != nil && update.Focus != nil && update.Class != nil && update.Display != nil && (update.Trace != nil || !update.Focus.Walking)
	switch {
	case update.Seq <= v.Seq || update.Seq >= largestExact:
		return fmt.Errorf("its seq, %d, does not follow %d", update.Seq, v.Seq)
	case update.Time < v.Time || update.Time > LongestTime:
		return fmt.Errorf("its time, %d, does not follow %d", update.Time, v.Time)
	case v.Seq == 0 && !update.Snapshot || update.Snapshot && !isWhole:
		return errors.New("a whole snapshot belongs here")
	case update.Display != nil && update.Display.Ghost != "":
		return errors.New("only a fork has a ghost, and forks are not recorded")
	case update.Class != nil && (min(update.Class.Heads, update.Class.Quota, update.Class.SceneNumber) < 0 || update.Class.Heads > MaxPeople || update.Class.Quota > demos.MaxQuota):
		return errors.New("its head count, quota or scene number is out of range")
	case update.Class != nil && !slices.Contains(demos.Patterns, update.Class.Pattern), update.Display != nil && !update.Display.Pointer.InRange():
		return errors.New("its pattern or pointer is out of range")
	case update.Class != nil && !slices.Contains(demos.Tasks, cmp.Or(update.Class.Task, demos.PointsTask)), update.Display != nil && demos.CheckAgainst(update.Display.Against) != nil:
		return errors.New("its task, or what its results are plotted against, is unknown")
	case update.Display != nil && !update.Display.isValidSign():
		return errors.New("its sign of the voice is unknown")
	case update.Question != nil && update.Question.check() != nil:
		return fmt.Errorf("its question is wrong: %w", update.Question.check())
	case update.Spread != nil && update.Spread.check() != nil:
		return fmt.Errorf("its spread is wrong: %w", update.Spread.check())
	case update.Slide != nil && update.Slide.Check() != nil:
		return fmt.Errorf("its slide is wrong: %w", update.Slide.Check())
	case update.Ink != nil && (!update.Ink.fits(len(v.Ink)) || update.Snapshot && update.Ink.Keep > 0):
		return errors.New("its ink is out of range")
	case len(update.Bookmarks) > MaxBookmarks:
		return errors.New("it has too many bookmarks")
	}
	if err := update.checkBalls(len(v.Balls.Starts)); err != nil {
		return fmt.Errorf("its balls are wrong: %w", err)
	}
	for _, question := range update.Closed {
		if err := question.check(); err != nil || question.ID == 0 {
			return fmt.Errorf("a question that it closes is wrong: %w", cmp.Or(err, errors.New("it has no id")))
		}
	}
	for _, title := range update.Bookmarks {
		if err := demos.CheckTitle(title); err != nil {
			return err
		}
	}
	v.forgetBefore(update)
	v.applyRoom(update)
	return v.View.ApplyChecked(update.Change)
}

// Snapshot returns the update that turns any view into this one.
func (v *View) Snapshot() Update {
	update := Update{
		Seq: v.Seq, Time: v.Time, Snapshot: true, Change: v.Whole(), Class: new(v.Class), Display: new(v.Display),
		Question: new(v.Question), Spread: v.Spread, Ink: InkBetween(nil, v.Ink), BallsChange: Balls{}.ChangeTo(v.Balls),
	}
	if v.Slide != (demos.Slide{}) {
		update.Slide = new(v.Slide)
	}
	return update
}
