package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

// errRoomGone is for someone who holds a token, and so has not typed the code.
var errRoomGone = refusal.New(refusal.NotFound, "server.roomGone")

// roomHandler serves a request whose token has been checked.
type roomHandler func(c echo.Context, r registry.Room, member protocol.Member) error

func bearer(c echo.Context) string {
	scheme, token, _ := strings.Cut(c.Request().Header.Get(echo.HeaderAuthorization), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

func sameSecret(given, secret string) bool {
	a, b := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(secret))
	return subtle.ConstantTimeCompare(a[:], b[:]) == 1
}

// authenticate finds the request's room, and the holder of a token in it.
func (s *Server) authenticate(c echo.Context, token string) (registry.Room, protocol.Member, error) {
	r, err := s.findRoom(c)
	var member protocol.Member
	if err == nil {
		member, err = r.Authenticate(c.Request().Context(), token)
	}
	switch {
	case err == nil || errors.Is(err, registry.ErrDeleted) || slices.Contains([]refusal.Code{refusal.Unavailable, refusal.Removed, refusal.LearnersOnly}, refusal.From(err).Code):
	case s.codeThrottle.exhausted(c.RealIP()):
		err = errTooManyWrongCodes // which of the two errors it was would tell a guesser whether the code is in use
	case token != "" && errors.Is(err, registry.ErrNoSuchCode):
		err = errRoomGone
	}
	return r, member, err
}

func (s *Server) findRoom(c echo.Context) (registry.Room, error) {
	code, _ := url.PathUnescape(c.Param("code"))
	r, err := s.Rooms.Find(code)
	if errors.Is(err, registry.ErrNoSuchCode) {
		s.codeThrottle.miss(c.RealIP())
	}
	return r, err
}

// forMembers counts a request against the token that sends it.
func (s *Server) forMembers(handle roomHandler) echo.HandlerFunc {
	return s.forScreens(s.open.asMember(handle))
}

// forScreens is for feeds and commands, which the room itself counts, as it does on a socket.
func (s *Server) forScreens(handle roomHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		r, member, err := s.authenticate(c, bearer(c))
		if err != nil {
			return err
		}
		return handle(c, r, member)
	}
}

// forTeachers admits assistants too, so it is only for what stays inside the room.
func (s *Server) forTeachers(handle roomHandler) echo.HandlerFunc {
	return s.forMembers(func(c echo.Context, r registry.Room, member protocol.Member) error {
		if member.Role != protocol.Teacher {
			return refusal.New(refusal.Forbidden, "server.teacherOnly")
		}
		return handle(c, r, member)
	})
}

// forOwners is for what reaches past the room, or would outlast an assistant's revocation.
func (s *Server) forOwners(handle roomHandler) echo.HandlerFunc {
	return s.forTeachers(func(c echo.Context, r registry.Room, member protocol.Member) error {
		if !member.IsOwner() {
			return refusal.New(refusal.Forbidden, "server.notForAssistants")
		}
		return handle(c, r, member)
	})
}

// guardAPI turns away other sites' pages. Scripts send no Origin, and are let in.
func (s *Server) guardAPI(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
		c.Response().Header().Set(echo.HeaderXContentTypeOptions, "nosniff")
		origin := strings.ToLower(c.Request().Header.Get(echo.HeaderOrigin))
		_, host, _ := strings.Cut(origin, "://")
		if origin != "" && !strings.EqualFold(host, c.Request().Host) && !strings.HasPrefix(strings.ToLower(s.PublicURL)+"/", origin+"/") {
			return refusal.New(refusal.Forbidden, "server.crossSite")
		}
		return next(c)
	}
}
