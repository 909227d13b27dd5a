package server

import (
	"net/http"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

const maxCoursesEach = 500

var errOneCourseOnly = refusal.New(refusal.Forbidden, "course.oneOnly")

func (s *Server) routeCourses(api *echo.Group, gzipped echo.MiddlewareFunc) {
	api.GET("/courses", s.listCourses, s.needKey)
	api.POST("/courses", s.createCourse, s.needKey)
	api.GET("/courses/:id", s.sendCoursePage, gzipped)
	api.PATCH("/courses/:id", s.byOwnCourse(s.renameCourse), s.needKey)
	api.DELETE("/courses/:id", s.byOwnCourse(s.deleteCourse), s.needKey)
	api.GET("/courses/:id/summary", s.byOwnCourse(s.summariseCourse), s.needKey)
	api.GET("/courses/:id/export", s.byOwnCourse(s.exportCourse), s.needKey)
	api.POST("/course-imports", s.importCourse, s.needKey)
	api.GET("/courses/:id/qr", s.byOwnCourse(s.qrOfCourse), s.needKey)
}

// courseItem is one of the teacher's courses.
type courseItem struct {
	ID        string    `json:"id"`
	Title     string    `json:"title"`
	Created   time.Time `json:"created"`
	URL       string    `json:"url"`
	IsFromLMS bool      `json:"lms,omitempty"`
}

func (s *Server) describeCourse(found course.Course) courseItem {
	return courseItem{found.ID, found.Title, found.Created, s.network.status().Address + "/course#" + found.ID, found.Platform != ""}
}

func (s *Server) listCourses(c echo.Context) error {
	all, err := s.Rooms.Courses.All(c.Request().Context(), callerOf(c).Scope)
	if err != nil {
		return err
	}
	items := make([]courseItem, len(all))
	for k, each := range all {
		items[k] = s.describeCourse(each)
	}
	return c.JSON(http.StatusOK, struct {
		Courses []courseItem `json:"courses"`
		Only    string       `json:"only,omitempty"`
	}{items, callerOf(c).Course})
}

// coursesBesideNew returns the caller's courses, or says why they may not have another.
func (s *Server) coursesBesideNew(c echo.Context) ([]course.Course, error) {
	if callerOf(c).Course != "" {
		return nil, errOneCourseOnly
	}
	all, err := s.Rooms.Courses.All(c.Request().Context(), callerOf(c).Scope)
	if len(all) >= maxCoursesEach {
		err = refusal.New(refusal.OverQuota, "course.tooMany", "most", maxCoursesEach)
	}
	return all, err
}

// newCourse returns one for the caller that has yet to be stored.
func newCourse(c echo.Context, title string, beside []course.Course) (course.Course, error) {
	title, err := protocol.RequiredTitle(title)
	return course.Course{ID: uuid.NewString(), Owner: callerOf(c).Owner, Title: course.DistinctTitle(title, beside)}, err
}

func (s *Server) createCourse(c echo.Context) error {
	var request struct {
		Title   string `json:"title"`
		Request string `json:"request"`
	}
	if err := readJSON(c, 2*smallBody, &request); err != nil {
		return err
	}
	if len(request.Request) > protocol.MaxIDBytes {
		return refusal.New(refusal.Malformed, "assignment.longRequest", "most", protocol.MaxIDBytes)
	}
	all, err := s.coursesBesideNew(c)
	if k := slices.IndexFunc(all, func(each course.Course) bool { return each.Request == request.Request }); request.Request != "" && k >= 0 {
		return c.JSON(http.StatusOK, s.describeCourse(all[k]))
	} else if err != nil {
		return err
	}
	made, err := newCourse(c, request.Title, all)
	if made.Request = request.Request; err == nil {
		made, err = s.Rooms.Courses.Ensure(c.Request().Context(), made)
	}
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, s.describeCourse(made))
}

func (s *Server) renameCourse(c echo.Context, found course.Course) error {
	var request struct {
		Title string `json:"title"`
	}
	if err := readJSON(c, 2*smallBody, &request); err != nil {
		return err
	}
	title, err := protocol.RequiredTitle(request.Title)
	if err == nil {
		found, err = s.Rooms.Courses.Edit(c.Request().Context(), found.ID, func(edited *course.Course) { edited.Title = title })
	}
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, s.describeCourse(found))
}

func (s *Server) deleteCourse(c echo.Context, found course.Course) error {
	if err := s.Rooms.DeleteCourse(c.Request().Context(), found.ID); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"deleted": found.ID})
}

// summariseCourse counts what a deletion would take.
func (s *Server) summariseCourse(c echo.Context, found course.Course) error {
	contents, err := s.Rooms.InCourse(c.Request().Context(), found.ID)
	if err != nil {
		return err
	}
	open, work := 0, 0
	for _, l := range contents.Listings {
		if l.Code != "" && !l.Ended {
			open++
		}
	}
	for _, a := range contents.Assignments {
		results, err := s.Rooms.Assignments.Results(c.Request().Context(), a)
		if err != nil {
			return err
		}
		work += len(results.Students)
	}
	return c.JSON(http.StatusOK, echo.Map{"recordings": len(contents.Listings), "open": open, "assignments": len(contents.Assignments), "work": work})
}

func (s *Server) qrOfCourse(c echo.Context, found course.Course) error {
	return c.JSON(http.StatusOK, s.describeLink(s.describeCourse(found).URL))
}

// movedTo returns the ownership of something once it is in one of the caller's courses, or with no id in none.
func (s *Server) movedTo(c echo.Context, from account.Ownership, courseID string) (account.Ownership, error) {
	switch {
	case courseID != "":
		return s.ownershipIn(c, courseID)
	case callerOf(c).Course != "":
		return from, errOneCourseOnly
	}
	return account.Ownership{Owner: from.Owner}, nil
}

func (s *Server) moveItem(c echo.Context, listing registry.Listing, courseID string) error {
	to, err := s.movedTo(c, listing.Ownership, courseID)
	if err != nil {
		return err
	}
	placement, err := s.Rooms.PlacementOf(c.Request().Context(), listing)
	if err != nil {
		return err
	}
	return s.Rooms.Move(c.Request().Context(), listing, to, placement.IsHidden)
}
