package server

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

const (
	longestRehearsal = time.Hour
	// maxSimulatedAtOnce keeps rehearsals in many rooms from slowing other teachers' classes on this node.
	maxSimulatedAtOnce = 4 * protocol.MaxSimulated
)

// rehearsals holds those that this node runs, by room.
type rehearsals struct {
	mu     sync.Mutex
	byRoom map[uuid.UUID]room.Rehearsal
}

// reserve counts a rehearsal in place of its room's last, unless there would be too many students.
func (all *rehearsals) reserve(id uuid.UUID, rehearsal room.Rehearsal) error {
	all.mu.Lock()
	defer all.mu.Unlock()
	students := rehearsal.Students - all.byRoom[id].Students
	for _, each := range all.byRoom {
		students += each.Students
	}
	if students > maxSimulatedAtOnce {
		return refusal.New(refusal.Full, "server.rehearsalsFull", "most", maxSimulatedAtOnce)
	}
	if all.byRoom == nil {
		all.byRoom = map[uuid.UUID]room.Rehearsal{}
	}
	all.byRoom[id] = rehearsal
	return nil
}

func (all *rehearsals) release(id uuid.UUID, rehearsal room.Rehearsal) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byRoom[id] == rehearsal {
		delete(all.byRoom, id)
	}
}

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
	if err := s.rehearsals.reserve(r.ID(), rehearsal); err != nil {
		return err
	}
	err := r.SetRehearsal(c.Request().Context(), rehearsal)
	if err == nil && rehearsal.Students > 0 {
		s.spawn(func() { s.runRehearsal(r, rehearsal) })
	} else {
		s.rehearsals.release(r.ID(), rehearsal)
	}
	if err != nil {
		return err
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
	case class.LearnersOnly:
		return refusal.New(refusal.LearnersOnly, "server.rehearsalLearnersOnly")
	case class.Locked:
		return refusal.New(refusal.Locked, "server.rehearsalLocked")
	}
	return err
}

func (s *Server) runRehearsal(r registry.Room, rehearsal room.Rehearsal) {
	defer s.rehearsals.release(r.ID(), rehearsal)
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
