package server

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/recording"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

func (s *Server) routeSound(api *echo.Group, gzipped echo.MiddlewareFunc) {
	api.PUT("/rooms/:code/sound", s.forTeachers(s.addSoundToRoom))
	api.GET("/recordings/:key/sound", s.byReplayKey(s.open.asDownload(s.listSound)), gzipped)
	api.GET("/recordings/:key/sound/:name", s.byReplayKey(s.open.asDownload(s.serveSegment)))
	api.GET("/library/:id/recording/sound", s.byOwnItem(s.listSound), s.needKey, gzipped)
	api.GET("/library/:id/recording/sound/:name", s.byOwnItem(s.serveSegment), s.needKey)
	api.PUT("/library/:id/sound", s.byOwnItem(s.addSound), s.needKey)
}

func (s *Server) addSoundToRoom(c echo.Context, r registry.Room, _ protocol.Member) error {
	listing, err := s.Rooms.ByID(c.Request().Context(), r.ID())
	if err != nil {
		return err
	}
	return s.addSound(c, listing)
}

func (s *Server) addSound(c echo.Context, listing registry.Listing) error {
	var start, length int64
	if echo.QueryParamsBinder(c).MustInt64("t", &start).MustInt64("length", &length).BindError() != nil {
		return refusal.New(refusal.Malformed, "sound.badTime", "most", recording.MaxSegmentLength)
	}
	if c.Request().ContentLength > recording.MaxSegmentBytes {
		return recording.ErrSegmentTooLarge
	}
	// The usual time limit holds, since uploads that bad Wi-Fi has abandoned would otherwise take all of the teacher's turns.
	data, err := readBody(c, recording.MaxSegmentBytes)
	if errors.Is(err, errBrokenBody) { // a console throws away what it is told is malformed
		return refusal.New(refusal.Unavailable, "server.brokenBody")
	} else if err != nil {
		return err
	}
	segment, err := recording.NewSegment(start, length, data)
	if err != nil {
		return err
	}
	isKept, err := s.Rooms.AddSound(c.Request().Context(), listing, segment, data)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"name": segment.Name, "kept": isKept})
}

func (s *Server) listSound(c echo.Context, listing registry.Listing) error {
	from := s.Rooms.Download(listing)
	defer from.Close()
	track, err := from.Soundtrack(c.Request().Context())
	if err != nil {
		return err
	}
	var list []byte
	var tag string
	// With captions it may be megabytes, and every open player asks again and again.
	if err := from.Share.Do(c.Request().Context(), func() error {
		list = protocol.Line(track)
		tag = fmt.Sprintf(`W/"%x"`, sha256.Sum256(list))
		return nil
	}); err != nil {
		return err
	}
	return serveUnlessKnown(c, echo.MIMEApplicationJSON, tag, list)
}

func (s *Server) serveSegment(c echo.Context, listing registry.Listing) error {
	from := s.Rooms.Download(listing)
	defer from.Close()
	segment, data, err := from.Segment(c.Request().Context(), c.Param("name"))
	if err != nil {
		return err
	}
	return serveUnlessKnown(c, segment.MediaType(), strconv.Quote(segment.Name), data)
}

// serveUnlessKnown makes a browser ask before it uses its copy, since the teacher may have cut it or withdrawn the link.
func serveUnlessKnown(c echo.Context, contentType, tag string, data []byte) error {
	c.Response().Header().Set(echo.HeaderContentType, contentType)
	c.Response().Header().Set(echo.HeaderCacheControl, "private, no-cache")
	c.Response().Header().Set("ETag", tag)
	http.ServeContent(c.Response(), c.Request(), "", time.Time{}, bytes.NewReader(data))
	return nil
}
