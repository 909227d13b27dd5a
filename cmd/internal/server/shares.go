package server

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

var errNotPractice = refusal.New(refusal.Forbidden, "practice.onlyPracticeShares")

// addShare gives a link to a copy of a scene. The link holds neither the sharer's room nor their token.
func (s *Server) addShare(c echo.Context, r registry.Room, member protocol.Member) error {
	ctx := c.Request().Context()
	a, err := s.practiceOf(ctx, r, member)
	if err != nil {
		return err
	}
	var request struct {
		Scene json.RawMessage `json:"scene"`
	}
	if err := readJSON(c, protocol.MaxCommandBytes(member.Role), &request); err != nil {
		return err
	}
	name, err := s.Rooms.Assignments.AddShare(ctx, a.ID, r.ID(), assignment.Share{Alias: people.Alias(r.ID(), member), Scene: request.Scene})
	if err != nil {
		return err
	}
	url := s.describeAssignment(a).URL + "." + name
	return c.JSON(http.StatusOK, echo.Map{"name": name, "url": url, "qr": qrRows(url)})
}

func (s *Server) practiceOf(ctx context.Context, r registry.Room, member protocol.Member) (assignment.Assignment, error) {
	if member.Role != protocol.Guest {
		return assignment.Assignment{}, errNotPractice
	}
	listing, err := s.Rooms.ByID(ctx, r.ID())
	if err != nil && refusal.From(err).Code != refusal.NotFound {
		return assignment.Assignment{}, err
	}
	if listing.Assignment == uuid.Nil { // a fork has a guest too, and no listing
		return assignment.Assignment{}, errNotPractice
	}
	return s.Rooms.Assignments.Get(ctx, listing.Assignment)
}

func (s *Server) sendShare(c echo.Context, a assignment.Assignment) error {
	share, err := s.Rooms.Assignments.Share(c.Request().Context(), a.ID, c.Param("name"))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, share)
}
