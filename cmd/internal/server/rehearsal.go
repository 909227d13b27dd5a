package server

import (
	"context"
	"crypto/rand"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

const (
	maxSimulated     = 300
	longestRehearsal = time.Hour
)

// rehearse replaces a room's simulated students with so many new ones.
func (s *Server) rehearse(c echo.Context, r registry.Room, _ room.Member) error {
	var request struct {
		Students int `json:"students"`
	}
	if err := readJSON(c, smallBody, &request); err != nil {
		return err
	}
	if request.Students < 0 || request.Students > maxSimulated {
		return refusal.New(refusal.OutOfRange, "The console can simulate up to %d students. For more, use chalknet rehearse.", maxSimulated)
	}
	rehearsal := room.Rehearsal{ID: rand.Text(), Students: request.Students}
	if err := r.SetRehearsal(c.Request().Context(), rehearsal); err != nil {
		return err
	}
	if rehearsal.Students > 0 {
		s.spawn(func() { s.runRehearsal(r, rehearsal) })
	}
	return c.JSON(http.StatusOK, request)
}

func (s *Server) runRehearsal(r registry.Room, rehearsal room.Rehearsal) {
	ctx, stop := context.WithTimeout(s.closing, longestRehearsal)
	defer stop()
	s.spawn(func() {
		defer stop()
		for notice, changed := r.Notice(); notice.Rehearsal == rehearsal; notice, changed = r.Notice() {
			select {
			case <-changed:
			case <-r.Stopped():
				return
			case <-ctx.Done():
				return
			}
		}
	})
	if err := s.Rehearse(ctx, r.Door().Code, r.Door().JoinKey, rehearsal.Students); err != nil && ctx.Err() == nil {
		s.Log.Warn("a rehearsal stopped", "room", r.ID(), "error", err)
	}
	if notice, _ := r.Notice(); notice.Rehearsal == rehearsal {
		_ = r.SetRehearsal(s.closing, room.Rehearsal{}) // it fails only if the room has gone
	}
}
