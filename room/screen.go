package room

import (
	"sync/atomic"
	"time"

	"github.com/chalknet/chalknet/hub"
)

const laggingAfter = 2 * time.Second

// Outlet is where a member's own lines go: a screen here, or one on another node.
type Outlet interface {
	// Send must not block. The line must not overtake the update numbered after.
	Send(after uint64, line []byte)
	IsLagging() bool
	Close()
}

// Attend counts a member as present, until leave is called.
type Attend func(member Member, outlet Outlet) (leave func(), err error)

// Screen is one connection's feed of updates.
type Screen struct {
	*hub.Subscriber
	leave func()
	// Asked is when its transport sent a ping that is still unanswered, or nil.
	Asked atomic.Pointer[time.Time]
}

func openScreen(feed *hub.Hub, member Member, since uint64, attend Attend) (_ *Screen, err error) {
	screen := &Screen{Subscriber: feed.Subscribe(hub.Options{Since: since, Staff: member.Role != Student})}
	if screen.leave, err = attend(member, screen); err != nil {
		screen.Close()
		return nil, err
	}
	return screen, nil
}

// Connect opens a feed that starts after update since, or with a snapshot. The
// caller must Disconnect it.
func (r *Room) Connect(member Member, since uint64) (*Screen, error) {
	return openScreen(r.hub, member, since, r.Attend)
}

// Disconnect closes the feed and takes it out of the head count.
func (s *Screen) Disconnect() {
	s.Close()
	s.leave()
}

// IsLagging implements Outlet.
func (s *Screen) IsLagging() bool {
	asked := s.Asked.Load()
	return s.StuckFor() > laggingAfter || asked != nil && time.Since(*asked) > laggingAfter
}

// Updates returns the feed for a Mirror, which the caller must Close.
func (r *Room) Updates() *hub.Subscriber { return r.hub.Subscribe(hub.Options{Staff: true}) }

// Mirror feeds this node's screens from the updates of a room that runs on another.
type Mirror struct {
	hub   *hub.Hub
	shown shown
}

// NewMirror returns a mirror that must be shown a snapshot before any screen connects. The caller must Close it.
func NewMirror() *Mirror {
	m := &Mirror{}
	m.hub = hub.New(0, m.shown.snapshot)
	return m
}

// Show passes on one message of Room.Updates.
func (m *Mirror) Show(lines []byte) (err error) {
	if m.shown.change(func() { err = m.shown.view.applyLines(lines) }); err == nil {
		m.hub.Publish(SeqOf(lines), lines)
	}
	return err
}

// Connect is Room.Connect, with attend standing for the room.
func (m *Mirror) Connect(member Member, since uint64, attend Attend) (*Screen, error) {
	return openScreen(m.hub, member, since, attend)
}

// Close ends every feed.
func (m *Mirror) Close() { m.hub.Close() }
