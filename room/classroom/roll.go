package classroom

import (
	"context"
	"math"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/balls"
	"github.com/chalknet/chalknet/room/crowd"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// While the class's balls are on show, the buttons that would train the lab roll them instead.
var rollHandlers = []handler{
	protocol.Handle((*call).train),
	protocol.Handle((*call).play),
	protocol.Handle((*call).pause),
	protocol.Handle((*call).reset),
}

func (c *Classroom) showsBalls() bool {
	return c.wantsBalls() && c.shown().Mode != demos.Explore && c.lab.IsShowing(demos.SurfaceView)
}

// awaitsNetwork reports whether a question can be answered only by the lab's own training.
func (c *Classroom) awaitsNetwork() bool {
	asked := c.shown().poll
	return asked != nil && asked.IsAboutNetwork() && !asked.Question().IsAnswered()
}

func (c *call) train(t protocol.Train) error {
	epochs := int(protocol.ValueOr(t.Epochs, demos.DefaultEpochs))
	if epochs < 1 || epochs > demos.MaxEpochs {
		return c.runInLab(t) // it says why not
	}
	return c.runOrRoll(t, epochs)
}

func (c *call) play(p protocol.Play) error { return c.runOrRoll(p, demos.DefaultEpochs) }

func (c *call) runOrRoll(run protocol.Command, epochs int) error {
	switch {
	case !c.showsBalls():
		return c.runInLab(run)
	case !c.awaitsNetwork():
		return c.roll(epochs)
	}
	err := c.runInLab(run)
	// With more weights than the surface has, that run changes the surface, and no path would stay true of it.
	if err == nil && c.lab.Setup().Network.Size() == len(c.lab.SurfaceWindow().Weights) {
		_ = c.roll(epochs) // the question gets its answer even if the balls cannot roll
	}
	return err
}

// roll goes on with a roll that has not been played out, or else rolls the balls for so many more epochs.
func (c *call) roll(epochs int) error {
	shown := c.ballsOnShow()
	if shown.Roll != nil && shown.Clock.Elapsed < shown.Roll.Duration && (shown.Clock.IsRunning || c.trainsLike(shown.Roll)) {
		c.setRollClock(protocol.RollClock{Elapsed: shown.Clock.Elapsed, Since: shown.Clock.Since, IsRunning: true})
		return nil
	}
	return c.startRoll(epochs)
}

func (c *Classroom) trainsLike(roll *protocol.Roll) bool {
	return roll.Training == c.lab.Setup().Training
}

// startRoll always works from the starts, so no optimiser's state need be kept, and a late ball catches up. With the
// same settings that retraces the paths so far, and screens play on from there. With others, they play from the starts.
func (c *call) startRoll(epochs int) error {
	s, shown, seen := c.shown(), c.ballsOnShow(), 0
	if shown.Roll != nil && c.trainsLike(shown.Roll) {
		seen = int(shown.Roll.EpochAt(shown.Clock.Elapsed))
	}
	plan, err := balls.NewPlan(c.lab.Lab, c.lab.SurfaceWindow(), shown.Starts, seen, epochs)
	if err != nil {
		return err
	}
	if c.assigned != nil {
		plan.Share(crowd.IsSimulated)
	}
	if !c.awaitsNetwork() {
		c.lab.Pause() // or the surface might move from under them
	}
	c.isLobbyShown, s.IsSpreadShown = false, false
	c.result.Job = func(ctx context.Context) func() error {
		roll, err := plan.Run(ctx)
		return func() error {
			if err != nil {
				return refusal.New(refusal.Unavailable, "room.restarting")
			}
			rolled := withStarts(ballsOf(s.balls), shown.Starts) // a ball that was moved meanwhile rolls with the rest, from where it was
			rolled.Roll, rolled.Clock = roll, protocol.RollClock{IsRunning: true}
			s.setBalls(rolled)
			return nil
		}
	}
	return nil
}

// stepBalls stops balls that are rolling, and otherwise rolls them for one epoch.
func (c *call) stepBalls() error {
	if shown := c.ballsOnShow(); shown.Clock.IsRunning && shown.Roll.Epochs-shown.Roll.From > 1 {
		c.pauseRoll()
		return nil
	} else if shown.Clock.IsRunning {
		c.finishRoll() // the last Step's
	}
	return c.startRoll(1)
}

func (c *call) pause(p protocol.Pause) error {
	err := c.runInLab(p)
	if err == nil {
		c.pauseRoll()
	}
	return err
}

// The first Reset takes the balls back to their starts, and leaves the surface as it is.
func (c *call) reset(r protocol.Reset) error {
	if !c.showsBalls() || c.ballsOnShow().Roll == nil {
		return c.runInLab(r)
	}
	c.shown().setBalls(protocol.Balls{Starts: c.shown().balls.Starts})
	c.isUndoable = true
	return nil
}

func (c *Classroom) setRollClock(clock protocol.RollClock) {
	if held := ballsOf(c.shown().balls); held.Clock != clock {
		held.Clock = clock
		c.shown().setBalls(held)
	}
}

// pauseRoll leaves it to timeRoll to note how far the balls had got.
func (c *Classroom) pauseRoll() {
	clock := ballsOf(c.shown().balls).Clock
	clock.IsRunning = false
	c.setRollClock(clock)
}

func (c *Classroom) finishRoll() {
	if roll := ballsOf(c.shown().balls).Roll; roll != nil {
		c.setRollClock(protocol.RollClock{Elapsed: roll.Duration})
	}
}

// timeRoll brings the roll's clock into line with the room's, and returns when the balls will come to rest, or 0.
func (c *Classroom) timeRoll(now int64) (endsAt int64) {
	held := ballsOf(c.shown().balls)
	clock := held.Clock
	switch {
	case clock.IsRunning && clock.Since == 0:
		clock.Since = max(now, 1)
	case !clock.IsRunning && clock.Since != 0:
		clock = protocol.RollClock{Elapsed: min(clock.Elapsed+max(now-clock.Since, 0), held.Roll.Duration)}
	}
	if c.setRollClock(clock); !clock.IsRunning {
		return 0
	}
	return clock.Since + held.Roll.Duration - clock.Elapsed
}

func (c *Classroom) areBallsRolling() bool { return c.ballsOnShow().Clock.IsRunning }

// epochsLeftToRoll counts those that a paused roll has yet to play.
func (c *Classroom) epochsLeftToRoll() int {
	shown := c.ballsOnShow()
	if shown.Roll == nil || shown.Clock.IsRunning || !c.showsBalls() || c.course.Place.IsFinished {
		return 0
	}
	return int(math.Ceil(float64(shown.Roll.Epochs) - shown.Roll.EpochAt(shown.Clock.Elapsed)))
}
