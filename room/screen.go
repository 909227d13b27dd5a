package room

import (
	"sync/atomic"
	"time"

	"github.com/chalknet/chalknet/hub"
	"github.com/chalknet/chalknet/room/protocol"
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
type Attend func(member protocol.Member, outlet Outlet) (leave func(), err error)

// Screen is one connection's feed of updates.
type Screen struct {
	*hub.Subscriber
	History string // for a later Since
	leave   func()
	// Asked is when its transport sent a ping that is still unanswered, or nil.
	Asked atomic.Pointer[time.Time]
}

func (f *feed) openScreen(member protocol.Member, since Since, attend Attend) (_ *Screen, err error) {
	screen := &Screen{Subscriber: f.subscribe(member, since), History: f.history}
	if screen.leave, err = attend(member, screen); err != nil {
		screen.Close()
		return nil, err
	}
	return screen, nil
}

// Connect opens a feed that starts after an update, or with a snapshot. The
// caller must Disconnect it.
func (r *Room) Connect(member protocol.Member, since Since) (*Screen, error) {
	return r.feed.openScreen(member, since, r.Attend)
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
func (r *Room) Updates() *hub.Subscriber {
	return r.feed.Subscribe(hub.Options{Staff: true, Relay: true})
}

// Mirror feeds this node's screens from the updates of a room that runs on another.
type Mirror struct {
	feed  *feed
	shown shown
}

// NewMirror returns a mirror that must be shown a snapshot before any screen connects. The caller must Close it.
func NewMirror() *Mirror {
	m := &Mirror{}
	m.feed = newFeed(0, m.shown.snapshot)
	return m
}

// Show passes on one message of Room.Updates.
func (m *Mirror) Show(lines []byte) (err error) {
	if err = m.shown.applyLines(lines); err == nil {
		m.feed.publish(lines, true)
	}
	return err
}

// Connect is Room.Connect, with attend standing for the room.
func (m *Mirror) Connect(member protocol.Member, since Since, attend Attend) (*Screen, error) {
	return m.feed.openScreen(member, since, attend)
}

// Close ends every feed.
func (m *Mirror) Close() { m.feed.Close() }
