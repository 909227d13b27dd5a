package room

import (
	"time"

	"github.com/chalknet/chalknet/hub"
)

// A hall that fills or drops out at once costs a few updates, not one a student.
const headCountDelay = 200 * time.Millisecond

// presence knows who is connected.
type presence struct {
	screens  map[int]int // open connections, by member number
	students int
	recount  <-chan time.Time // nil unless the head count may be out of date
}

// Screen is one connection's feed of updates.
type Screen struct {
	*hub.Subscriber
	room   *Room
	member Member
}

// Connect opens a feed that starts after update since, or with a snapshot. The
// caller must Disconnect it.
func (r *Room) Connect(member Member, since uint64) *Screen {
	r.post(func() { r.changePresence(member, +1) })
	subscriber := r.hub.Subscribe(hub.Options{Since: since, Staff: member.Role != Student})
	return &Screen{Subscriber: subscriber, room: r, member: member}
}

// Disconnect closes the feed and takes it out of the head count.
func (s *Screen) Disconnect() {
	s.Close()
	s.room.post(func() { s.room.changePresence(s.member, -1) })
}

func (r *Room) changePresence(member Member, change int) {
	before := r.presence.screens[member.Number]
	after := before + change
	r.presence.screens[member.Number] = after
	if after == 0 {
		delete(r.presence.screens, member.Number)
	}
	if member.Role == Student && (before == 0 || after == 0) {
		r.presence.students += change
		r.recountSoon()
	}
}

func (r *Room) recountSoon() {
	if r.presence.recount == nil {
		r.presence.recount = time.After(headCountDelay)
	}
}

func (r *Room) countHeads() {
	r.presence.recount = nil
	if !r.class.now.Ended {
		r.class.now.Heads = r.presence.students
	}
}
