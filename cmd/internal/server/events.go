package server

import (
	"bytes"
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

// A reader that takes nothing for this long is dropped.
const longestStall = 45 * time.Second

// events is the socket's feed as server-sent events, for networks that block WebSockets.
func (s *Server) events(c echo.Context, r registry.Room, member protocol.Member) error {
	var since int64
	if echo.QueryParamsBinder(c).Int64("since", &since).BindError() != nil {
		return refusal.New(refusal.Malformed, "server.badSince")
	}
	ctx, cancel := context.WithCancel(c.Request().Context())
	defer cancel()
	defer context.AfterFunc(s.draining, cancel)()
	screen, err := s.connect(ctx, r, member, hello{Token: bearer(c), Since: strictjson.Whole(since), History: c.QueryParam("history")}, "events")
	if err != nil {
		return err
	}
	keepAlive(ctx, screen, func() {})

	header := c.Response().Header()
	header.Set(echo.HeaderContentType, "text/event-stream")
	header.Set(echo.HeaderCacheControl, "no-store, no-transform")
	header.Set("X-Accel-Buffering", "no") // nginx would hold events back
	out, control := withStallTimeout(c), http.NewResponseController(c.Response().Writer)
	var event []byte
	for {
		message, err := screen.Next()
		if err != nil {
			break
		}
		event = event[:0]
		for line := range bytes.Lines(message) {
			event = append(append(event, "data: "...), line...)
		}
		if _, err := out.Write(append(event, '\n')); err != nil || control.Flush() != nil {
			break
		}
		if cap(event) > 16<<10 {
			event = nil // a snapshot's worth must not stay with every student
		}
	}
	return nil
}

// stallTimeoutWriter lets a response run for as long as its reader keeps reading.
type stallTimeoutWriter struct {
	*echo.Response
	control *http.ResponseController
}

func withStallTimeout(c echo.Context) stallTimeoutWriter {
	return stallTimeoutWriter{c.Response(), http.NewResponseController(c.Response())}
}

func (w stallTimeoutWriter) Write(p []byte) (int, error) {
	_ = w.control.SetWriteDeadline(time.Now().Add(longestStall)) // every real connection can
	return w.Response.Write(p)
}
