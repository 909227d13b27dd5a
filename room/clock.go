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
	// A forgotten room must not train and fill the disk for ever.
	abandonedAfter = 30 * time.Minute
	// A still room with no more students than this syncs each edit at once.
	gatherAbove = 50
)

// clock drives training. The server owns it, so a sleeping tab stalls nothing.
type clock struct {
	ticker    *time.Ticker // nil while the lab is still
	lastFrame time.Time
	lastHeard time.Time
	// Training rests until then after a failed append, so as not to hammer the disk.
	restUntil  time.Time
	lastAppend time.Time
	gathering  <-chan time.Time // nil once the last append is a pulse old
}

var now = func() chan struct{} {
	ready := make(chan struct{})
	close(ready)
	return ready
}()

func (r *Room) ticks() <-chan time.Time {
	if !r.lab.Running() {
		r.clock.ticker = nil
		return nil
	}
	if r.clock.ticker == nil {
		r.clock.lastFrame, r.clock.lastHeard = time.Now(), time.Now()
		r.clock.ticker = time.NewTicker(framePeriod)
	}
	return r.clock.ticker.C
}

func (r *Room) tick() {
	// Counting elapsed frames keeps a run on time when ticks are missed.
	frames := time.Since(r.clock.lastFrame) / framePeriod
	r.clock.lastFrame = r.clock.lastFrame.Add(frames * framePeriod)
	switch {
	case len(r.presence.screens) == 0 && time.Since(r.clock.lastHeard) > abandonedAfter:
		r.lab.Pause()
	case time.Now().After(r.clock.restUntil):
		r.lab.Tick(int(frames))
		r.work()
	}
}

func (r *Room) workDue() <-chan struct{} {
	if r.lab.Behind() {
		return now
	}
	return nil
}

func (r *Room) work() {
	start := time.Now()
	r.lab.Work(func() bool { return time.Since(start) < workSlice })
}

// startGathering begins the wait that makes all that leaves on one pulse share a sync to disk.
func (r *Room) startGathering() {
	wait := r.hub.Pace(r.presence.students)
	if r.lab.Running() {
		wait += framePeriod // a frame should end it first
	}
	r.clock.lastAppend, r.clock.gathering = time.Now(), time.After(wait)
}

func (r *Room) keepsGathering(endsFrame bool) bool {
	if endsFrame && time.Since(r.clock.lastAppend) >= hub.ShortestGap(r.hub.Pace(r.presence.students)) {
		r.clock.gathering = nil
	}
	return r.clock.gathering != nil && (r.lab.Running() || r.presence.students > gatherAbove)
}
