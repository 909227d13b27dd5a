package server

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/account"
)

// identity is who holds a key.
type identity struct {
	ID     string         `json:"id,omitempty"`
	Name   string         `json:"name"`
	IsHost bool           `json:"host"`
	Course string         `json:"course,omitempty"`
	Source account.Source `json:"source,omitempty"`
}

func (s *Server) routeSignIns(api *echo.Group) {
	api.POST("/sign-ins", s.signIn)
	api.GET("/me", s.describeCaller, s.needKey)
}

func (s *Server) signIn(c echo.Context) error {
	var body struct {
		Attempt string `json:"attempt"`
	}
	if err := readJSON(c, smallBody, &body); err != nil {
		return err
	}
	token, err := s.Rooms.Accounts.Redeem(c.Request().Context(), bearer(c), body.Attempt)
	if err != nil {
		return err
	}
	caller, err := s.Rooms.Accounts.Authenticate(c.Request().Context(), token)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusCreated, echo.Map{"token": token, "course": caller.Course})
}

func (s *Server) describeCaller(c echo.Context) error {
	caller := callerOf(c)
	if caller.IsHost() {
		return c.JSON(http.StatusOK, identity{IsHost: true})
	}
	t, err := s.Rooms.Accounts.Get(c.Request().Context(), caller.Owner)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, identity{ID: t.ID, Name: caller.Name, Course: caller.Course, Source: t.Source})
}
