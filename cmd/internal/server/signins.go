package server

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/refusal"
)

// identity is who holds a key.
type identity struct {
	ID     string         `json:"id,omitempty"`
	Name   string         `json:"name"`
	IsHost bool           `json:"host"`
	Course string         `json:"course,omitempty"`
	Source account.Source `json:"source,omitempty"`
}

// signInLink works once. Like a key it is shown once, since only its hash is stored.
type signInLink struct {
	URL     string    `json:"url"`
	QR      []string  `json:"qr"`
	Expires time.Time `json:"expires"`
}

// signInAttempt holds a secret of the browser's, by which it may ask again if the answer is lost.
type signInAttempt struct {
	Attempt string `json:"attempt"`
}

func (s *Server) routeSignIns(api *echo.Group) {
	api.POST("/sign-ins", s.signIn)
	api.GET("/me", s.describeCaller, s.needKey)
	api.POST("/sign-ins/preview", s.previewSignIn)
	api.DELETE("/sign-ins/current", forAccounts(s.signOut), s.needKey)
	api.DELETE("/sign-ins", forAccounts(s.signOutEverywhere), s.needKey)
	api.POST("/tickets", forAccounts(s.passOnSignIn), s.needKey)
	api.POST("/me/key", forAccounts(s.replaceKey), s.needKey)
}

// forAccounts refuses the host, who has a key and no account.
func forAccounts(handle func(c echo.Context, teacherID string) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		if callerOf(c).IsHost() {
			return refusal.New(refusal.Forbidden, "account.hostHasNone")
		}
		return handle(c, callerOf(c).Owner)
	}
}

func (s *Server) signInLink(secret string, life time.Duration) signInLink {
	url := s.network.status().Address + "/#invitation=" + secret
	return signInLink{url, qrRows(url), time.Now().UTC().Add(life).Truncate(time.Second)}
}

// previewSignIn lets a page ask before it uses a link up, which a mail scanner would otherwise do.
func (s *Server) previewSignIn(c echo.Context) error {
	var body signInAttempt
	if err := readJSON(c, smallBody, &body); err != nil {
		return err
	}
	t, err := s.Rooms.Accounts.Invitee(c.Request().Context(), bearer(c), body.Attempt)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"id": t.ID, "name": t.Name})
}

func (s *Server) signIn(c echo.Context) error {
	var body signInAttempt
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
	return c.JSON(http.StatusOK, echo.Map{"token": token, "course": caller.Course})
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

func (s *Server) signOut(c echo.Context, teacherID string) error {
	return answerOK(c, s.Rooms.Accounts.SignOut(c.Request().Context(), teacherID, bearer(c)))
}

func (s *Server) signOutEverywhere(c echo.Context, teacherID string) error {
	return answerOK(c, s.Rooms.SignOutEverywhere(c.Request().Context(), teacherID, bearer(c)))
}

// passOnSignIn gives a teacher a link for another device or window.
func (s *Server) passOnSignIn(c echo.Context, teacherID string) error {
	ticket, err := s.Rooms.Accounts.PassOn(c.Request().Context(), teacherID, bearer(c))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, struct {
		Ticket string `json:"ticket"`
		signInLink
	}{ticket, s.signInLink(ticket, account.PassedOnLife)})
}
