package server

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
)

// signInLink works once. Like a key it is shown once, since only its hash is stored.
type signInLink struct {
	URL     string    `json:"url"`
	QR      []string  `json:"qr"`
	Expires time.Time `json:"expires"`
}

func (s *Server) routeTeachers(api *echo.Group) {
	api.POST("/teachers", s.inviteTeacher, s.needHostKey)
}

func (s *Server) signInLink(secret string, expires time.Time) signInLink {
	url := s.network.status().Address + "/#invitation=" + secret
	return signInLink{url, qrRows(url), expires}
}

func (s *Server) inviteTeacher(c echo.Context) error {
	var body struct {
		Name string `json:"name"`
	}
	if err := readJSON(c, smallBody, &body); err != nil {
		return err
	}
	t, key, link, err := s.Rooms.Accounts.Invite(c.Request().Context(), body.Name)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusCreated, struct {
		ID  string `json:"id"`
		Key string `json:"key"`
		signInLink
	}{t.ID, key, s.signInLink(link, t.InvitedUntil())})
}
