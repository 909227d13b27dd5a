package server

import (
	"net/http"
	"strconv"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

var errNeedsBase = refusal.New(refusal.Malformed, "server.needsBase")

func (s *Server) draftOfLesson(c echo.Context) error {
	draft, err := s.ownLessons(c).Draft(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, draft)
}

func (s *Server) editLesson(c echo.Context) error {
	ctx, base := c.Request().Context(), c.QueryParam("base")
	if base == "" {
		return errNeedsBase
	}
	file, err := readText(c)
	if err != nil {
		return err
	}
	lesson, err := s.ownLessons(c).Edit(ctx, c.Param("id"), base, file)
	if err != nil {
		return err
	}
	problems, err := s.ownLessons(c).Problems(ctx, lesson)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"revision": lesson.ID, "problems": problems})
}

func (s *Server) duplicateLesson(c echo.Context) error {
	var request struct {
		Title string `json:"title"`
	}
	if err := readJSON(c, 2*smallBody, &request); err != nil {
		return err
	}
	title, err := protocol.OptionalTitle(request.Title)
	if err != nil {
		return err
	}
	id, err := s.ownLessons(c).Duplicate(c.Request().Context(), c.Param("id"), title)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"id": id})
}

func sceneNumber(c echo.Context) (int, error) {
	number, err := strconv.Atoi(c.Param("number"))
	if err != nil {
		return 0, refusal.New(refusal.Malformed, "server.badSceneNumber")
	}
	return number, nil
}

func (s *Server) previewScene(c echo.Context, lesson *demos.Lesson) error {
	number, err := sceneNumber(c)
	if err != nil {
		return err
	}
	var presses int
	if echo.QueryParamsBinder(c).Int("presses", &presses).BindError() != nil || presses < 0 {
		return refusal.New(refusal.Malformed, "server.badPresses")
	}
	preview, err := s.Rooms.Library.Preview(c.Request().Context(), lesson, number, presses)
	if err != nil {
		return err
	}
	return c.JSONBlob(http.StatusOK, preview)
}

func (s *Server) previewSceneOfRoom(c echo.Context, r registry.Room, _ protocol.Member) error {
	lesson, err := r.Lesson(c.Request().Context())
	if err != nil {
		return err
	}
	return s.previewScene(c, lesson)
}

func (s *Server) previewCover(c echo.Context, lesson *demos.Lesson) error {
	preview, err := s.ownLessons(c).Cover(c.Request().Context(), lesson)
	if err != nil {
		return err
	}
	return c.JSONBlob(http.StatusOK, preview)
}

// openSceneLab counts a lesson's labs together, as it does a recording's.
func (s *Server) openSceneLab(c echo.Context, lesson *demos.Lesson) error {
	number, err := sceneNumber(c)
	if err != nil {
		return err
	}
	source := uuid.NewSHA1(uuid.Nil, []byte(library.LessonUser(lesson.ListID)))
	code, token, err := s.Rooms.Fork(c.Request().Context(), source, func() (classroom.Fork, error) { return library.Fork(lesson, number) })
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"code": code, "token": token})
}
