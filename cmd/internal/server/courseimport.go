package server

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/lessonzip"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/coursezip"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

// courseImport is one zip on its way into a new course, which nobody sees until all of it is there.
type courseImport struct {
	importing
	rooms     *registry.Registry
	zip       *coursezip.Reader
	ownership account.Ownership
	lessons   map[string]*demos.Lesson // by file
	done      int
	// addedLessons are those that the teacher's list lacked, and must lose again if the import fails.
	addedLessons []string
}

func (s *Server) importCourse(c echo.Context) error {
	others, err := s.coursesBesideNew(c)
	if err != nil {
		return err
	}
	if c.Request().ContentLength > coursezip.MaxBytes {
		return refusal.New(refusal.TooLarge, "courseFile.tooLarge", "megabytes", coursezip.MaxBytes>>20)
	}
	return s.runImport(c, func(i importing) (any, error) {
		if i.kind != zipFile {
			return nil, refusal.New(refusal.BadCourse, "courseFile.notAZip")
		}
		file, err := spoolBody(i, coursezip.MaxBytes)
		if err != nil {
			return nil, err
		}
		defer file.remove()
		job := courseImport{importing: i, rooms: s.Rooms, lessons: map[string]*demos.Lesson{}}
		if job.zip, err = coursezip.Open(file, file.size); err != nil {
			return nil, err
		}
		made, err := newCourse(c, job.zip.Title, others)
		if err != nil {
			return nil, coursezip.Blame(coursezip.ManifestEntry, err)
		}
		imported, err := job.run(c.Request().Context(), made)
		return s.describeCourse(imported), err
	})
}

func (j *courseImport) run(ctx context.Context, made course.Course) (course.Course, error) {
	ctx, cancel := context.WithTimeout(ctx, longestUpload)
	defer cancel()
	j.ownership = account.Ownership{Owner: made.Owner, Course: made.ID}
	made.ImportingUntil = time.Now().Add(longestUpload)
	_, err := j.rooms.Courses.Ensure(ctx, made)
	for _, step := range []func(context.Context) error{j.readLessons, j.addAssignments, j.addRecordings, j.listLessons} {
		if err == nil {
			err = step(ctx)
		}
	}
	imported := made
	if err == nil {
		imported, err = j.rooms.Courses.Edit(ctx, made.ID, func(c *course.Course) { c.ImportingUntil = time.Time{} })
	}
	if err != nil {
		ctx = context.WithoutCancel(ctx)
		err = errors.Join(err, j.rooms.DeleteCourse(ctx, made.ID))
		for _, id := range j.addedLessons {
			err = errors.Join(err, j.library.Delete(ctx, id))
		}
	}
	return imported, err
}

// read takes one of the zip's lessons or recordings, and tells the teacher how far the import is.
func (j *courseImport) read(name string, take func(io.Reader) error) error {
	if err := j.zip.Read(name, take); err != nil {
		return err
	}
	j.done++
	return j.report(j.done, len(j.zip.Lessons)+len(j.zip.Classes))
}

func (j *courseImport) readLessons(ctx context.Context) error {
	for _, name := range j.zip.Lessons {
		err := j.read(name, func(file io.Reader) (err error) {
			j.lessons[name], err = j.readLessonZip(ctx, file)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// readLessonZip goes through the disk, since a zip is read from its end.
func (j *courseImport) readLessonZip(ctx context.Context, file io.Reader) (*demos.Lesson, error) {
	temporary, err := os.CreateTemp("", "chalknet-upload-")
	if err != nil {
		return nil, room.NotSaved(err)
	}
	defer os.Remove(temporary.Name())
	defer temporary.Close()
	size, err := io.Copy(temporary, io.LimitReader(file, lessonzip.MaxBytes+1))
	if err != nil {
		return nil, room.NotSaved(err)
	} else if size > lessonzip.MaxBytes {
		return nil, i18n.New("upload.overLimit", "megabytes", lessonzip.MaxBytes>>20)
	}
	return lessonzip.Read(temporary, size, j.keep, func(int, int) error { return ctx.Err() })
}

func (j *courseImport) addAssignments(ctx context.Context) error {
	for _, each := range j.zip.Assignments {
		if err := j.addAssignment(ctx, each); err != nil {
			return coursezip.Blame(i18n.Clip(each.Title), err)
		}
	}
	return nil
}

func (j *courseImport) addAssignment(ctx context.Context, given coursezip.Assignment) error {
	closes, err := given.Closes.Time()
	if err != nil {
		return err
	}
	change := assignment.Change{Title: &given.Title}
	if given.MaxStudents != 0 {
		change.MaxStudents = &given.MaxStudents
	}
	a, err := j.rooms.CreateAssignment(ctx, j.ownership, j.lessons[given.Lesson], change, "")
	if err == nil { // only an edit may set a date that has passed
		_, err = j.rooms.EditAssignment(ctx, a.ID, assignment.Change{Closes: &closes})
	}
	return err
}

func (j *courseImport) addRecordings(ctx context.Context) error {
	for _, class := range j.zip.Classes {
		err := j.read(class.Recording, func(file io.Reader) error {
			listing, err := j.rooms.Upload(ctx, j.ownership, file)
			if err == nil && class.Title != "" && class.Title != listing.Title {
				err = j.rooms.Rename(ctx, listing.ID, class.Title)
			}
			if err == nil && class.IsHidden {
				err = j.rooms.SetHidden(ctx, listing, true)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// listLessons comes last, since lessons are not deleted with their course. It adds none that the teacher has, built in or not.
func (j *courseImport) listLessons(ctx context.Context) error {
	own := j.library.For(account.Scope{Owner: j.ownership.Owner}) // an inherited lesson may go back to its teacher
	for _, name := range j.zip.Lessons {
		if _, err := own.Lesson(ctx, j.lessons[name].ID); err == nil {
			continue
		} else if refusal.From(err).Code != refusal.NotFound {
			return err
		}
		id, err := j.library.Add(ctx, j.lessons[name])
		if err != nil {
			return err
		}
		j.addedLessons = append(j.addedLessons, id)
	}
	return nil
}
