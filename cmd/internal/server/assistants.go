package server

import (
	"net/http"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

func (s *Server) routeAssistants(api *echo.Group) {
	api.GET("/rooms/:code/assistants", s.forOwners(listAssistants))
	api.POST("/rooms/:code/assistants", s.forOwners(s.addAssistant))
	api.DELETE("/rooms/:code/assistants/:id", s.forOwners(revokeAssistant))
	api.DELETE("/rooms/:code/consoles", s.forOwners(endOtherConsoles))
}

func listAssistants(c echo.Context, r registry.Room, _ protocol.Member) error {
	status, _ := r.Status()
	return c.JSON(http.StatusOK, echo.Map{"assistants": append([]protocol.AssistantRow{}, status.Assistants...)})
}

// addAssistant makes a console link for another device, so it starts with the shared address.
func (s *Server) addAssistant(c echo.Context, r registry.Room, member protocol.Member) error {
	var request struct {
		Name string `json:"name"`
	}
	if err := readJSON(c, smallBody, &request); err != nil {
		return err
	}
	name := strings.Join(strings.Fields(request.Name), " ")
	if utf8.RuneCountInString(name) > protocol.MaxAssistantName {
		return refusal.New(refusal.OutOfRange, "server.longAssistantName", "most", protocol.MaxAssistantName)
	}
	pass, err := r.AddAssistant(c.Request().Context(), room.NewAssistant{By: member, Name: name})
	if err != nil {
		return err
	}
	link := consoleURL(s.network.status().Address, r.JoinCodes().Code, pass.Token)
	return c.JSON(http.StatusOK, echo.Map{"id": pass.Assistant, "teacherToken": pass.Token, "teacherUrl": link, "qr": qrRows(link)})
}

func revokeAssistant(c echo.Context, r registry.Room, member protocol.Member) error {
	id, err := strconv.Atoi(c.Param("id"))
	if err != nil || id < 1 {
		return room.ErrNoAssistant
	}
	if err := r.Revoke(c.Request().Context(), room.Revocation{By: member, Assistant: id}); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"revoked": id})
}

func endOtherConsoles(c echo.Context, r registry.Room, member protocol.Member) error {
	return answerOK(c, r.Revoke(c.Request().Context(), room.Revocation{By: member}))
}
