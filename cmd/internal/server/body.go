package server

import (
	"bytes"
	"errors"
	"io"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/refusal"
)

const smallBody = 1 << 10

var errBrokenBody = refusal.New(refusal.Malformed, "server.brokenBody")

// readAtMost reads a request's body or a socket's message.
func readAtMost(r io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(data)) > limit {
		return nil, refusal.New(refusal.TooLarge, "server.messageTooLarge", "kilobytes", limit>>10)
	}
	return data, err
}

func readBody(c echo.Context, limit int64) ([]byte, error) {
	data, err := readAtMost(c.Request().Body, limit)
	if _, tooLarge := errors.AsType[*refusal.Error](err); err != nil && !tooLarge {
		return nil, errBrokenBody
	}
	return data, err
}

// readJSON fills target from the request's body, which may be empty.
func readJSON(c echo.Context, limit int64, target any) error {
	data, err := readBody(c, limit)
	if err != nil {
		return err
	}
	return decodeBody(data, target)
}

func decodeBody(data []byte, target any) error {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil
	}
	if err := strictjson.Decode(data, target); err != nil {
		return refusal.New(refusal.Malformed, "server.unreadableRequest", "cause", err)
	}
	return nil
}
