package server

import (
	"errors"
	"io"
	"mime"
	"net"
	"net/http"
	"regexp"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

func (s *Server) download(c echo.Context, listing registry.Listing) error {
	var after uint64
	if echo.QueryParamsBinder(c).Uint64("after", &after).BindError() != nil {
		return refusal.New(refusal.Malformed, "server.badAfter")
	}
	return s.streamRecording(c, listing, "application/x-ndjson", ".jsonl", func(from registry.Download, w io.Writer) error {
		if c.QueryParams().Has("after") {
			return from.WriteRecording(c.Request().Context(), w, after)
		}
		return from.WriteFile(c.Request().Context(), w)
	})
}

func (s *Server) exportPage(c echo.Context, listing registry.Listing) error {
	return s.streamRecording(c, listing, echo.MIMETextHTMLCharsetUTF8, ".html", func(from registry.Download, w io.Writer) error {
		return s.Site.WriteOffline(w, func(w io.Writer) error { return from.WriteFile(c.Request().Context(), w) })
	})
}

func (s *Server) exportVotes(c echo.Context, listing registry.Listing) error {
	return s.streamRecording(c, listing, "text/csv; charset=utf-8", "-votes.csv", func(_ registry.Download, w io.Writer) error {
		outline, err := s.Rooms.Outline(c.Request().Context(), listing)
		if err != nil {
			return err
		}
		return outline.WriteVotes(w)
	})
}

// streamRecording sends a file that is made from a recording, at that recording's expense.
func (s *Server) streamRecording(c echo.Context, listing registry.Listing, contentType, suffix string, write func(registry.Download, io.Writer) error) error {
	from := s.Rooms.Download(listing)
	defer from.Close()
	c.Response().Header().Set(echo.HeaderVary, echo.HeaderAcceptEncoding)
	return s.stream(c, contentType, listing.Title, suffix, func(out io.Writer) error {
		if !acceptsGzip(c) {
			return write(from, out)
		}
		c.Response().Header().Set(echo.HeaderContentEncoding, "gzip")
		return s.compressor.gzip(c.Request().Context(), out, from.Share, func(w io.Writer) error { return write(from, w) })
	})
}

var notForFileNames = regexp.MustCompile(`[^\pL\pN]+`)

func (s *Server) stream(c echo.Context, contentType, title, suffix string, write func(io.Writer) error) error {
	name := strings.Trim("chalknet-"+notForFileNames.ReplaceAllString(title, "-"), "-") + suffix
	c.Response().Header().Set(echo.HeaderContentType, contentType)
	c.Response().Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	if err := write(withStallTimeout(c)); err != nil {
		if _, hungUp := errors.AsType[*net.OpError](err); !hungUp && c.Request().Context().Err() == nil {
			s.Log.Error("a download failed", "error", err)
		}
		// A broken connection, so that half a recording is not taken for the whole.
		panic(http.ErrAbortHandler)
	}
	return nil
}
