package server

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/recording"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

func (s *Server) routeReplayEdits(api *echo.Group) {
	api.GET("/library/:id", s.byOwnItem(s.sendItem), s.needKey)
	api.POST("/library/:id/cuts", s.editReplay(s.cut), s.needKey)
	api.DELETE("/library/:id/sound", s.editReplay(s.dropSound), s.needKey)
	api.PUT("/library/:id/captions", s.editReplay(s.setCaptions), s.needKey)
	api.DELETE("/library/:id/captions", s.editReplay(s.removeCaptions), s.needKey)
	api.POST("/captions", readCaptions, s.needKey)
}

// editReplay answers with the recording's row of the teacher's list, as the edit has left it.
func (s *Server) editReplay(edit listingHandler) echo.HandlerFunc {
	return s.byOwnItem(func(c echo.Context, listing registry.Listing) error {
		allowSlowUpload(c) // deleting hours of sound can take longer than an ordinary request may
		if err := edit(c, listing); err != nil {
			return err
		}
		return s.sendItem(c, listing)
	})
}

func (s *Server) cut(c echo.Context, listing registry.Listing) error {
	// Both are needed, since a cut cannot be taken back.
	var request struct {
		From *int64 `json:"from"`
		To   *int64 `json:"to"`
	}
	if err := readJSON(c, smallBody, &request); err != nil {
		return err
	}
	if request.From == nil || request.To == nil {
		return recording.ErrBadCut
	}
	return s.Rooms.Cut(c.Request().Context(), listing, recording.Span{From: *request.From, To: *request.To})
}

func (s *Server) dropSound(c echo.Context, listing registry.Listing) error {
	return s.Rooms.DropSound(c.Request().Context(), listing)
}

func (s *Server) setCaptions(c echo.Context, listing registry.Listing) error {
	var request struct {
		Captions []recording.Caption `json:"captions"`
	}
	if err := readJSON(c, recording.MaxCaptionsBytes, &request); err != nil {
		return err
	}
	if len(request.Captions) == 0 {
		return refusal.New(refusal.Malformed, "captions.noneGiven")
	}
	return s.Rooms.SetCaptions(c.Request().Context(), listing.ID, request.Captions)
}

func (s *Server) removeCaptions(c echo.Context, listing registry.Listing) error {
	return s.Rooms.SetCaptions(c.Request().Context(), listing.ID, nil)
}

// readCaptions stores nothing. The times of a file are those of the replay as it plays, which only the player can turn into the room's.
func readCaptions(c echo.Context) error {
	file, err := readBody(c, recording.MaxCaptionsBytes)
	if err != nil {
		return err
	}
	captions, err := recording.ReadCaptions(file)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"captions": captions})
}
