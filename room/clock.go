package room

import (
	"time"

	"github.com/chalknet/chalknet/hub"
	"github.com/chalknet/chalknet/room/lab"
)

const (
	framePeriod = time.Second / lab.FramesPerSecond
	// Training gives way to commands this often.
	workSlice = 2 * time.Millisecond
	// A longer gap between two loads of a room is more likely a wrong clock.
	longestAbsence = 366 * 24 * time.Hour
	// A still room with no more students than this syncs each edit at once.
	gatherAbove = 50
)

// clock drives training. The server owns it, so a sleeping tab stalls nothing.
type clock struct {
	ticker    *time.Ticker // nil while the lab is still
	lastFrame time.Time
	// Training rests until then after a failed append, so as not to hammer the disk.
	restUntil  time.Time
	lastAppend time.Time
	gathering  <-chan time.Time // nil once the last append is a pulse old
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

var atOnce = func() chan struct{} {
	ready := make(chan struct{})
	close(ready)
	return ready
}()

func (r *Room) ticks() <-chan time.Time {
	if !r.class.Lab().Running() {
		r.clock.ticker = nil
		return nil
	}
	if r.clock.ticker == nil {
		r.clock.lastFrame = time.Now()
		r.clock.ticker = time.NewTicker(framePeriod)
	}
	return r.clock.ticker.C
}

func (r *Room) tick() {
	// Counting elapsed frames keeps a run on time when ticks are missed.
	frames := time.Since(r.clock.lastFrame) / framePeriod
	r.clock.lastFrame = r.clock.lastFrame.Add(frames * framePeriod)
	if !r.class.Lab().PauseIfUnattended(r.Idle()) && time.Now().After(r.clock.restUntil) {
		r.class.Lab().Tick(int(frames))
		r.work()
	}
}

func (r *Room) workDue() <-chan struct{} {
	if r.class.Lab().Behind() {
		return atOnce
	}
	return nil
}

func (r *Room) work() {
	start := time.Now()
	r.class.Lab().Work(func() bool { return time.Since(start) < workSlice })
}

// startGathering begins the wait that makes all that leaves on one pulse share a sync to disk.
func (r *Room) startGathering() {
	wait := r.feed.Pace(r.presence.students)
	if r.class.Lab().Running() {
		wait += framePeriod // a frame should end it first
	}
	r.clock.lastAppend, r.clock.gathering = time.Now(), time.After(wait)
}

func (r *Room) keepsGathering(endsFrame bool) bool {
	if endsFrame && time.Since(r.clock.lastAppend) >= hub.ShortestGap(r.feed.Pace(r.presence.students)) {
		r.clock.gathering = nil
	}
	return r.clock.gathering != nil && (r.class.Lab().Running() || r.presence.students > gatherAbove)
}
