package server

import (
	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room"
)

// links are all the ways into a room. Pages take their secrets in the fragment,
// which browsers send to no server or proxy.
type links struct {
	Code         string `json:"code"`
	TeacherToken string `json:"teacherToken"`
	TeacherURL   string `json:"teacherUrl"`
	ProjectorURL string `json:"projectorUrl"`
	JoinURL      string `json:"joinUrl"`
	ReplayURL    string `json:"replayUrl"`
	RecordingURL string `json:"recordingUrl"`
}

func (s *Server) linksFor(c echo.Context, identity room.Identity, teacherToken string) links {
	// The teacher keeps the address they came by, so that on their own laptop the
	// console and projector use loopback and outlive the Wi-Fi.
	own, shared := s.PublicURL, s.network.status().Address
	if own == "" {
		own = "http://" + c.Request().Host
	}
	return links{
		Code:         identity.Code,
		TeacherToken: teacherToken,
		TeacherURL:   own + "/console#" + identity.Code + "." + teacherToken,
		ProjectorURL: own + "/projector#" + identity.Code + "." + room.ProjectorToken(teacherToken),
		JoinURL:      JoinURL(shared, identity.Code, identity.JoinKey),
		ReplayURL:    shared + "/replay#" + identity.ReplayKey,
		RecordingURL: shared + "/api/recordings/" + identity.ReplayKey,
	}
}

// JoinURL returns the link that lands a student in a room.
func JoinURL(address, code, joinKey string) string { return address + "/join#" + code + "." + joinKey }
