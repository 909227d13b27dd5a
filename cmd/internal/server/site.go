package server

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/frontend"
	"github.com/chalknet/chalknet/room/registry"
)

func (s *Server) routeSite() {
	for path, file := range s.Site.Files {
		s.echo.Match([]string{http.MethodGet, http.MethodHead}, path, func(c echo.Context) error { return serveFile(c, file) })
	}
	s.echo.RouteNotFound("/*", joinByPath)
}

// joinByPath takes a student who has typed the room's code after the address to that room.
// It never looks the code up, so it tells a guesser nothing.
func joinByPath(c echo.Context) error {
	typed := strings.Trim(c.Request().URL.Path, "/")
	if !wantsPage(c) || !registry.IsCode(typed) {
		return echo.ErrNotFound
	}
	return c.Redirect(http.StatusFound, pathToHome(c)+"join#"+registry.TidyCode(typed))
}

// wantsPage tells a browser that is following a link from a script, or a page's own request.
func wantsPage(c echo.Context) bool {
	return c.Request().Method == http.MethodGet && strings.Contains(c.Request().Header.Get(echo.HeaderAccept), echo.MIMETextHTML)
}

// pathToHome is relative, so that it works under any sub-path.
func pathToHome(c echo.Context) string {
	return "./" + strings.Repeat("../", max(strings.Count(c.Request().URL.EscapedPath(), "/")-1, 0))
}

func serveFile(c echo.Context, file frontend.File) error {
	header := c.Response().Header()
	header.Set(echo.HeaderXContentTypeOptions, "nosniff")
	header.Set(echo.HeaderVary, echo.HeaderAcceptEncoding)
	if file.Policy == "" {
		// A script's name holds a hash of its content.
		header.Set(echo.HeaderCacheControl, "public, max-age=31536000, immutable")
	} else {
		header.Set(echo.HeaderCacheControl, "no-cache")
		header.Set(echo.HeaderContentSecurityPolicy, file.Policy)
		header.Set(echo.HeaderReferrerPolicy, "same-origin")
	}
	if acceptsGzip(c) {
		header.Set(echo.HeaderContentEncoding, "gzip")
		return c.Blob(http.StatusOK, file.Type, file.Gzipped)
	}
	return c.Blob(http.StatusOK, file.Type, file.Body)
}
