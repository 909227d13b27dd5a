package server

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/coder/websocket"
	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	helloWithin = 10 * time.Second
	// Well inside the 60 s after which proxies cut a silent connection.
	heartbeatEvery = 15 * time.Second
	// An oversized message up to this size is refused and skipped. A larger one
	// closes the socket.
	longestSkipped = 8 << 20
)

// heartbeat exists because a page cannot see the protocol's own pings.
var heartbeat = []byte(`{"beat":true}` + "\n")

type hello struct {
	Token string           `json:"token"`
	Since strictjson.Whole `json:"since"`
}

// you is the unnumbered line that tells a screen whose it is.
type you struct {
	room.Member
	Alias          string `json:"alias,omitempty"`
	ProjectorToken string `json:"projectorToken,omitempty"`
}

func (s *Server) socket(c echo.Context) error {
	if !c.IsWebSocket() {
		return refusal.New(refusal.Malformed, "This route takes a WebSocket. If you sent one, a proxy has dropped its Upgrade header.")
	}
	// guardAPI has checked the origin.
	conn, err := websocket.Accept(c.Response(), c.Request(), &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil // Accept has answered already
	}
	defer conn.CloseNow()
	conn.SetReadLimit(longestSkipped)
	ctx, cancel := context.WithCancel(s.closing)
	defer cancel()

	greeting, err := readHello(ctx, conn)
	var r *room.Room
	var member room.Member
	if err == nil {
		r, member, err = s.authenticate(c, greeting.Token)
	}
	if err != nil {
		_ = conn.Write(ctx, websocket.MessageText, room.Line(room.Answer{Error: s.refuse(err)}))
		_ = conn.Close(websocket.StatusPolicyViolation, "")
		return nil
	}

	screen := r.Connect(member, uint64(max(greeting.Since, 0)))
	defer screen.Disconnect()
	identity := you{Member: member, Alias: r.Alias(member)}
	if member.Role == room.Teacher {
		identity.ProjectorToken = room.ProjectorToken(greeting.Token)
	}
	screen.Send(0, room.Line(map[string]you{"you": identity}))
	if member.Role == room.Teacher || member.Role == room.Projector {
		s.tasks.Go(func() { s.informStaff(ctx, screen, r, member.Role) })
	}
	keepAlive(ctx, conn, screen, 0)
	s.tasks.Go(func() {
		defer screen.Close()
		readCommands(ctx, conn, screen, r, member)
	})

	for {
		message, err := screen.Next()
		// A context would cost allocations on every write. Closing the socket
		// interrupts one that is stuck.
		if err != nil || conn.Write(context.Background(), websocket.MessageText, message) != nil {
			return nil
		}
	}
}

func readHello(ctx context.Context, conn *websocket.Conn) (hello, error) {
	ctx, cancel := context.WithTimeout(ctx, helloWithin)
	defer cancel()
	var greeting hello
	data, err := readMessage(ctx, conn, smallBody)
	if err == nil {
		if err := json.Unmarshal(data, &greeting); err != nil {
			return greeting, refusal.New(refusal.Malformed, "The first message could not be read: %v.", strictjson.Explain(data, err))
		}
	}
	if greeting.Token == "" {
		return greeting, refusal.New(refusal.Unauthorized, `The first message must be {"token": "…"}.`)
	}
	return greeting, nil
}

func readMessage(ctx context.Context, conn *websocket.Conn, limit int64) ([]byte, error) {
	_, message, err := conn.Reader(ctx)
	if err != nil {
		return nil, err
	}
	data, err := readAtMost(message, limit)
	if err != nil {
		_, _ = io.Copy(io.Discard, message) // if this fails, so will the next read
	}
	return data, err
}

func readCommands(ctx context.Context, conn *websocket.Conn, screen *room.Screen, r *room.Room, member room.Member) {
	reply := func(answer room.Answer) { screen.Send(answer.Seq, room.Line(answer)) }
	for {
		data, err := readMessage(ctx, conn, room.MaxCommandBytes(member.Role))
		if tooLarge, ok := errors.AsType[*refusal.Error](err); ok {
			reply(room.Answer{Error: tooLarge})
			continue
		}
		if err != nil {
			return
		}
		r.Submit(member, data, reply)
	}
}

// keepAlive sends heartbeats until ctx ends, and drops a client that misses two
// pings in a row. A timer does it, since a goroutine would cost each student a stack.
func keepAlive(ctx context.Context, conn *websocket.Conn, screen *room.Screen, missed int) {
	time.AfterFunc(heartbeatEvery, func() {
		if ctx.Err() != nil {
			return
		}
		screen.Send(0, heartbeat)
		waiting, cancel := context.WithTimeout(ctx, heartbeatEvery)
		defer cancel()
		switch {
		case conn.Ping(waiting) == nil:
			keepAlive(ctx, conn, screen, 0)
		case missed == 0:
			keepAlive(ctx, conn, screen, 1)
		default:
			_ = conn.CloseNow()
		}
	})
}
