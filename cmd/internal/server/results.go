package server

import (
	"compress/gzip"
	"context"
	"fmt"
	"hash/crc32"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

func (s *Server) routeResults(api *echo.Group) {
	gzipped := middleware.GzipWithConfig(middleware.GzipConfig{Level: gzip.BestSpeed})
	api.GET("/assignments/:id/results", s.byOwnAssignment(s.sendResults), s.needKey, gzipped)
	api.GET("/assignments/:id/summary", s.byOwnAssignment(s.summarise), s.needKey)
	api.GET("/assignments/:id/qr", s.byOwnAssignment(s.qrOfAssignment), s.needKey)
	api.POST("/assignments/:id/trials", s.byOwnAssignment(s.startTrial), s.needKey)
	api.GET("/assignments/:id/students/:seat/scenes/:number", s.byOwnAssignment(s.sceneOfStudent), s.needKey, gzipped)
	api.DELETE("/assignments/:id/students/:seat", s.byOwnAssignment(s.removeFromAssignment), s.needKey)
	api.POST("/rooms/:code/shares", s.forMembers(s.addShare))
	api.GET("/assignments/:id/shares/:name", s.byAssignment(s.sendShare), gzipped)
}

// isUnchanged gives the answer a tag, and reports whether the request holds it already. A proxy may have marked it as weak.
func isUnchanged(c echo.Context, version string) bool {
	tag := strconv.Quote(version)
	c.Response().Header().Set("ETag", "W/"+tag)
	return strings.Contains(c.Request().Header.Get("If-None-Match"), tag)
}

func (s *Server) sendResults(c echo.Context, a assignment.Assignment) error {
	results, err := s.Rooms.Assignments.Results(c.Request().Context(), a)
	if err != nil {
		return err
	}
	switch item := s.describeAssignment(a); c.QueryParam("format") {
	case "csv":
		return s.stream(c, "text/csv; charset=utf-8", a.Title, "-results.csv", results.WriteCSV)
	case "", "json":
		if isUnchanged(c, fmt.Sprintf("%x-%x", results.Version, crc32.ChecksumIEEE(protocol.Line(item)))) {
			return c.NoContent(http.StatusNotModified)
		}
		return c.JSON(http.StatusOK, echo.Map{"assignment": item, "scenes": results.Scenes, "students": results.Students})
	default:
		return refusal.New(refusal.Malformed, "results.badFormat")
	}
}

func (s *Server) summarise(c echo.Context, a assignment.Assignment) error {
	results, err := s.Rooms.Assignments.Results(c.Request().Context(), a)
	if err != nil {
		return err
	}
	finished := 0
	for _, student := range results.Students {
		if student.Finished {
			finished++
		}
	}
	return c.JSON(http.StatusOK, echo.Map{"started": len(results.Students), "finished": finished})
}

func (s *Server) qrOfAssignment(c echo.Context, a assignment.Assignment) error {
	needsLaunch, err := s.needsLaunch(c.Request().Context(), a)
	if err != nil {
		return err
	}
	answer := s.describeLink(s.describeAssignment(a).URL)
	answer["needsLaunch"] = needsLaunch
	return c.JSON(http.StatusOK, answer)
}

func (s *Server) describeLink(url string) echo.Map {
	return echo.Map{"url": url, "qr": qrRows(url), "public": s.PublicURL != ""}
}

// startTrial lets the teacher do an assignment from the start, in a room that the results leave out.
func (s *Server) startTrial(c echo.Context, a assignment.Assignment) error {
	// A trial takes no student's place, so even a full assignment has room for it.
	a.MaxStudents++
	ctx := context.WithoutCancel(c.Request().Context()) // half of this would leave the teacher among the students
	own, err := s.Rooms.Enrol(ctx, a, "")
	if err != nil {
		return err
	}
	earlier, err := s.Rooms.Assignments.SetTrial(ctx, a.ID, own.Code)
	if err == nil && earlier > 0 {
		err = s.Rooms.RemoveStudent(ctx, a, earlier)
	}
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, own)
}

// seatOf returns 0, which nobody has, for a seat that is no number.
func seatOf(c echo.Context) int {
	seat, _ := strconv.Atoi(c.Param("seat"))
	return seat
}

func (s *Server) removeFromAssignment(c echo.Context, a assignment.Assignment) error {
	if err := s.Rooms.RemoveStudent(c.Request().Context(), a, seatOf(c)); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"deleted": seatOf(c)})
}

// sceneOfStudent sends one of a student's scenes as it stands. Number 0 is the one that they are in.
func (s *Server) sceneOfStudent(c echo.Context, a assignment.Assignment) error {
	ctx := c.Request().Context()
	number, err := sceneNumber(c)
	if err != nil {
		return err
	}
	student, err := s.Rooms.Assignments.Student(ctx, a.ID, seatOf(c))
	if err != nil {
		return err
	}
	r, err := s.Rooms.Find(student.RoomCode)
	if err != nil {
		return err
	}
	preview, err := r.Query(ctx, room.Query{About: room.AboutScene, Number: number, From: protocol.Member{Role: protocol.Teacher}})
	if err != nil {
		return err
	}
	if isUnchanged(c, fmt.Sprintf("%x-%x", len(preview), crc32.ChecksumIEEE(preview))) {
		return c.NoContent(http.StatusNotModified)
	}
	return c.JSONBlob(http.StatusOK, preview)
}
