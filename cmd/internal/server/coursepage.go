package server

import (
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"time"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/protocol"
)

// coursePage is all that a course's link tells whoever holds it.
type coursePage struct {
	Title       string          `json:"title"`
	Live        []liveEntry     `json:"live"`
	Replays     []replayEntry   `json:"replays"`
	Assignments []homeworkEntry `json:"assignments"`
}

// liveEntry has no code or key once the teacher has changed them.
type liveEntry struct {
	ID       uuid.UUID `json:"id"`
	Title    string    `json:"title"`
	Started  time.Time `json:"started"`
	Code     string    `json:"code,omitempty"`
	Key      string    `json:"key,omitempty"`
	IsLocked bool      `json:"locked,omitempty"`
}

type replayEntry struct {
	Key     string    `json:"key"`
	Title   string    `json:"title"`
	Started time.Time `json:"started"`
	Length  int64     `json:"length"`
	Sound   bool      `json:"sound,omitempty"`
}

type homeworkEntry struct {
	ID uuid.UUID `json:"id"`
	protocol.Terms
	IsPractice bool `json:"practice,omitempty"`
}

// sendCoursePage needs no credential but the course's id. A waiting hall asks again and again, and is mostly told that nothing has changed.
func (s *Server) sendCoursePage(c echo.Context) error {
	found, err := s.Rooms.Courses.Get(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	view, err := s.Rooms.ViewOfCourse(found)
	if err != nil {
		return err
	}
	page := coursePage{found.Title, []liveEntry{}, []replayEntry{}, []homeworkEntry{}}
	for _, r := range view.Live {
		entry := liveEntry{ID: r.ID, Title: r.Title, Started: r.Created.UTC(), IsLocked: r.IsLocked}
		if !r.NeedsCode {
			entry.Code, entry.Key = r.Code, r.JoinKey
		}
		page.Live = append(page.Live, entry)
	}
	for _, r := range view.Replays {
		page.Replays = append(page.Replays, replayEntry{r.StudentKey, r.Title, r.Created.UTC(), r.Contents.Length, r.Contents.Sound})
	}
	for _, a := range view.Assignments {
		page.Assignments = append(page.Assignments, homeworkEntry{a.ID, a.Terms(time.Now()), a.IsPractice})
	}
	body := protocol.Line(page)
	if hash := sha256.Sum256(body); isUnchanged(c, hex.EncodeToString(hash[:12])) {
		return c.NoContent(http.StatusNotModified)
	}
	return c.JSONBlob(http.StatusOK, body)
}
