package server

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/frontend"
)

func (s *Server) routeSite() {
	for path, file := range s.Site.Files {
		s.echo.Match([]string{http.MethodGet, http.MethodHead}, path, func(c echo.Context) error { return s.serveFile(c, file) })
	}
}

func (s *Server) serveFile(c echo.Context, file frontend.File) error {
	header := c.Response().Header()
	header.Set(echo.HeaderXContentTypeOptions, "nosniff")
	header.Set(echo.HeaderVary, echo.HeaderAcceptEncoding)
	if file.Policy == "" {
		// A script's name holds a hash of its content.
		header.Set(echo.HeaderCacheControl, "public, max-age=31536000, immutable")
	} else {
		header.Set(echo.HeaderCacheControl, "no-cache")
		header.Set(echo.HeaderContentSecurityPolicy, file.Policy+"; connect-src 'self' "+s.ownSockets(c))
		header.Set(echo.HeaderReferrerPolicy, "same-origin")
	}
	if strings.Contains(c.Request().Header.Get(echo.HeaderAcceptEncoding), "gzip") {
		header.Set(echo.HeaderContentEncoding, "gzip")
		return c.Blob(http.StatusOK, file.Type, file.Gzipped)
	}
	return c.Blob(http.StatusOK, file.Type, file.Body)
}

var plainHost = regexp.MustCompile(`^[\w.-]+(:\d+)?$`)

// ownSockets spells out what Safari before 15.4 does not count as 'self'.
func (s *Server) ownSockets(c echo.Context) string {
	hosts := []string{c.Request().Host}
	if public, err := url.Parse(s.PublicURL); err == nil {
		hosts = append(hosts, public.Host)
	}
	var sources []string
	for _, host := range hosts {
		if plainHost.MatchString(host) {
			sources = append(sources, "ws://"+host, "wss://"+host)
		}
	}
	return strings.Join(sources, " ")
}
