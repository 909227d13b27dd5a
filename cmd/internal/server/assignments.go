package server

import (
	"encoding/json"
	"net/http"
	"time"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

type assignmentHandler func(c echo.Context, a assignment.Assignment) error

func (s *Server) routeAssignments(api *echo.Group) {
	api.GET("/assignments", s.listAssignments, s.needKey)
	api.POST("/assignments", s.createAssignment, s.needKey)
	api.PATCH("/assignments/:id", s.byOwnAssignment(s.editAssignment), s.needKey)
	api.DELETE("/assignments/:id", s.byOwnAssignment(s.deleteAssignment), s.needKey)
	api.GET("/assignments/:id", s.byAssignment(s.introduceAssignment))
	api.POST("/assignments/:id/join", s.byAssignment(s.enrol))
	api.GET("/rooms/:code/link", s.forMembers(s.personalLink))
}

func (s *Server) byAssignment(handle assignmentHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		id, _ := uuid.Parse(c.Param("id")) // a bad one is simply not found
		a, err := s.Rooms.Assignments.Get(c.Request().Context(), id)
		if err != nil {
			return err
		}
		return handle(c, a)
	}
}

// assignmentItem is one row of the teacher's assignments.
type assignmentItem struct {
	assignment.Assignment
	URL    string `json:"url"`
	Closed bool   `json:"closed,omitempty"`
}

func (s *Server) describeAssignment(a assignment.Assignment) assignmentItem {
	return assignmentItem{a, s.studentsPage(a.IsPractice) + "#" + a.ID.String(), a.Terms(time.Now()).Closed}
}

func (s *Server) studentsPage(isPractice bool) string {
	if isPractice {
		return s.network.status().Address + "/practice"
	}
	return s.network.status().Address + "/homework"
}

// assignmentEdit is what a request may say of an assignment. A closing date of null or "" takes it away, and "now" goes by the server's clock.
type assignmentEdit struct {
	Title       *string         `json:"title"`
	Closes      json.RawMessage `json:"closes"`
	MaxStudents *int            `json:"maxStudents"`
}

func (e assignmentEdit) change() (assignment.Change, error) {
	change := assignment.Change{Title: e.Title, MaxStudents: e.MaxStudents}
	switch string(e.Closes) {
	case "":
	case "null", `""`:
		change.Closes = &time.Time{}
	case `"now"`:
		change.Closes = new(time.Now())
	default:
		if json.Unmarshal(e.Closes, &change.Closes) != nil {
			return change, refusal.New(refusal.Malformed, "assignment.badDate")
		}
	}
	return change, nil
}

func (s *Server) createAssignment(c echo.Context) error {
	var request struct {
		assignmentEdit
		Lesson     json.RawMessage `json:"lesson"`
		Course     string          `json:"course"`
		Request    string          `json:"request"`
		IsPractice bool            `json:"practice"`
	}
	if err := readJSON(c, demos.MaxSceneBytes, &request); err != nil {
		return err
	}
	if len(request.Request) > protocol.MaxIDBytes {
		return refusal.New(refusal.Malformed, "assignment.longRequest", "most", protocol.MaxIDBytes)
	}
	change, err := request.change()
	if err != nil {
		return err
	}
	lesson, err := s.resolveLesson(c, request.Lesson)
	if err != nil {
		return err
	}
	if request.IsPractice != (lesson == nil) {
		return refusal.New(refusal.Malformed, "assignment.lessonOrPractice")
	}
	ownership, err := s.ownershipIn(c, request.Course)
	if err != nil {
		return err
	}
	a, err := s.Rooms.CreateAssignment(c.Request().Context(), ownership, lesson, change, request.Request)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, s.describeAssignment(a))
}

func (s *Server) listAssignments(c echo.Context) error {
	all, err := s.Rooms.AssignmentsShown(c.Request().Context(), callerOf(c).Scope)
	if err != nil {
		return err
	}
	items := make([]assignmentItem, len(all))
	for k, a := range all {
		items[k] = s.describeAssignment(a)
	}
	return c.JSON(http.StatusOK, echo.Map{"assignments": items})
}

func (s *Server) editAssignment(c echo.Context, a assignment.Assignment) error {
	var request struct {
		assignmentEdit
		Course *string `json:"course"`
	}
	if err := readJSON(c, 2*smallBody, &request); err != nil {
		return err
	}
	change, err := request.change()
	if err == nil && request.Course != nil {
		err = s.checkAgain(c, s.byOwnAssignment(func(c echo.Context, now assignment.Assignment) error {
			to, err := s.movedTo(c, now.Ownership, *request.Course)
			change.Ownership = &to
			return err
		}))
	}
	if err == nil {
		a, err = s.Rooms.EditAssignment(c.Request().Context(), a.ID, change)
	}
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, s.describeAssignment(a))
}

func (s *Server) deleteAssignment(c echo.Context, a assignment.Assignment) error {
	if err := s.Rooms.DeleteAssignment(c.Request().Context(), a); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"deleted": a.ID})
}

// introduceAssignment tells a student what they are about to start, and takes no seat.
func (s *Server) introduceAssignment(c echo.Context, a assignment.Assignment) error {
	needsLaunch, err := s.needsLaunch(c.Request().Context(), a)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, struct {
		protocol.Terms
		NeedsLaunch bool `json:"needsLaunch,omitempty"`
	}{a.Terms(time.Now()), needsLaunch})
}

func (s *Server) enrol(c echo.Context, a assignment.Assignment) error {
	var request struct {
		Device  string `json:"device"`
		Learner string `json:"learner"`
	}
	if err := readJSON(c, smallBody, &request); err != nil {
		return err
	}
	if err := checkDeviceSecret(request.Device); err != nil {
		return err
	}
	own, err := s.seatIn(c.Request().Context(), a, request.Learner, request.Device)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, own)
}

// personalLink leads a student's other devices to their own room.
func (s *Server) personalLink(c echo.Context, r registry.Room, member protocol.Member) error {
	listing, err := s.Rooms.ByID(c.Request().Context(), r.ID())
	if err != nil {
		return err
	}
	if listing.Assignment == uuid.Nil {
		return refusal.New(refusal.NotFound, "assignment.notOwnRoom")
	}
	link := s.studentsPage(member.Role == protocol.Guest) + "#" + listing.Code + "." + bearer(c)
	return c.JSON(http.StatusOK, echo.Map{"assignment": listing.Assignment, "alias": people.Alias(r.ID(), member), "url": link, "qr": qrRows(link)})
}
