package server

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

// hostName stands for the host where a hand-over takes a teacher's id.
const hostName = "host"

// teacherRow is what the host is told of a teacher, which is never what their work holds.
type teacherRow struct {
	ID           string         `json:"id"`
	Name         string         `json:"name"`
	Source       account.Source `json:"source"`
	Created      time.Time      `json:"created"`
	LastSeen     time.Time      `json:"lastSeen,omitzero"`
	InvitedUntil time.Time      `json:"invitedUntil,omitzero"`
	Removed      time.Time      `json:"removed,omitzero"`
	SignIns      int            `json:"signIns"`
	Work         registry.Work  `json:"work"`
}

type teacherName struct {
	Name string `json:"name"`
}

func (s *Server) routeTeachers(api *echo.Group) {
	api.GET("/teachers", s.listTeachers, s.needHostKey)
	api.POST("/teachers", s.inviteTeacher, s.needHostKey)
	api.PATCH("/teachers/:id", s.renameTeacher, s.needHostKey)
	api.DELETE("/teachers/:id", s.removeTeacher, s.needHostKey)
	api.POST("/teachers/:id/restore", s.restoreTeacher, s.needHostKey)
	api.POST("/teachers/:id/invitation", s.inviteAgain, s.needHostKey)
	api.POST("/teachers/:id/key", func(c echo.Context) error { return s.replaceKey(c, c.Param("id")) }, s.needHostKey)
	api.DELETE("/teachers/:id/sign-ins", s.signTeacherOut, s.needHostKey)
	api.POST("/teachers/:id/hand-over", s.handOver, s.needHostKey)
}

func (s *Server) listTeachers(c echo.Context) error {
	teachers, err := s.Rooms.Accounts.All(c.Request().Context())
	if err != nil {
		return err
	}
	ids, rows := make([]string, len(teachers)), make([]teacherRow, len(teachers))
	for k, t := range teachers {
		ids[k] = t.ID
	}
	work, err := s.Rooms.WorkOf(c.Request().Context(), ids)
	if err != nil {
		return err
	}
	for k, t := range teachers {
		rows[k] = teacherRow{t.ID, t.Name, t.Source, t.Created, t.LastSeen, t.InvitedUntil(), t.Removed, t.CountSignIns(), work[t.ID]}
	}
	return c.JSON(http.StatusOK, echo.Map{"teachers": rows, "hostWork": work[account.Host]})
}

func (s *Server) inviteTeacher(c echo.Context) error {
	var body teacherName
	if err := readJSON(c, smallBody, &body); err != nil {
		return err
	}
	t, key, link, err := s.Rooms.Accounts.Invite(c.Request().Context(), body.Name)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, struct {
		ID  string `json:"id"`
		Key string `json:"key"`
		signInLink
	}{t.ID, key, s.signInLink(link, account.InvitationLife)})
}

func (s *Server) inviteAgain(c echo.Context) error {
	link, err := s.Rooms.Accounts.NewInvitation(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, s.signInLink(link, account.InvitationLife))
}

func (s *Server) replaceKey(c echo.Context, teacherID string) error {
	key, err := s.Rooms.Accounts.NewKey(c.Request().Context(), teacherID)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"key": key})
}

func (s *Server) renameTeacher(c echo.Context) error {
	var body teacherName
	if err := readJSON(c, smallBody, &body); err != nil {
		return err
	}
	return answerOK(c, s.Rooms.Accounts.Rename(c.Request().Context(), c.Param("id"), body.Name))
}

func (s *Server) removeTeacher(c echo.Context) error {
	return answerOK(c, s.Rooms.RemoveTeacher(c.Request().Context(), c.Param("id")))
}

func (s *Server) restoreTeacher(c echo.Context) error {
	return answerOK(c, s.Rooms.RestoreTeacher(c.Request().Context(), c.Param("id")))
}

func (s *Server) signTeacherOut(c echo.Context) error {
	return answerOK(c, s.Rooms.SignOutEverywhere(c.Request().Context(), c.Param("id"), ""))
}

func (s *Server) handOver(c echo.Context) error {
	var body struct {
		To string `json:"to"`
	}
	if err := readJSON(c, smallBody, &body); err != nil {
		return err
	}
	if body.To == "" || c.Param("id") == "" { // an empty id would mean the host
		return refusal.New(refusal.Malformed, "handOver.toWhom")
	}
	moved, err := s.Rooms.HandOver(c.Request().Context(), ownerNamed(c.Param("id")), ownerNamed(body.To))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, moved)
}

func ownerNamed(name string) string {
	if name == hostName {
		return account.Host
	}
	return name
}

// answerOK ends a request that has nothing to tell but whether it worked.
func answerOK(c echo.Context, err error) error {
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"ok": true})
}
