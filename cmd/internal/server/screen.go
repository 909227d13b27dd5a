package server

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/registry"
)

// Well inside the 60 s after which proxies cut a silent connection.
const heartbeatEvery = 15 * time.Second

// heartbeat exists because a page cannot see the protocol's own pings.
var heartbeat = []byte(`{"beat":true}` + "\n")

// identityLine is the unnumbered line that tells a screen whose it is.
type identityLine struct {
	room.Member
	Room           uuid.UUID `json:"room"`
	History        string    `json:"history"`
	Alias          string    `json:"alias,omitempty"`
	ProjectorToken string    `json:"projectorToken,omitempty"`
}

// connect opens a member's feed, on either transport. It lasts until ctx ends.
func (s *Server) connect(ctx context.Context, r registry.Room, member room.Member, greeting hello, transport string) (*room.Screen, error) {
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
	identity := identityLine{Member: member, Room: r.ID(), History: screen.History, Alias: room.Alias(r.ID(), member)}
	if member.Role == room.Teacher {
		identity.ProjectorToken = room.ProjectorToken(greeting.Token)
	}
	screen.Send(0, room.Line(map[string]identityLine{"you": identity}))
	if member.Role == room.Teacher || member.Role == room.Projector {
		s.spawn(func() { s.sendStaffStatus(ctx, screen, r, member.Role) })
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
