package server

import (
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/registry"
)

// links are all the ways into a room. Pages take their secrets in the fragment,
// which browsers send to no server or proxy.
type links struct {
	Code         string `json:"code"`
	TeacherToken string `json:"teacherToken"`
	TeacherURL   string `json:"teacherUrl"`
	ProjectorURL string `json:"projectorUrl"`
	JoinURL      string `json:"joinUrl"`
	replayLinks
}

// replayLinks are empty while the link is withdrawn.
type replayLinks struct {
	ReplayKey    string `json:"replayKey,omitempty"`
	ReplayURL    string `json:"replayUrl,omitempty"`
	RecordingURL string `json:"recordingUrl,omitempty"`
}

func (s *Server) replayLinks(key string) replayLinks {
	address := s.network.status().Address
	if key == "" {
		return replayLinks{}
	}
	return replayLinks{key, address + "/replay#" + key, address + "/api/recordings/" + key}
}

// ownAddress is the public URL, or else the address that the teacher came by, so that
// on their own laptop the console and projector use loopback and outlive the Wi-Fi.
func (s *Server) ownAddress(c echo.Context) string {
	if s.PublicURL != "" {
		return s.PublicURL
	}
	scheme, _, _ := strings.Cut(s.network.status().Address, "//")
	return scheme + "//" + c.Request().Host
}

func (s *Server) linksFor(c echo.Context, listing registry.Listing, teacherToken string) links {
	own, shared := s.ownAddress(c), s.network.status().Address
	return links{
		Code:         listing.Code,
		TeacherToken: teacherToken,
		TeacherURL:   consoleURL(own, listing.Code, teacherToken),
		ProjectorURL: own + "/projector#" + listing.Code + "." + people.ProjectorToken(teacherToken),
		JoinURL:      JoinURL(shared, listing.Code, listing.JoinKey),
		replayLinks:  s.replayLinks(listing.ReplayKey),
	}
}

// JoinURL returns the link that lands a student in a room.
func JoinURL(address, code, joinKey string) string { return address + "/join#" + code + "." + joinKey }

func consoleURL(address, code, token string) string {
	return address + "/console#" + code + "." + token
}
