package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/lti"
	"github.com/chalknet/chalknet/room/refusal"
)

const maxRegistrationBytes = 160 << 10

func (s *Server) routePlatforms(api *echo.Group) {
	api.GET("/platforms", s.listPlatforms, s.needHostKey)
	api.POST("/platforms", s.registerPlatform, s.needHostKey)
	api.PUT("/platforms/:id", s.replacePlatform, s.needHostKey)
	api.DELETE("/platforms/:id", s.deletePlatform, s.needHostKey)
	api.POST("/platforms/:id/deployments", s.acceptDeployment, s.needHostKey)
	api.POST("/platform-links", s.newRegistrationLink, s.needHostKey)
	api.POST("/lti-keys", s.rotateLTIKeys, s.needHostKey)
}

// toolDetails are what the host passes on to an LMS's administrator.
type toolDetails struct {
	lti.Endpoints
	Canvas map[string]any `json:"canvas"`
}

type platformList struct {
	Platforms []lti.Platform `json:"platforms"`
	// Tool is nil if the server has no fixed address.
	Tool *toolDetails     `json:"tool,omitempty"`
	Keys *lti.KeySchedule `json:"keys,omitempty"`
	// IsPublic is false where only an LMS on this computer could use Tool.
	IsPublic bool `json:"public"`
}

func (s *Server) listPlatforms(c echo.Context) (err error) {
	list := platformList{IsPublic: s.PublicURL != ""}
	if list.Platforms, err = s.LTI.Platforms(c.Request().Context()); err != nil {
		return err
	}
	if list.Keys, err = s.LTI.KeySchedule(c.Request().Context()); err != nil {
		return err
	}
	if address, err := s.toolURL(c); err == nil {
		list.Tool = &toolDetails{lti.EndpointsAt(address), lti.CanvasConfiguration(address)}
	}
	return c.JSON(http.StatusOK, list)
}

func (s *Server) registerPlatform(c echo.Context) error {
	var given lti.Registration
	if err := readJSON(c, maxRegistrationBytes, &given); err != nil {
		return err
	}
	if !slices.ContainsFunc(given.DeploymentIDs, func(id string) bool { return strings.TrimSpace(id) != "" }) {
		return refusal.New(refusal.Malformed, "lti.fieldMissing", "field", "deploymentIds")
	}
	platform, err := s.LTI.Register(c.Request().Context(), given)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, platform)
}

func (s *Server) replacePlatform(c echo.Context) error {
	var given lti.Platform // so that one can be sent back as it was listed
	if err := readJSON(c, maxRegistrationBytes, &given); err != nil {
		return err
	}
	platform, err := s.LTI.Replace(c.Request().Context(), c.Param("id"), given.Registration)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, platform)
}

func (s *Server) deletePlatform(c echo.Context) error {
	ctx, id := context.WithoutCancel(c.Request().Context()), c.Param("id")
	// The sign-ins are ended even if the platform has gone, so that a repeat finishes what a failure left.
	deleteErr := s.LTI.Delete(ctx, id)
	if deleteErr != nil && !errors.Is(deleteErr, lti.ErrNoPlatform) {
		return deleteErr
	}
	if err := cmp.Or(s.signOutInstructors(ctx, id), deleteErr); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"deleted": id})
}

// signOutInstructors ends the sign-ins and consoles of everyone whom a platform has vouched for.
func (s *Server) signOutInstructors(ctx context.Context, platformID string) error {
	teachers, err := s.Rooms.Accounts.All(ctx)
	for _, teacher := range teachers {
		if teacher.Source != account.LMS || teacher.IsRemoved() {
			continue
		}
		found, courseErr := s.Rooms.Courses.Get(ctx, teacher.Course)
		// A deleted course no longer says where it came from, and its instructors must launch again anyway.
		if errors.Is(courseErr, course.ErrNotFound) || found.Platform == platformID {
			courseErr = s.Rooms.SignOutEverywhere(ctx, teacher.ID, "")
		}
		err = cmp.Or(err, courseErr)
	}
	return err
}

func (s *Server) acceptDeployment(c echo.Context) error {
	var request struct {
		ID string `json:"id"`
	}
	if err := readJSON(c, smallBody, &request); err != nil {
		return err
	}
	if strings.TrimSpace(request.ID) == "" {
		return refusal.New(refusal.Malformed, "lti.fieldMissing", "field", "id")
	}
	platform, err := s.LTI.Accept(c.Request().Context(), c.Param("id"), request.ID)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, platform)
}

func (s *Server) newRegistrationLink(c echo.Context) error {
	var request struct {
		URLs []string `json:"urls"`
	}
	if err := readJSON(c, maxRegistrationBytes, &request); err != nil {
		return err
	}
	address, err := s.toolURL(c)
	if err != nil {
		return err
	}
	link, err := s.LTI.NewLink(c.Request().Context(), lti.Host{Address: address, Key: s.HostKey}, request.URLs)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, link)
}

func (s *Server) rotateLTIKeys(c echo.Context) error {
	if err := s.LTI.Rotate(c.Request().Context()); err != nil {
		return err
	}
	schedule, err := s.LTI.KeySchedule(c.Request().Context())
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, schedule)
}
