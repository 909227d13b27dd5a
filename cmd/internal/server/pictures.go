package server

import (
	"errors"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/picture"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/refusal"
)

func (s *Server) addPicture(c echo.Context, lesson *demos.Lesson) error {
	if c.Request().ContentLength > picture.MaxBytes {
		return refusal.New(refusal.TooLarge, "picture.tooLarge", "megabytes", picture.MaxBytes>>20)
	}
	allowSlowUpload(c)
	added, err := picture.Read(c.Request().Body)
	if cause, isKnown := errors.AsType[*i18n.Message](err); isKnown {
		return &refusal.Error{Code: refusal.Malformed, Message: cause.English, Key: cause.Key, Values: cause.Values}
	} else if err != nil {
		return errBrokenBody
	}
	if err := s.ownLessons(c).AddPicture(c.Request().Context(), lesson, added); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"name": added.Name, "width": added.Width, "height": added.Height})
}

// servePicture needs no token, since a picture's name cannot be guessed, and reaches a screen only once it is shown.
func (s *Server) servePicture(c echo.Context) error {
	var width int
	if echo.QueryParamsBinder(c).Int("width", &width).BindError() != nil || width < 0 {
		return refusal.New(refusal.Malformed, "server.badWidth")
	}
	data, err := s.Rooms.Library.ScaledPicture(c.Request().Context(), c.Param("name"), width)
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderCacheControl, "public, max-age=31536000, immutable")
	c.Response().Header().Set(echo.HeaderContentLength, strconv.Itoa(len(data)))
	return c.Blob(http.StatusOK, http.DetectContentType(data), data)
}
