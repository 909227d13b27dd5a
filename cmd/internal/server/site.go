package server

import (
	"errors"
	"io/fs"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/frontend"
	"github.com/chalknet/chalknet/room/codes"
	"github.com/chalknet/chalknet/room/registry"
)

func (s *Server) routeSite() {
	for _, path := range append(s.Site.PagePaths(), "/assets/:name") {
		s.echo.Match([]string{http.MethodGet, http.MethodHead}, path, s.siteFile)
	}
	s.echo.RouteNotFound("/*", joinByPath)
}

func (s *Server) siteFile(c echo.Context) error {
	file, err := s.Site.File(c.Request().URL.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return echo.ErrNotFound
	case err != nil:
		return err
	}
	return serveFile(c, file)
}

// joinByPath takes a student who has typed the room's code after the address to that room.
// It never looks the code up, so it tells a guesser nothing.
func joinByPath(c echo.Context) error {
	typed := strings.Trim(c.Request().URL.Path, "/")
	if !wantsPage(c) || !registry.IsCode(typed) {
		return echo.ErrNotFound
	}
	return c.Redirect(http.StatusFound, pathToHome(c)+"join#"+codes.Tidy(typed))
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
