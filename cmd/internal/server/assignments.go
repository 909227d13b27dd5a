package server

import (
	"encoding/json"
	"net/http"
	"time"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/refusal"
)

type assignmentHandler func(c echo.Context, a assignment.Assignment) error

func (s *Server) routeAssignments(api *echo.Group) {
	api.GET("/assignments", s.listAssignments, s.needHostKey)
	api.POST("/assignments", s.createAssignment, s.needHostKey)
	api.PATCH("/assignments/:id", s.byAssignment(s.editAssignment), s.needHostKey)
	api.DELETE("/assignments/:id", s.byAssignment(s.deleteAssignment), s.needHostKey)
	api.GET("/assignments/:id", s.byAssignment(s.introduceAssignment))
	api.POST("/assignments/:id/join", s.byAssignment(s.enrol))
}

func (s *Server) byAssignment(handle assignmentHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		id, _ := uuid.Parse(c.Param("id")) // a bad one is simply not found
		a, err := s.Rooms.Assignments.Get(c.Request().Context(), id)
		if err != nil {
			return err
		}
		return handle(c, a)
	}
}

// assignmentItem is one row of the teacher's assignments.
type assignmentItem struct {
	assignment.Assignment
	URL    string `json:"url"`
	Closed bool   `json:"closed,omitempty"`
}

func (s *Server) describeAssignment(a assignment.Assignment) assignmentItem {
	page := "/homework#"
	if a.IsPractice {
		page = "/practice#"
	}
	return assignmentItem{a, s.network.status().Address + page + a.ID.String(), a.Terms(time.Now()).Closed}
}

// assignmentEdit is what a request may say of an assignment. A closing date of null or "" takes it away.
type assignmentEdit struct {
	Title  *string         `json:"title"`
	Closes json.RawMessage `json:"closes"`
}

func (e assignmentEdit) change() (assignment.Change, error) {
	change := assignment.Change{Title: e.Title}
	if e.Closes != nil {
		change.Closes = &time.Time{}
		if string(e.Closes) != `""` && change.Closes.UnmarshalJSON(e.Closes) != nil {
			return change, refusal.New(refusal.Malformed, "assignment.badDate")
		}
	}
	return change, nil
}

func (s *Server) createAssignment(c echo.Context) error {
	var request struct {
		assignmentEdit
		Lesson     json.RawMessage `json:"lesson"`
		IsPractice bool            `json:"practice"`
	}
	if err := readJSON(c, demos.MaxSceneBytes, &request); err != nil {
		return err
	}
	change, err := request.change()
	if err != nil {
		return err
	}
	lesson, err := s.resolveLesson(c, request.Lesson)
	if err != nil {
		return err
	}
	if request.IsPractice != (lesson == nil) {
		return refusal.New(refusal.Malformed, "assignment.lessonOrPractice")
	}
	a, err := s.Rooms.Assignments.Create(c.Request().Context(), lesson, change)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, s.describeAssignment(a))
}

func (s *Server) listAssignments(c echo.Context) error {
	all, err := s.Rooms.Assignments.All(c.Request().Context())
	if err != nil {
		return err
	}
	items := make([]assignmentItem, len(all))
	for k, a := range all {
		items[k] = s.describeAssignment(a)
	}
	return c.JSON(http.StatusOK, echo.Map{"assignments": items})
}

func (s *Server) editAssignment(c echo.Context, a assignment.Assignment) error {
	var request assignmentEdit
	if err := readJSON(c, 2*smallBody, &request); err != nil {
		return err
	}
	change, err := request.change()
	if err == nil {
		a, err = s.Rooms.Assignments.Edit(c.Request().Context(), a.ID, change)
	}
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, s.describeAssignment(a))
}

func (s *Server) deleteAssignment(c echo.Context, a assignment.Assignment) error {
	if err := s.Rooms.DeleteAssignment(c.Request().Context(), a); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"deleted": a.ID})
}

// introduceAssignment tells a student what they are about to start, and takes no seat.
func (s *Server) introduceAssignment(c echo.Context, a assignment.Assignment) error {
	return c.JSON(http.StatusOK, a.Terms(time.Now()))
}

func (s *Server) enrol(c echo.Context, a assignment.Assignment) error {
	var request struct {
		Device string `json:"device"`
	}
	if err := readJSON(c, smallBody, &request); err != nil {
		return err
	}
	if err := checkDeviceSecret(request.Device); err != nil {
		return err
	}
	own, err := s.Rooms.Enrol(c.Request().Context(), a, request.Device)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, own)
}
