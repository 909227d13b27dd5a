package room

import (
	"time"

	"github.com/chalknet/chalknet/room/protocol"
)

// countdown is the timer of the question on show.
type countdown struct {
	closesAt int64            // in the room's time, or 0 if no vote is to close by itself
	zero     <-chan time.Time // nil likewise
}

// now returns the room's time, in milliseconds.
func (r *Room) now() int64 { return time.Since(r.timeZero).Milliseconds() }

// keepTime follows every event, before its changes are committed.
func (r *Room) keepTime() {
	closesAt := r.class.KeepTime(r.now())
	if closesAt == r.countdown.closesAt {
		return
	}
	if r.countdown = (countdown{closesAt: closesAt}); closesAt != 0 {
		// A failed append opens the vote again, and closing it at once would hammer the disk.
		r.countdown.zero = time.After(max(time.Duration(closesAt-r.now())*time.Millisecond, time.Until(r.clock.restUntil)))
	}
}

func (r *Room) timeOut() {
	r.takeWaiting(r.studentInbox) // these votes came in time
	r.class.TimeOut(r.now())
	r.countdown, r.next.isUrgent = countdown{}, true
}

// clockLine tells a screen that arrives during a countdown what time it is, since its last update may be old. It is nil otherwise.
func (r *Room) clockLine() []byte {
	if r.countdown.closesAt == 0 {
		return nil
	}
	return protocol.PrivateLine{Now: r.now()}.Line()
}
