package server

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/recording"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/report"
)

func (s *Server) routeReports(api *echo.Group, gzipped echo.MiddlewareFunc) {
	api.GET("/rooms/:code/report", s.forOwners(s.reportOfRoom), gzipped)
	api.GET("/library/:id/report", s.byOwnItem(s.reportOfItem), s.needKey, gzipped)
	api.GET("/rooms/:code/participation", s.forMembers(query(room.AboutParticipation, "", nil)))
	api.GET("/rooms/:code/recap", s.forMembers(s.recap), gzipped)
}

func ask[T any](ctx context.Context, r registry.Room, q room.Query) (answer T, _ error) {
	line, err := r.Query(ctx, q)
	if err == nil {
		err = json.Unmarshal(line, &answer)
	}
	return answer, err
}

func summaryOf(l registry.Listing) protocol.ClassSummary {
	return protocol.ClassSummary{Title: l.Title, Started: l.Created.UTC(), Ended: l.Ended || l.Code == "", ReplayKey: l.ReplayKey}
}

func (s *Server) reportOfRoom(c echo.Context, r registry.Room, member protocol.Member) error {
	ctx := c.Request().Context()
	private, err := ask[protocol.RoomReport](ctx, r, room.Query{About: room.AboutReport, From: member})
	if err != nil {
		return err
	}
	listing, err := s.Rooms.ByID(ctx, r.ID())
	if err != nil {
		return err
	}
	lesson, _ := r.Lesson(ctx) // a room need not have one
	return s.sendReport(c, listing, private, lesson)
}

func (s *Server) reportOfItem(c echo.Context, listing registry.Listing) error {
	if listing.Code == "" {
		return s.sendReport(c, listing, protocol.RoomReport{}, nil)
	}
	r, err := s.Rooms.Find(listing.Code)
	if err != nil {
		return err
	}
	return s.reportOfRoom(c, r, protocol.Member{Number: 1, Role: protocol.Teacher})
}

func (s *Server) sendReport(c echo.Context, listing registry.Listing, private protocol.RoomReport, lesson *demos.Lesson) error {
	made, err := s.makeReport(c.Request().Context(), listing, private, lesson)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, made)
}

func (s *Server) makeReport(ctx context.Context, listing registry.Listing, private protocol.RoomReport, lesson *demos.Lesson) (protocol.Report, error) {
	outline, err := s.Rooms.Outline(ctx, listing)
	if err != nil {
		return protocol.Report{}, err
	}
	from := s.Rooms.Download(listing)
	defer from.Close()
	track, err := from.Soundtrack(ctx)
	if err != nil {
		return protocol.Report{}, err
	}
	private.Lost = slices.DeleteFunc(private.Lost, func(count protocol.LostCount) bool {
		return slices.ContainsFunc(track.Cuts, recording.Span{From: count.Time, To: count.Time + 1}.Overlaps)
	})
	made := report.ForTeacher(outline, private, lesson)
	made.ClassSummary = summaryOf(listing)
	return made, nil
}

// recap goes as far as the student's replay does: nowhere until the class has ended, and no further if it is reopened.
func (s *Server) recap(c echo.Context, r registry.Room, member protocol.Member) error {
	ctx := c.Request().Context()
	own, err := ask[protocol.Participation](ctx, r, room.Query{About: room.AboutParticipation, From: member})
	if err != nil {
		return err
	}
	listing, err := s.Rooms.ByID(ctx, r.ID())
	if err != nil {
		return err
	}
	summary, outline := summaryOf(listing), &recording.Outline{}
	if !listing.Ended {
		listing.Seq = listing.EndedSeq
	}
	if summary.ReplayKey = ""; listing.Seq > 0 {
		if outline, summary.ReplayKey, err = s.outlineForStudents(ctx, listing); err != nil {
			return err
		}
	}
	made := report.ForStudent(outline, own)
	made.ClassSummary = summary
	if summary.ReplayKey == "" {
		for k := range made.Questions {
			made.Questions[k].Picture = nil // a teacher who withdraws the replay takes its slides and points back
		}
	}
	return s.sendRecap(c, listing, made)
}

// sendRecap counts the encoding against the recording's share, as a download is counted. A recap
// can hold megabytes of pictures, and a student who keeps asking must not slow other classes.
func (s *Server) sendRecap(c echo.Context, listing registry.Listing, made protocol.Recap) error {
	from := s.Rooms.Download(listing)
	defer from.Close()
	var body []byte
	err := from.Share.Do(c.Request().Context(), func() (err error) {
		body, err = json.Marshal(made)
		return err
	})
	if err != nil {
		return err
	}
	return c.JSONBlob(http.StatusOK, body)
}

func (s *Server) outlineForStudents(ctx context.Context, listing registry.Listing) (outline *recording.Outline, replayKey string, err error) {
	if outline, err = s.Rooms.Outline(ctx, listing); err == nil && listing.ReplayKey != "" {
		replayKey, err = s.Rooms.ShareWithStudents(ctx, listing)
	}
	return outline, replayKey, err
}
