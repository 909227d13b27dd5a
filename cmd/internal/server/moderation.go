package server

import (
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

func (s *Server) aliasOfAuthor(c echo.Context, r registry.Room, _ protocol.Member) error {
	number, err := strconv.Atoi(c.Param("number"))
	if err != nil || number < 1 {
		return refusal.New(refusal.NotFound, "server.notAStudent")
	}
	return c.JSON(http.StatusOK, echo.Map{"alias": people.Alias(r.ID(), protocol.Member{Number: number, Role: protocol.Student})})
}

func (s *Server) changeCode(c echo.Context, r registry.Room, _ protocol.Member) error {
	if err := registry.ChangeCode(c.Request().Context(), r); err != nil {
		return err
	}
	codes := r.JoinCodes()
	return c.JSON(http.StatusOK, echo.Map{"code": codes.Code, "joinUrl": JoinURL(s.network.status().Address, codes.Code, codes.JoinKey)})
}
