package server

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/score"
)

// scoresHandler is given one of a course's assignments, or nil for the whole course.
type scoresHandler func(c echo.Context, found course.Course, only *assignment.Assignment) error

func (s *Server) routeScores(api *echo.Group) {
	s.scores = score.NewQueue(s.Rooms, s.LTI, s.Log)
	s.spawn(func() { s.scores.Run(s.closing) })
	api.GET("/assignments/:id/scores", s.ofAssignment(s.sendScores), s.needKey)
	api.POST("/assignments/:id/scores/retries", s.ofAssignment(s.retryScores), s.needKey)
	api.GET("/courses/:id/scores", s.ofCourse(s.sendScores), s.needKey)
	api.POST("/courses/:id/scores/retries", s.ofCourse(s.retryScores), s.needKey)
	api.PATCH("/courses/:id/scores", s.byOwnCourse(s.chooseScores), s.needKey)
}

func (s *Server) ofCourse(handle scoresHandler) echo.HandlerFunc {
	return s.byOwnCourse(func(c echo.Context, found course.Course) error { return handle(c, found, nil) })
}

// ofAssignment gives an assignment that is in no course the zero one, which has no LMS.
func (s *Server) ofAssignment(handle scoresHandler) echo.HandlerFunc {
	return s.byOwnAssignment(func(c echo.Context, a assignment.Assignment) error {
		found, err := s.ownCourse(c, a.Course)
		if errors.Is(err, course.ErrNotFound) {
			found = course.Course{}
		} else if err != nil {
			return err
		}
		return handle(c, found, &a)
	})
}

func (s *Server) sendScores(c echo.Context, found course.Course, only *assignment.Assignment) error {
	status, err := s.scores.Status(c.Request().Context(), found, only)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, status)
}

func (s *Server) retryScores(c echo.Context, found course.Course, only *assignment.Assignment) error {
	if err := s.scores.Retry(c.Request().Context(), found, only); err != nil {
		return err
	}
	return s.sendScores(c, found, only)
}

func (s *Server) chooseScores(c echo.Context, found course.Course) error {
	var choices score.Choices
	if err := readJSON(c, smallBody, &choices); err != nil {
		return err
	}
	if err := s.scores.Choose(c.Request().Context(), found, choices); err != nil {
		return err
	}
	return s.sendScores(c, found, nil)
}
