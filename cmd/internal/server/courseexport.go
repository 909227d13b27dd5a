package server

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/coursezip"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/registry"
)

// courseExport is one course on its way into a zip.
type courseExport struct {
	*Server
	zip         *coursezip.Writer
	lessonFiles map[string]string // by revision
}

func (s *Server) exportCourse(c echo.Context, found course.Course) error {
	ctx := c.Request().Context()
	contents, err := s.Rooms.InCourse(ctx, found.ID)
	if err != nil {
		return err
	}
	return s.stream(c, "application/zip", found.Title, "-course.zip", func(w io.Writer) error {
		export := courseExport{s, coursezip.NewWriter(w, found.Title), map[string]string{}}
		for _, listing := range slices.Backward(contents.Listings) {
			if err := export.addClass(ctx, listing); err != nil {
				return err
			}
		}
		for _, a := range slices.Backward(contents.Assignments) {
			if err := export.addAssignment(ctx, a); err != nil {
				return err
			}
		}
		return export.zip.Close()
	})
}

func (e courseExport) addClass(ctx context.Context, listing registry.Listing) error {
	private, lesson, err := e.readRoom(ctx, listing)
	if err != nil {
		return err
	}
	made, reportErr := e.makeReport(ctx, listing, private, lesson)
	outline, outlineErr := e.Rooms.Outline(ctx, listing)
	placement, placementErr := e.Rooms.PlacementOf(ctx, listing)
	if err := errors.Join(reportErr, outlineErr, placementErr); err != nil {
		return err
	}
	made.ReplayKey = ""
	folder := coursezip.Name("classes", len(e.zip.Classes)+1, listing.Title)
	class := coursezip.Class{
		Title: listing.Title, Recording: folder + "/recording.jsonl", Report: folder + "/report.json", Votes: folder + "/votes.csv",
		IsHidden: placement.IsHidden || !listing.HasReplay(),
	}
	from := e.Rooms.Download(listing)
	defer from.Close()
	if err := e.zip.Add(class.Recording, func(w io.Writer) error { return from.WriteFile(ctx, w) }); err != nil {
		return err
	}
	class.Lesson, err = e.addLesson(ctx, lesson)
	e.zip.Classes = append(e.zip.Classes, class)
	return errors.Join(err, e.zip.AddJSON(class.Report, made), e.zip.Add(class.Votes, outline.WriteVotes))
}

// readRoom returns what only a room knows, which for an upload is nothing.
func (e courseExport) readRoom(ctx context.Context, listing registry.Listing) (private protocol.RoomReport, _ *demos.Lesson, _ error) {
	if listing.Code == "" {
		return private, nil, nil
	}
	r, err := e.Rooms.Find(listing.Code)
	if err != nil {
		return private, nil, err
	}
	lesson, err := r.Lesson(ctx)
	if err == nil || errors.Is(err, classroom.ErrNoLesson) {
		private, err = ask[protocol.RoomReport](ctx, r, room.Query{About: room.AboutReport, From: protocol.Member{Number: 1, Role: protocol.Teacher}})
	}
	return private, lesson, err
}

func (e courseExport) addAssignment(ctx context.Context, a assignment.Assignment) error {
	lesson, lessonErr := e.Rooms.Assignments.Lesson(ctx, a)
	results, err := e.Rooms.Assignments.Results(ctx, a)
	if err = errors.Join(err, lessonErr); err != nil {
		return err
	}
	name := coursezip.Name("results", len(e.zip.Assignments)+1, a.Title) + ".csv"
	entry := coursezip.Assignment{Title: a.Title, Closes: coursezip.MomentOf(a.Closes), MaxStudents: a.MaxStudents, Results: name}
	entry.Lesson, err = e.addLesson(ctx, lesson)
	e.zip.Assignments = append(e.zip.Assignments, entry)
	return errors.Join(err, e.zip.Add(name, results.WriteCSV))
}

// addLesson returns the name of a lesson's file, which it adds the first time. For nil it returns no name.
func (e courseExport) addLesson(ctx context.Context, lesson *demos.Lesson) (string, error) {
	if lesson == nil {
		return "", nil
	}
	if name, isAdded := e.lessonFiles[lesson.ID]; isAdded {
		return name, nil
	}
	name := coursezip.Name("lessons", len(e.zip.Lessons)+1, lesson.Title) + ".zip"
	e.lessonFiles[lesson.ID], e.zip.Lessons = name, append(e.zip.Lessons, name)
	return name, e.zip.Add(name, func(w io.Writer) error { return e.writeLessonZip(ctx, w, lesson) })
}
