package server

import (
	"context"
	"time"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/registry"
)

// Well inside the 60 s after which proxies cut a silent connection.
const heartbeatEvery = 15 * time.Second

var heartbeat = protocol.PrivateLine{Beat: true}.Line()

// connect opens a member's feed, on either transport. It lasts until ctx ends.
func (s *Server) connect(ctx context.Context, r registry.Room, member protocol.Member, greeting hello, transport string) (*room.Screen, error) {
	screen, err := r.Connect(member, room.Since{Seq: uint64(max(greeting.Since, 0)), History: greeting.History})
	if err != nil {
		return nil, err
	}
	connected := s.metrics.screens.WithLabelValues(transport)
	connected.Inc()
	context.AfterFunc(ctx, func() {
		connected.Dec()
		screen.Disconnect()
	})
	identity := &protocol.You{Member: member, Room: r.ID(), History: screen.History, Alias: people.Alias(r.ID(), member)}
	if member.Role == protocol.Teacher {
		identity.ProjectorToken = people.ProjectorToken(greeting.Token)
	}
	screen.Send(0, protocol.PrivateLine{You: identity}.Line())
	if member.Role.IsStaff() {
		s.spawn(func() { s.sendStaffStatus(ctx, screen, r, member) })
	}
	return screen, nil
}

// keepAlive sends heartbeats until ctx ends, and runs a check after each. A timer does
// it, since a goroutine would cost each student a stack.
func keepAlive(ctx context.Context, screen *room.Screen, check func()) {
	time.AfterFunc(heartbeatEvery, func() {
		if ctx.Err() == nil {
			screen.Send(0, heartbeat)
			check()
			keepAlive(ctx, screen, check)
		}
	})
}
