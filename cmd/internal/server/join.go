package server

import (
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/codes"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/refusal"
)

// Whoever guesses a device's secret has its seat.
const shortestDeviceSecret = 16

var errOldCode = refusal.New(refusal.NotFound, "server.oldCode")

func checkDeviceSecret(secret string) error {
	if secret != "" && len(secret) < shortestDeviceSecret {
		return refusal.New(refusal.Malformed, "server.shortDeviceSecret", "least", shortestDeviceSecret)
	}
	return nil
}

func (s *Server) join(c echo.Context) error {
	var request struct {
		Key       string `json:"key"`
		Device    string `json:"device"`
		Learner   string `json:"learner"`
		Simulated bool   `json:"simulated"`
	}
	if err := readJSON(c, smallBody, &request); err != nil {
		return err
	}
	if err := checkDeviceSecret(request.Device); err != nil {
		return err
	}
	throttled := s.codeThrottle.exhausted(c.RealIP())
	r, err := s.findRoom(c)
	switch {
	case err != nil && throttled:
		return errTooManyWrongCodes
	case err != nil && refusal.From(err).Code == refusal.Expired: // it only has the length of a private lab's code
		return refusal.New(refusal.NotFound, "server.notACode")
	case err != nil:
		return err
	}
	ctx := c.Request().Context()
	who, err := s.learnerInRoom(ctx, r, request.Learner)
	if err != nil {
		return err
	}
	joining := room.Joining{IsSimulated: request.Simulated}
	if who != nil {
		joining = room.Joining{Token: people.SeatToken(r.ID(), who.Secret), IsLearner: true}
	} else if request.Device != "" {
		joining.Token = people.SeatToken(r.ID(), request.Device)
	}
	typed, _ := url.PathUnescape(c.Param("code"))
	code := codes.Tidy(typed)
	if throttled && who == nil && !sameSecret(request.Key, r.JoinCodes().JoinKey) {
		joining.Refusal = errTooManyWrongCodes
	} else if code != r.JoinCodes().Code {
		joining.Refusal = errOldCode
	}
	pass, err := r.Join(ctx, joining)
	if err == nil && who != nil {
		err = s.Rooms.Learners.NoteRoom(ctx, *who, r.ID())
	}
	if err != nil {
		return err
	}
	// Never the room's new code, or one seat would let a script follow every change of it.
	seat := echo.Map{"token": pass.Token, "alias": pass.Alias, "code": code}
	if who != nil {
		seat["learner"] = true
	}
	return c.JSON(http.StatusOK, seat)
}
