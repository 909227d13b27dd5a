package server

import (
	"context"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/frontend"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

func statusOf(code refusal.Code) int {
	switch code {
	case refusal.Malformed, refusal.OutOfRange, refusal.BadScene, refusal.BadTable, refusal.BadLesson, refusal.BadRecording, refusal.BadCourse:
		return http.StatusBadRequest
	case refusal.Unauthorized:
		return http.StatusUnauthorized
	case refusal.Forbidden, refusal.Locked, refusal.Removed, refusal.LearnersOnly, refusal.WrongMode:
		return http.StatusForbidden
	case refusal.NotFound:
		return http.StatusNotFound
	case refusal.Stale:
		return http.StatusConflict
	case refusal.Ended, refusal.Expired:
		return http.StatusGone
	case refusal.TooLarge:
		return http.StatusRequestEntityTooLarge
	case refusal.TooFast:
		return http.StatusTooManyRequests
	case refusal.NotSaved, refusal.Unavailable, refusal.Unconfirmed:
		return http.StatusServiceUnavailable
	default:
		return http.StatusConflict
	}
}

// refuse returns what may be said of an error, and logs what may not.
func (s *Server) refuse(err error) *refusal.Error {
	if _, expected := errors.AsType[*refusal.Error](err); !expected && !errors.Is(err, context.Canceled) {
		s.Log.Error("request failed", "error", err)
	}
	return refusal.From(err)
}

func (s *Server) writeError(err error, c echo.Context) {
	if c.Response().Committed {
		return
	}
	if routing, ok := errors.AsType[*echo.HTTPError](err); !ok {
		refused := s.refuse(err)
		s.writeRefusal(c, statusOf(refused.Code), refused)
	} else if wantsPage(c) {
		s.writeRefusal(c, routing.Code, refusal.New(refusal.NotFound, "server.noPage"))
	} else {
		s.writeRefusal(c, routing.Code, refusal.New(refusal.NotFound, "server.noRoute", "method", i18n.Clip(c.Request().Method)))
	}
}

func (s *Server) writeRefusal(c echo.Context, status int, refused *refusal.Error) {
	if wantsLaunchPage(c) && s.writeLaunchStep(c, status, frontend.LaunchStep{Kind: "refused", Message: refused.Message}) == nil {
		return
	}
	if wantsPage(c) {
		if page, policy, err := s.Site.Problem(refused.Message, pathToHome(c)); err == nil {
			c.Response().Header().Set(echo.HeaderContentSecurityPolicy, policy)
			c.Response().Header().Set(echo.HeaderReferrerPolicy, "no-referrer") // the address may hold a key
			_ = c.HTMLBlob(status, page)
			return
		}
	}
	_ = c.JSON(status, protocol.Answer{Error: refused})
}

func (s *Server) logPanic(c echo.Context, err error, stack []byte) error {
	s.Log.Error("request panicked", "route", c.Path(), "error", err, "stack", string(stack))
	return refusal.From(err)
}
