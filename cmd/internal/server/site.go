package server

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/frontend"
)

func (s *Server) routeSite() {
	for path, file := range s.Site.Files {
		s.echo.Match([]string{http.MethodGet, http.MethodHead}, path, func(c echo.Context) error { return serveFile(c, file) })
	}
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
	if strings.Contains(c.Request().Header.Get(echo.HeaderAcceptEncoding), "gzip") {
		header.Set(echo.HeaderContentEncoding, "gzip")
		return c.Blob(http.StatusOK, file.Type, file.Gzipped)
	}
	return c.Blob(http.StatusOK, file.Type, file.Body)
}
