package server

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"time"

	"github.com/coder/websocket"
	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

const (
	helloWithin = 10 * time.Second
	// Past this, a student's socket is not read until it slows down, so that a flood costs the room nothing.
	readsPerSecond = 200
	readBurst      = 256
	// An oversized message up to this size is refused and skipped. A larger one
	// closes the socket.
	longestSkipped = 8 << 20
)

type hello struct {
	Token   string           `json:"token"`
	Since   strictjson.Whole `json:"since"`
	History string           `json:"history"`
}

func (s *Server) socket(c echo.Context) error {
	if !c.IsWebSocket() {
		return refusal.New(refusal.Malformed, "server.needsWebSocket")
	}
	// guardAPI has checked the origin.
	conn, err := websocket.Accept(smallBufferHijacker{c.Response()}, c.Request(), &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil //nolint:nilerr // Accept has answered already
	}
	conn.SetReadLimit(longestSkipped)
	ctx, cancel := context.WithCancel(s.closing)

	greeting, err := readHello(ctx, conn)
	var r registry.Room
	var member protocol.Member
	if err == nil {
		r, member, err = s.authenticate(c, greeting.Token)
	}
	var screen *room.Screen
	if err == nil {
		screen, err = s.connect(ctx, r, member, greeting, "socket")
	}
	if err != nil {
		_ = conn.Write(ctx, websocket.MessageText, protocol.Line(protocol.Answer{Error: s.refuse(err)}))
		// Nothing can interrupt the closing handshake, so a server that is stopping must not wait for it.
		go func() { _ = conn.Close(websocket.StatusPolicyViolation, "") }()
		cancel()
		return nil
	}

	// The handler returns, so that an open socket holds neither its request nor a deep stack.
	context.AfterFunc(ctx, func() { _ = conn.CloseNow() }) // which interrupts a read or a write
	keepAlive(ctx, screen, func() { ping(ctx, conn, screen) })
	screen.Push(func(message []byte) error {
		return conn.Write(context.Background(), websocket.MessageText, message) // a live context would cost allocations
	}, func(fault any) {
		s.logFault(fault)
		cancel()
	})
	s.requests.Add(1)
	s.spawn(func() {
		defer s.requests.Add(-1)
		defer cancel()
		s.readCommands(ctx, conn, screen, r, member)
	})
	return nil
}

// smallBufferHijacker gives a socket a read buffer that suits a student's short commands.
type smallBufferHijacker struct{ *echo.Response }

func (h smallBufferHijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := h.Response.Hijack()
	if err == nil && buffers.Reader.Buffered() == 0 {
		buffers.Reader = bufio.NewReaderSize(conn, 256)
	}
	return conn, buffers, err
}

func readHello(ctx context.Context, conn *websocket.Conn) (hello, error) {
	ctx, cancel := context.WithTimeout(ctx, helloWithin)
	defer cancel()
	var greeting hello
	data, err := readMessage(ctx, conn, smallBody)
	if err == nil {
		if err := strictjson.DecodeKnown(data, &greeting); err != nil {
			return greeting, refusal.New(refusal.Malformed, "server.unreadableGreeting", "cause", err)
		}
	}
	if greeting.Token == "" {
		return greeting, refusal.New(refusal.Unauthorized, "server.needsToken")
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

func (s *Server) readCommands(ctx context.Context, conn *websocket.Conn, screen *room.Screen, r registry.Room, member protocol.Member) {
	reply := func(answer protocol.Answer) {
		s.metrics.count(answer)
		screen.Send(answer.Seq, protocol.Line(answer))
	}
	pace := rate.NewLimiter(readsPerSecond, readBurst)
	for member.Role == protocol.Teacher || pace.Wait(ctx) == nil {
		data, err := readMessage(context.Background(), conn, protocol.MaxCommandBytes(member.Role))
		if tooLarge, ok := errors.AsType[*refusal.Error](err); ok {
			reply(protocol.Answer{Error: tooLarge})
			continue
		}
		if err != nil {
			return
		}
		r.Submit(member, data, reply)
	}
}

// ping drops a client that misses two in a row.
func ping(ctx context.Context, conn *websocket.Conn, screen *room.Screen) {
	missedLast := !screen.Asked.CompareAndSwap(nil, new(time.Now()))
	waiting, cancel := context.WithTimeout(ctx, heartbeatEvery)
	defer cancel()
	if conn.Ping(waiting) == nil {
		screen.Asked.Store(nil)
	} else if missedLast {
		_ = conn.CloseNow()
	}
}
