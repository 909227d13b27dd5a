package server

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"
	"golang.org/x/sync/errgroup"

	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

// item is one row of the teacher's list.
type item struct {
	ID       uuid.UUID `json:"id"`
	Code     string    `json:"code,omitempty"`
	Course   string    `json:"course,omitempty"`
	Title    string    `json:"title"`
	Started  time.Time `json:"started"`
	Length   int64     `json:"length"`
	Heads    int       `json:"heads"`
	Ended    bool      `json:"ended"`
	CutShort bool      `json:"cutShort,omitempty"`
	Sound    bool      `json:"sound,omitempty"`
	Captions bool      `json:"captions,omitempty"`
	Hidden   bool      `json:"hidden,omitempty"`
	replayLinks
}

func (s *Server) describe(ctx context.Context, l registry.Listing) (item, error) {
	has, err := s.Rooms.Contents(ctx, l)
	placement, placementErr := s.Rooms.PlacementOf(ctx, l)
	return item{l.ID, l.Code, l.Course, l.Title, l.Created.UTC(), has.Length, l.Heads, l.Ended, l.CutShort, has.Sound, has.Captions, placement.IsHidden, s.replayLinks(l.ReplayKey)}, errors.Join(err, placementErr)
}

func (s *Server) sendItem(c echo.Context, listing registry.Listing) error {
	described, err := s.describe(c.Request().Context(), listing)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, described)
}

func (s *Server) listLibrary(c echo.Context) error {
	listings, err := s.Rooms.ListShown(c.Request().Context(), callerOf(c).Scope)
	if err != nil {
		return err
	}
	items := make([]item, len(listings))
	reads, ctx := errgroup.WithContext(c.Request().Context())
	reads.SetLimit(32)
	for i, listing := range listings {
		reads.Go(func() (err error) {
			items[i], err = s.describe(ctx, listing)
			return err
		})
	}
	if err := reads.Wait(); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"items": items})
}

// itemChange is a request that must make exactly one of these changes.
type itemChange struct {
	Title    *string `json:"title"`
	Link     string  `json:"link"`
	Course   *string `json:"course"`
	IsHidden *bool   `json:"hidden"`
}

func (s *Server) changeItem(c echo.Context, listing registry.Listing) error {
	var request itemChange
	err := readJSON(c, 2*smallBody, &request)
	switch ctx := c.Request().Context(); {
	case err != nil:
	case request.Title != nil && request == itemChange{Title: request.Title}:
		err = s.Rooms.Rename(ctx, listing.ID, *request.Title)
	case request == itemChange{Link: "renew"}:
		err = s.Rooms.RenewLink(ctx, listing.ID)
	case request == itemChange{Link: "withdraw"}:
		err = s.Rooms.WithdrawLink(ctx, listing.ID)
	case request.Course != nil && request == itemChange{Course: request.Course}:
		err = s.checkAgain(c, s.byOwnItem(func(c echo.Context, now registry.Listing) error { return s.moveItem(c, now, *request.Course) }))
	case request.IsHidden != nil && request == itemChange{IsHidden: request.IsHidden}:
		err = s.Rooms.SetHidden(ctx, listing, *request.IsHidden)
	default:
		err = refusal.New(refusal.Malformed, "server.titleOrLink")
	}
	if err != nil {
		return err
	}
	return s.byOwnItem(s.sendItem)(c)
}

func (s *Server) deleteItem(c echo.Context, listing registry.Listing) error {
	if err := s.Rooms.Delete(c.Request().Context(), listing); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"deleted": listing.ID})
}
