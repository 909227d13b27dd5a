package server

import (
	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/score"
)

func (s *Server) routeScores(*echo.Group) {
	s.scores = score.NewQueue(s.Rooms, s.LTI, s.Log)
}
