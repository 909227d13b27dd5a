package server

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/lti"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/seal"
)

const (
	pickingPurpose = "deep linking"
	pickingLife    = 2 * time.Hour
	maxDeepLinks   = 50
	// largestPicking has room for the platform's own data, which comes back inside the sealed request.
	largestPicking = 128 << 10
)

// picking is a platform's request for links, which the picker's page carries sealed.
type picking struct {
	Course     string                  `json:"course"`
	Platform   string                  `json:"platform"`
	Deployment string                  `json:"deployment"`
	Settings   lti.DeepLinkingSettings `json:"settings"`
}

// choice names an assignment or a replay, or with neither the course.
type choice struct {
	Assignment string `json:"assignment"`
	Replay     string `json:"replay"`
	// IsScored asks for a column for taking part beside the course's link. Homework always asks for its own.
	IsScored bool `json:"scored"`
}

func (s *Server) pickerPage(ctx context.Context, launch lti.Launch) (string, error) {
	settings := *launch.DeepLinking
	if launch.Context.ID == "" { // the link that it made would be a course of its own, without the chosen content
		return "", refusal.New(refusal.Forbidden, "enter.noContext")
	}
	if !launch.IsInstructor() {
		return "", refusal.New(refusal.Forbidden, "picker.instructorsOnly")
	}
	if !settings.TakesLinks() {
		return "", refusal.New(refusal.Malformed, "picker.takesNoLinks")
	}
	found, err := s.instructorsCourse(ctx, launch)
	if err != nil {
		return "", err
	}
	request, err := s.Rooms.Seals.Seal(ctx, pickingPurpose, picking{found.ID, launch.Platform.ID, launch.DeploymentID, settings}, pickingLife)
	if err != nil {
		return "", err
	}
	ticket, err := s.instructorsTicket(ctx, launch)
	fragment := url.Values{"ticket": {ticket}, "request": {request}}
	fragment.Set("multiple", strconv.FormatBool(bool(settings.AcceptMultiple)))
	fragment.Set("columns", strconv.FormatBool(settings.TakesLineItems()))
	return "picker#" + fragment.Encode(), err
}

// answerPicking signs an instructor's choices. Their browser posts the answer, since it is the one signed in to the LMS.
func (s *Server) answerPicking(c echo.Context) error {
	var request struct {
		Request string   `json:"request"`
		Choices []choice `json:"choices"`
	}
	if err := readJSON(c, largestPicking, &request); err != nil {
		return err
	}
	ctx := c.Request().Context()
	var asked picking
	if err := s.Rooms.Seals.Open(ctx, pickingPurpose, request.Request, &asked); errors.Is(err, seal.ErrForged) || errors.Is(err, seal.ErrExpired) {
		return refusal.New(refusal.Expired, "picker.expired")
	} else if err != nil {
		return err
	}
	links, err := s.linksTo(c, asked, request.Choices)
	if err != nil {
		return err
	}
	platform, err := s.LTI.Platform(ctx, asked.Platform)
	if err != nil {
		return err
	}
	token, err := s.LTI.DeepLinkingAnswer(ctx, platform, asked.Deployment, asked.Settings.Data, links)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"url": asked.Settings.ReturnURL, "jwt": token})
}

func (s *Server) linksTo(c echo.Context, asked picking, choices []choice) ([]lti.Link, error) {
	found, err := s.ownCourse(c, asked.Course)
	if err != nil {
		return nil, err
	}
	most := 1
	if asked.Settings.AcceptMultiple {
		most = maxDeepLinks
	}
	if len(choices) > most {
		return nil, refusal.New(refusal.OutOfRange, "picker.tooMany", "most", most)
	}
	address, err := s.toolURL(c)
	if err != nil {
		return nil, err
	}
	links := make([]lti.Link, len(choices))
	for k, chosen := range choices {
		if links[k], err = s.linkTo(c.Request().Context(), found, chosen, asked.Settings.TakesLineItems()); err != nil {
			return nil, err
		}
		links[k].URL = lti.EndpointsAt(address).Launch
	}
	return links, nil
}

func (s *Server) linkTo(ctx context.Context, found course.Course, chosen choice, takesLineItems bool) (lti.Link, error) {
	link := lti.Link{Title: found.Title, Custom: map[string]string{lti.CustomCourse: found.ID}}
	linked, err := s.linkedContent(ctx, found, map[string]string{lti.CustomAssignment: chosen.Assignment, lti.CustomReplay: chosen.Replay})
	switch {
	case err != nil:
		return link, err
	case linked.replay != nil:
		link.Title, link.Custom = linked.replay.Title, map[string]string{lti.CustomReplay: linked.replay.ID.String()}
		return link, nil
	case linked.assignment != nil:
		link.Title, link.Custom = linked.assignment.Title, map[string]string{lti.CustomAssignment: linked.assignment.ID.String()}
	case !chosen.IsScored:
		return link, nil
	}
	if !takesLineItems {
		return link, nil
	}
	column, err := s.scores.LineItemFor(ctx, found.ID, linked.assignment)
	if column != nil {
		link.LineItem = column
	}
	return link, err
}
