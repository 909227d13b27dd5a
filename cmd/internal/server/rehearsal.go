package server

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	maxSimulated     = 300
	longestRehearsal = time.Hour
)

// rehearsals tracks the simulated students that consoles have asked for.
type rehearsals struct {
	mu     sync.Mutex
	byRoom map[uuid.UUID]*rehearsal
}

type rehearsal struct {
	students int
	stop     context.CancelFunc
}

func (r *rehearsals) students(id uuid.UUID) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	if current := r.byRoom[id]; current != nil {
		return current.students
	}
	return 0
}

// replace stops a room's rehearsal and notes the next.
func (r *rehearsals) replace(id uuid.UUID, next *rehearsal) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if current := r.byRoom[id]; current != nil {
		current.stop()
	}
	if r.byRoom == nil {
		r.byRoom = map[uuid.UUID]*rehearsal{}
	}
	r.byRoom[id] = next
}

func (r *rehearsals) forget(id uuid.UUID, over *rehearsal) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byRoom[id] == over {
		delete(r.byRoom, id)
	}
}

// rehearse replaces a room's simulated students with so many new ones.
func (s *Server) rehearse(c echo.Context, r *room.Room, _ room.Member) error {
	var request struct {
		Students int `json:"students"`
	}
	if err := readJSON(c, smallBody, &request); err != nil {
		return err
	}
	if request.Students < 0 || request.Students > maxSimulated {
		return refusal.New(refusal.OutOfRange, "The console can simulate up to %d students. For more, use chalknet rehearse.", maxSimulated)
	}
	ctx, stop := context.WithTimeout(s.closing, longestRehearsal)
	next := &rehearsal{students: request.Students, stop: stop}
	s.rehearsals.replace(r.ID, next)
	s.staffNews.fire()
	s.spawn(func() {
		defer stop()
		if next.students > 0 {
			if err := s.Rehearse(ctx, r.Door().Code, r.Door().JoinKey, next.students); err != nil && ctx.Err() == nil {
				s.Log.Warn("a rehearsal stopped", "room", r.ID, "error", err)
			}
		}
		s.rehearsals.forget(r.ID, next)
		s.staffNews.fire()
	})
	return c.JSON(http.StatusOK, request)
}
