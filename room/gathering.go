package room

import (
	"runtime"
	"sync/atomic"
	"time"

	"github.com/chalknet/chalknet/hub"
)

const (
	// A still room with no more students than this syncs each edit at once.
	gatherAbove = 50
	// A room's own append and its staff cost about as much as writing to this many students.
	loadPerRoom = 8
	// With more students than this training in their own rooms, frames are halved.
	busyRoomsPerCore = 100
	// Frames wait this long for each student on a core. It is several times what a write takes, which leaves most of the processor to commands.
	pulsePerLoad = 70 * time.Microsecond
)

// These add up the audiences of the rooms that are training, since they share the processor.
// Students' own rooms are counted apart, so that no amount of homework holds a class's frames back.
var classLoad, homeworkLoad atomic.Int64

var cores = int64(runtime.GOMAXPROCS(0))

// framePulse is the pulse of one hall as large as the whole load, or longer once frames would take too much of the processor or the store.
func (r *Room) framePulse() time.Duration {
	load, forStore := classLoad.Load(), time.Duration(0)
	if r.homework != nil {
		load += 2 * homeworkLoad.Load() // it has only half of the processor
		forStore = time.Duration(homeworkLoad.Load()/loadPerRoom) * r.homework.appendGap
	}
	return max(forStore, hub.Pulse(int(load)), min(time.Duration(load/cores)*pulsePerLoad, hub.LongestPulse))
}

// frameStride is 2 while there is so much homework that each of its rooms makes every other frame, as own labs do in a class.
func (r *Room) frameStride() time.Duration {
	if r.homework != nil && homeworkLoad.Load() > busyRoomsPerCore*loadPerRoom*cores {
		return 2
	}
	return 1
}

// gathering holds a batch back, so that all that leaves on one pulse shares a sync to disk. Commands wait only for their own
// room's pulse. Frames, which nobody waits for and which a browser spaces out again, wait for that of the whole server's load.
type gathering struct {
	lastAppend, lastAnswers time.Time
	end                     <-chan time.Time // nil unless a still room is holding a batch back
	load                    int64            // this room's part of classLoad or homeworkLoad
}

func (r *Room) setLoad(load int64) {
	total := &classLoad
	if r.homework != nil {
		total = &homeworkLoad
	}
	if g := &r.gathering; load != g.load {
		total.Add(load - g.load)
		g.load = load
	}
}

func (r *Room) reportLoad() {
	if r.class.Lab().Running() {
		r.setLoad(loadPerRoom + int64(r.presence.students))
	} else {
		r.setLoad(0)
	}
}

// pulseTime counts in whole frames during a run, so that a pulse ends with a frame however late the last one was.
func (r *Room) pulseTime() time.Time {
	if r.class.Lab().Running() {
		return r.clock.lastFrame
	}
	return time.Now()
}

// keepsGathering reports whether the next batch should wait for more.
func (r *Room) keepsGathering() bool {
	g := &r.gathering
	switch {
	case r.next.isUrgent:
		return false
	case !r.class.Lab().Running():
		left := r.feed.Pace(r.presence.students) - time.Since(g.lastAppend)
		if left <= 0 || r.presence.students <= gatherAbove {
			return false
		}
		if g.end == nil {
			g.end = time.After(left)
		}
		return true
	case len(r.next.waiting) > 0:
		return r.holdsAnswers()
	default:
		return r.untilFrames() > 0
	}
}

// holdsAnswers reports whether a student's command that came now would wait for a later frame.
func (r *Room) holdsAnswers() bool { return r.class.Lab().Running() && r.untilAnswers() > 0 }

// untilAnswers and untilFrames return how long after the last frame of a run each may be appended.
func (r *Room) untilAnswers() time.Duration {
	return hub.ShortestGap(r.feed.Pace(r.presence.students)) - r.clock.lastFrame.Sub(r.gathering.lastAnswers)
}

func (r *Room) untilFrames() time.Duration {
	return hub.ShortestGap(r.framePulse()) - r.clock.lastFrame.Sub(r.gathering.lastAppend)
}

// untilPulse is the sooner of those that something may be waiting for.
func (r *Room) untilPulse() time.Duration {
	if r.holdsAnswers() || len(r.next.waiting) > 0 {
		return min(r.untilAnswers(), r.untilFrames())
	}
	return r.untilFrames()
}

// endGathering comes with each append.
func (r *Room) endGathering() {
	g := &r.gathering
	if g.lastAppend, g.end = r.pulseTime(), nil; len(r.next.waiting) > 0 {
		g.lastAnswers = g.lastAppend
	}
}
