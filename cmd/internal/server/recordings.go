package server

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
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

func (s *Server) upload(c echo.Context) error {
	if c.Request().ContentLength > recording.MaxBytes {
		return recording.ErrTooLarge
	}
	ownership, err := s.ownershipIn(c, c.QueryParam("course"))
	if err != nil {
		return err
	}
	allowSlowUpload(c)
	listing, err := s.Rooms.Upload(c.Request().Context(), ownership, uploadBody{c.Request().Body})
	if err != nil {
		return err
	}
	return s.sendItem(c, listing)
}

// allowSlowUpload lifts the server's time limits for a large file, which may come over a poor network.
func allowSlowUpload(c echo.Context) {
	control, deadline := http.NewResponseController(c.Response()), time.Now().Add(longestUpload)
	_, _ = control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline) // every real connection can
}

// uploadBody keeps a broken upload from passing for a file that was cut short.
type uploadBody struct{ io.Reader }

func (b uploadBody) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = i18n.New("server.uploadInterrupted", "cause", err)
	}
	return n, err
}

func (s *Server) fork(c echo.Context, listing registry.Listing) error {
	body, err := readBody(c, largestFork)
	if err != nil {
		return err
	}
	code, token, err := s.Rooms.Fork(c.Request().Context(), listing.ID, func() (classroom.Fork, error) { return parseFork(body) })
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"code": code, "token": token})
}

func parseFork(body []byte) (classroom.Fork, error) {
	var request struct {
		Scene  json.RawMessage `json:"scene"`
		Epoch  int             `json:"epoch"`
		Ghost  lab.Curve       `json:"ghost"`
		Pinned []lab.Pin       `json:"pinned"`
	}
	if err := decodeBody(body, &request); err != nil {
		return classroom.Fork{}, err
	}
	scene, err := protocol.ResolveScene(request.Scene)
	return classroom.Fork{Scene: scene, Epoch: request.Epoch, Ghost: request.Ghost, Pinned: request.Pinned}, err
}

// replayOfRoom gives the teacher the room's replay link, and students theirs once the class has ended.
func (s *Server) replayOfRoom(c echo.Context, r registry.Room, member protocol.Member) error {
	hasEnded, err := r.HasEnded(c.Request().Context())
	if err != nil {
		return err
	}
	if member.Role == protocol.Projector || !member.IsOwner() && !hasEnded {
		return refusal.New(refusal.Forbidden, "server.replayNotYet")
	}
	listing, err := s.Rooms.ByID(c.Request().Context(), r.ID())
	if err != nil {
		return err
	}
	if listing.ReplayKey == "" {
		return refusal.New(refusal.NotFound, "server.replayWithdrawn")
	}
	key := listing.ReplayKey
	if !member.IsOwner() { // the teacher's own link would outlast an assistant's revocation, and follow the class live
		if key, err = s.Rooms.ShareWithStudents(c.Request().Context(), listing); err != nil {
			return err
		}
	}
	return c.JSON(http.StatusOK, s.replayLinks(key))
}
