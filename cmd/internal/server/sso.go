package server

import (
	"context"
	"crypto/rand"
	"net/http"
	"regexp"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/signon"
)

const (
	signOnLoginPath    = "/sso/login"
	signOnCallbackPath = "/sso/callback"
)

var (
	errNoSignOn   = refusal.New(refusal.NotFound, "signOn.off")
	browserSecret = regexp.MustCompile(`^[A-Z2-7]{26,64}$`)
)

func (s *Server) routeSignOn(api *echo.Group) {
	api.GET("/sign-on", s.describeSignOn)
	s.echo.GET(signOnLoginPath, s.beginSignOn, s.asSignOnPage)
	s.echo.GET(signOnCallbackPath, s.finishSignOn, s.asSignOnPage)
	if s.SignOn != nil {
		s.spawn(func() { s.signOutDropped(s.closing) })
	}
}

// describeSignOn gives the public address, since an attempt's cookie must be set on the host that it will end on.
func (s *Server) describeSignOn(c echo.Context) error {
	if s.SignOn == nil {
		return c.JSON(http.StatusOK, echo.Map{})
	}
	return c.JSON(http.StatusOK, echo.Map{"url": s.ownAddress(c) + signOnLoginPath})
}

// asSignOnPage shows a browser each refusal with a way to try again.
func (s *Server) asSignOnPage(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set(echo.HeaderCacheControl, "no-store")
		header.Set(echo.HeaderReferrerPolicy, "no-referrer")
		if s.SignOn == nil {
			return errNoSignOn
		}
		err := next(c)
		if err == nil || !wantsPage(c) {
			return err
		}
		// Unless it is told to ask who is there, the provider would send back whoever was refused, or has signed out.
		refused, again := s.refuse(err), s.ownAddress(c)+signOnLoginPath+"?switch"
		page, policy, err := s.Site.SignOnProblem(refused.Message, pathToHome(c), again, refused.Code == refusal.Forbidden)
		if err != nil {
			return err
		}
		header.Set(echo.HeaderContentSecurityPolicy, policy)
		return c.HTMLBlob(statusOf(refused.Code), page)
	}
}

// browserCookie ties an attempt to the browser that began it, and lets nobody in by itself.
// Its value is empty if the request has none. All of a browser's tabs share it, so each can finish.
func (s *Server) browserCookie(c echo.Context) *http.Cookie {
	cookie := &http.Cookie{
		Name: "chalknet-sign-on", Path: "/", MaxAge: int(signon.AttemptLife.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(s.ownAddress(c), "https:"),
	}
	if cookie.Secure {
		cookie.Name = "__Host-" + cookie.Name // which no other site of the university's domain can plant
	}
	if held, err := c.Cookie(cookie.Name); err == nil && browserSecret.MatchString(held.Value) {
		cookie.Value = held.Value
	}
	return cookie
}

func (s *Server) beginSignOn(c echo.Context) error {
	cookie := s.browserCookie(c)
	if cookie.Value == "" {
		cookie.Value = rand.Text()
	}
	attempt := signon.Attempt{Browser: cookie.Value, RedirectURL: s.ownAddress(c) + signOnCallbackPath, IsSwitch: c.QueryParams().Has("switch")}
	page, err := s.SignOn.Begin(c.Request().Context(), attempt)
	if err != nil {
		return err
	}
	c.SetCookie(cookie)
	return c.Redirect(http.StatusFound, page)
}

func (s *Server) finishSignOn(c echo.Context) error {
	ctx := c.Request().Context()
	teacherID, err := s.SignOn.Finish(ctx, s.browserCookie(c).Value, c.QueryParams())
	if err != nil {
		return err
	}
	ticket, err := s.Rooms.Accounts.Ticket(ctx, teacherID, "", signon.SignInLife)
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusFound, s.ownAddress(c)+"/#ticket="+ticket)
}

// signOutDropped applies a change of --oidc-teachers to those who are signed in. It ends their consoles too, since one can start new classes.
func (s *Server) signOutDropped(ctx context.Context) {
	signOut := func(ctx context.Context, teacherID string) error {
		return s.Rooms.SignOutEverywhere(ctx, teacherID, "")
	}
	if err := s.SignOn.SignOutDropped(ctx, signOut); err != nil && ctx.Err() == nil {
		s.Log.Error("teachers who are no longer named may still be signed in; remove them on the host's page", "error", err)
	}
}
