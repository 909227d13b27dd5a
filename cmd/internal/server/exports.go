package server

import (
	"context"
	"errors"
	"io"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/lessonzip"
	"github.com/chalknet/chalknet/room/library"
)

// exportLesson sends a lesson's file, in a zip if it has pictures.
func (s *Server) exportLesson(c echo.Context, lesson *demos.Lesson) error {
	ctx, list := c.Request().Context(), s.ownLessons(c)
	if hasAny, err := list.HasAnyPicture(ctx, lesson); err != nil {
		return err
	} else if !hasAny {
		return s.sendLesson(c, lesson)
	}
	return s.stream(c, "application/zip", lesson.Title, ".zip", func(w io.Writer) error { return s.writeLessonZip(ctx, w, lesson) })
}

func (s *Server) writeLessonZip(ctx context.Context, w io.Writer, lesson *demos.Lesson) error {
	return lessonzip.Write(w, lesson, func(name string) ([]byte, error) {
		data, err := s.Rooms.Library.Picture(ctx, name)
		if errors.Is(err, library.ErrNoPicture) {
			return nil, nil
		}
		return data, err
	})
}
