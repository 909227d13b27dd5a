package server

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

// resolveLesson takes a lesson's id, a lesson, or nothing.
func (s *Server) resolveLesson(c echo.Context, value json.RawMessage) (*demos.Lesson, error) {
	var id string
	switch {
	case len(value) == 0 || string(value) == "null":
		return nil, nil
	case json.Unmarshal(value, &id) == nil:
		return s.ownLessons(c).Lesson(c.Request().Context(), id)
	default:
		return protocol.ResolveLesson(value)
	}
}

func (s *Server) listLessons(c echo.Context) error {
	lessons, err := s.ownLessons(c).Lessons(c.Request().Context())
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"lessons": lessons})
}

// readText reads a scene's or a lesson's file from the body, however an editor saved it.
func readText(c echo.Context) ([]byte, error) {
	text, err := demos.ReadText(c.Request().Body)
	if errors.Is(err, demos.ErrTooLarge) {
		return nil, refusal.New(refusal.TooLarge, "server.unreadableFile", "cause", err)
	} else if err != nil {
		return nil, errBrokenBody
	}
	return text, nil
}

func (s *Server) deleteLesson(c echo.Context) error {
	if err := s.ownLessons(c).Delete(c.Request().Context(), c.Param("id")); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"deleted": c.Param("id")})
}

// lessonOfRoom never sends a zip, since a console reads the file to add scenes to it.
func (s *Server) lessonOfRoom(c echo.Context, r registry.Room, _ protocol.Member) error {
	lesson, err := r.Lesson(c.Request().Context())
	if err != nil {
		return err
	}
	return s.sendLesson(c, lesson)
}

// openLesson is loadLesson for a file, which a browser cannot decode as well.
func (s *Server) openLesson(c echo.Context, r registry.Room, member protocol.Member) error {
	if err := refuseUnlessText(c); err != nil {
		return err
	}
	file, err := readText(c)
	if err != nil {
		return err
	}
	lesson, err := protocol.ResolveLesson(file)
	if err != nil {
		return err
	}
	return s.do(c, r, member, protocol.Line(echo.Map{"type": "loadLesson", "id": uuid.New(), "lesson": lesson}))
}

func (s *Server) sendLesson(c echo.Context, lesson *demos.Lesson) error {
	return s.stream(c, echo.MIMEApplicationJSON, lesson.Title, ".json", func(w io.Writer) error {
		_, err := w.Write(lesson.File)
		return err
	})
}

// startClass begins a clean room from a room's lesson, for the same teacher and in the same course.
func (s *Server) startClass(c echo.Context, r registry.Room, _ protocol.Member) error {
	lesson, err := r.Lesson(c.Request().Context())
	if err != nil {
		return err
	}
	listing, err := s.Rooms.ByID(c.Request().Context(), r.ID())
	if err != nil {
		return err
	}
	return s.openRoom(c, newRoom{ownership: listing.Ownership, lesson: lesson}, func() error {
		_, err := r.Authenticate(c.Request().Context(), bearer(c))
		return err
	})
}
