package server

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

const (
	longestRehearsal = time.Hour
)

// rehearse replaces a room's simulated students with so many new ones.
func (s *Server) rehearse(c echo.Context, r registry.Room, member protocol.Member) error {
	var request struct {
		Students int `json:"students"`
	}
	if err := readJSON(c, smallBody, &request); err != nil {
		return err
	}
	if request.Students < 0 || request.Students > protocol.MaxSimulated {
		return refusal.New(refusal.OutOfRange, "server.tooManySimulated", "most", protocol.MaxSimulated)
	}
	if request.Students > 0 {
		if err := checkOpen(c.Request().Context(), r, member); err != nil {
			return err
		}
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

// checkOpen says at once what would turn simulated students away, since they join after the answer.
func checkOpen(ctx context.Context, r registry.Room, member protocol.Member) error {
	state, err := r.Query(ctx, room.Query{About: room.AboutState, From: member})
	var class protocol.Class
	if err == nil {
		err = json.Unmarshal(state, &class)
	}
	switch {
	case class.Ended:
		return refusal.New(refusal.Ended, "server.rehearsalEnded")
	case class.Locked:
		return refusal.New(refusal.Locked, "server.rehearsalLocked")
	}
	return err
}

func (s *Server) runRehearsal(r registry.Room, rehearsal room.Rehearsal) {
	ctx, stop := context.WithTimeout(s.closing, longestRehearsal)
	defer stop()
	s.spawn(func() {
		defer stop()
		for notice, changed := r.Status(); notice.Rehearsal == rehearsal; notice, changed = r.Status() {
			select {
			case <-changed:
			case <-r.Stopped():
				return
			case <-ctx.Done():
				return
			}
		}
	})
	if err := s.Rehearse(ctx, r.JoinCodes().Code, r.JoinCodes().JoinKey, rehearsal.Students); err != nil && ctx.Err() == nil {
		s.Log.Warn("a rehearsal stopped", "room", r.ID(), "error", err)
	}
	if notice, _ := r.Status(); notice.Rehearsal == rehearsal {
		_ = r.SetRehearsal(s.closing, room.Rehearsal{}) // it fails only if the room has gone
	}
}
