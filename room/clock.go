package room

import (
	"time"

	"github.com/chalknet/chalknet/room/lab"
)

const (
	framePeriod = time.Second / lab.FramesPerSecond
	// Training gives way to commands this often.
	workSlice = 2 * time.Millisecond
	// A room that is later than this skips frames.
	mostFramesAtOnce = 10
	// A longer gap between two loads of a room is more likely a wrong clock.
	longestAbsence = 366 * 24 * time.Hour
)

// clock drives training. The server owns it, so a sleeping tab stalls nothing.
type clock struct {
	isRunning bool
	// lastFrame is when the latest frame fell due, and begun is when the work on it began.
	lastFrame, begun time.Time
	alarm            *time.Timer
	alarmAt          time.Time // zero unless the alarm is set
	// Training rests until then after a failed append, so as not to hammer the disk.
	restUntil time.Time
}

// timeZeroOf returns the moment that a room's time counts from. The wall clock only tells how
// long the room was away, so that setting it neither stops the room's time nor makes it leap.
func timeZeroOf(created time.Time, lastUpdate int64) time.Time {
	reached := time.Duration(lastUpdate) * time.Millisecond
	away := time.Since(created) - reached
	if away < 0 || away > longestAbsence {
		away = time.Second
	}
	return time.Now().Add(-reached - away)
}

// train follows every event, and does a slice of the training that is due.
func (r *Room) train() {
	c, experiment, now := &r.clock, r.class.Lab(), time.Now()
	if experiment.Running() && !c.isRunning {
		// Every room's frames fall due at the same moments, so that they share a sync to disk.
		c.lastFrame = now.Add(-time.Duration(now.UnixNano()) % framePeriod)
	}
	hasTimeLeft := func() bool { return time.Since(now) < workSlice }
	for experiment.Running() && (r.beginFrame(now) || experiment.Behind()) {
		experiment.Work(hasTimeLeft)
		r.settle()
		if experiment.HasFrames() && r.checkWritable() == nil {
			r.cutUpdate(c.lastFrame) // so that each frame keeps its own time
		}
		if !hasTimeLeft() {
			break
		}
	}
	c.isRunning = experiment.Running()
}

// beginFrame moves on to the next frame if that is due, and the last is finished or has had its time.
func (r *Room) beginFrame(now time.Time) bool {
	c, experiment := &r.clock, r.class.Lab()
	frames, stride := now.Sub(c.lastFrame)/framePeriod, r.frameStride()
	if frames < stride || experiment.Behind() && now.Sub(c.begun) < framePeriod {
		return false
	}
	// Skipping the frames that cannot be made keeps a run on time.
	if !experiment.Behind() && frames <= mostFramesAtOnce {
		frames = stride
	}
	c.lastFrame, c.begun = c.lastFrame.Add(frames*framePeriod), now
	if !experiment.PauseIfUnattended(r.Idle()) && now.After(c.restUntil) {
		experiment.Tick(int(frames))
	}
	return true
}

// trainingDue fires when there is more to train. A room sleeps through the frames that it would only hold back,
// and then makes them in one go, which costs far less than waking for each.
func (r *Room) trainingDue() <-chan time.Time {
	c := &r.clock
	if !r.class.Lab().Running() {
		return nil
	}
	at := c.lastFrame
	if !r.class.Lab().Behind() {
		step := r.frameStride() * framePeriod
		at = at.Add(max((r.untilPulse()+step-1)/step, 1) * step)
	}
	if c.alarm == nil {
		c.alarm = time.NewTimer(time.Until(at))
	} else if !at.Equal(c.alarmAt) {
		c.alarm.Reset(time.Until(at))
	}
	c.alarmAt = at
	return c.alarm.C
}
