package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/recording"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

const (
	longestUpload = 30 * time.Minute
	largestFork   = 640 << 10 // twice what the player sends of a full plot
)

// listingHandler serves a request that has shown its right to a recording.
type listingHandler func(c echo.Context, listing registry.Listing) error

func (s *Server) byReplayKey(handle listingHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		listing, err := s.Rooms.ByReplayKey(c.Request().Context(), c.Param("key"))
		if err != nil {
			return err
		}
		return handle(c, listing)
	}
}

func (s *Server) download(c echo.Context, listing registry.Listing) error {
	var after uint64
	if echo.QueryParamsBinder(c).Uint64("after", &after).BindError() != nil {
		return refusal.New(refusal.Malformed, "after must be the seq of an update.")
	}
	return s.stream(c, "application/x-ndjson", listing.Name(), ".jsonl", func(w io.Writer) error {
		return s.Rooms.WriteRecording(c.Request().Context(), w, listing, after)
	})
}

func (s *Server) exportPage(c echo.Context, listing registry.Listing) error {
	return s.stream(c, echo.MIMETextHTMLCharsetUTF8, listing.Name(), ".html", func(w io.Writer) error {
		return s.Site.WriteOffline(w, func(w io.Writer) error { return s.Rooms.WriteRecording(c.Request().Context(), w, listing, 0) })
	})
}

func (s *Server) exportVotes(c echo.Context, listing registry.Listing) error {
	return s.stream(c, "text/csv; charset=utf-8", listing.Name()+" votes", ".csv", func(w io.Writer) error {
		return s.Rooms.WriteVotes(c.Request().Context(), w, listing)
	})
}

var notForFileNames = regexp.MustCompile(`[^\pL\pN]+`)

func (s *Server) stream(c echo.Context, contentType, title, extension string, write func(io.Writer) error) error {
	name := strings.Trim("chalknet-"+notForFileNames.ReplaceAllString(title, "-"), "-") + extension
	c.Response().Header().Set(echo.HeaderContentType, contentType)
	c.Response().Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	if err := write(patient(c)); err != nil {
		if _, hungUp := errors.AsType[*net.OpError](err); !hungUp && c.Request().Context().Err() == nil {
			s.Log.Error("a download failed", "error", err)
		}
		// A broken connection, so that half a recording is not taken for the whole.
		panic(http.ErrAbortHandler)
	}
	return nil
}

func (s *Server) upload(c echo.Context) error {
	if c.Request().ContentLength > recording.MaxBytes {
		return recording.ErrTooLarge
	}
	control, deadline := http.NewResponseController(c.Response()), time.Now().Add(longestUpload)
	_, _ = control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline) // every real connection can
	listing, err := s.Rooms.Upload(c.Request().Context(), wholeBody{c.Request().Body})
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, s.describe(listing))
}

// wholeBody keeps a broken upload from passing for a file that was cut short.
type wholeBody struct{ io.Reader }

func (b wholeBody) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("the upload broke off (%s)", err.Error())
	}
	return n, err
}

func (s *Server) fork(c echo.Context, listing registry.Listing) error {
	var request struct {
		Scene json.RawMessage `json:"scene"`
		Epoch int             `json:"epoch"`
		Ghost lab.Curve       `json:"ghost"`
	}
	if err := readJSON(c, largestFork, &request); err != nil {
		return err
	}
	scene, err := room.ResolveScene(request.Scene)
	if err != nil {
		return err
	}
	code, token, err := s.Rooms.Fork(c.Request().Context(), listing.ID, room.Fork{Scene: scene, Epoch: request.Epoch, Ghost: request.Ghost})
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"code": code, "token": token})
}

// replayOfRoom gives the teacher the room's replay link, and everyone else once the class has ended.
func (s *Server) replayOfRoom(c echo.Context, r registry.Room, member room.Member) error {
	hasEnded, err := r.HasEnded(c.Request().Context())
	if err != nil {
		return err
	}
	if member.Role == room.Projector || member.Role != room.Teacher && !hasEnded {
		return refusal.New(refusal.Forbidden, "Students get the replay when the class has ended.")
	}
	listing, err := s.Rooms.ByID(c.Request().Context(), r.ID())
	if err != nil {
		return err
	}
	if listing.ReplayKey == "" {
		return refusal.New(refusal.NotFound, "The link to this class's replay has been withdrawn.")
	}
	return c.JSON(http.StatusOK, s.replayLinks(listing))
}
