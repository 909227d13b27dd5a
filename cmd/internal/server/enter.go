package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/frontend"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/learner"
	"github.com/chalknet/chalknet/room/lti"
	"github.com/chalknet/chalknet/room/refusal"
)

// instructorSignInLife is short, since only a new launch shows that they still teach the course.
const instructorSignInLife = 12 * time.Hour

// enter sends someone whose launch has been verified to the page that it leads to.
func (s *Server) enter(c echo.Context, launch lti.Launch) error {
	page, err := s.pageFor(c.Request().Context(), launch)
	if err != nil {
		return err
	}
	// A browser's history lists every address that a window has had, though none of a frame's.
	isWindow := c.Request().Header.Get("Sec-Fetch-Dest") == "document"
	if address, pass, _ := strings.Cut(page, "~"); isWindow && pass != "" && !launch.IsInstructor() {
		return s.writeLaunchStep(c, http.StatusOK, frontend.LaunchStep{Kind: "enter", Pass: pass, Next: pathToHome(c) + address})
	}
	return c.Redirect(http.StatusSeeOther, pathToHome(c)+page)
}

func (s *Server) pageFor(ctx context.Context, launch lti.Launch) (string, error) {
	if launch.DeepLinking != nil {
		return s.pickerPage(ctx, launch)
	}
	isInstructor := launch.IsInstructor()
	findCourse := s.studentsCourse
	if isInstructor {
		findCourse = s.instructorsCourse
	}
	found, err := findCourse(ctx, launch)
	if err != nil {
		return "", err
	}
	linked, err := s.linkedContent(ctx, found, launch.Custom)
	if err != nil {
		return "", err
	}
	if err := s.noteGrades(ctx, found, linked, launch); err != nil {
		return "", err
	}
	if isInstructor && linked.replay == nil {
		return s.instructorsPage(ctx, launch, linked)
	}
	return s.studentsPageFor(ctx, launch, found, linked)
}

// accountOf returns the id of the account that stands for a launch's course.
// LTI makes the context optional. A link without one is a course of its own, since nothing says who else may share it.
func accountOf(launch lti.Launch) string {
	if launch.Context.ID == "" {
		return account.IDFor(account.LMS, launch.Platform.ID, launch.DeploymentID, "", launch.ResourceLink.ID)
	}
	return account.IDFor(account.LMS, launch.Platform.ID, launch.DeploymentID, launch.Context.ID)
}

// instructorsCourse makes the account and the course at the first launch, and an empty course after a deletion.
func (s *Server) instructorsCourse(ctx context.Context, launch lti.Launch) (course.Course, error) {
	id, title := accountOf(launch), courseTitleOf(launch)
	err := s.Rooms.Accounts.Ensure(ctx, account.Teacher{ID: id, Name: title, Source: account.LMS, Course: uuid.NewString()})
	if errors.Is(err, account.ErrRemoved) {
		return course.Course{}, refusal.New(refusal.Forbidden, "enter.accountRemoved")
	}
	// The account is read back, since the course's id is that of whichever launch came first.
	teacher, readErr := s.Rooms.Accounts.Get(ctx, id)
	if err := cmp.Or(err, readErr); err != nil {
		return course.Course{}, err
	}
	found, err := s.Rooms.Courses.Ensure(ctx, course.Course{ID: teacher.Course, Owner: id, Title: title, Platform: launch.Platform.ID})
	if err == nil && found.Owner != id {
		err = refusal.New(refusal.Forbidden, "enter.handedOver")
	}
	return found, err
}

// courseTitleOf returns one line that fits a course's title, whatever the platform sent.
func courseTitleOf(launch lti.Launch) string {
	line := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	in, link := launch.Context, launch.ResourceLink
	title := []rune(cmp.Or(line(in.Title), line(in.Label), line(in.ID), line(link.Title), line(link.ID)))
	return string(title[:min(len(title), demos.MaxTitle)])
}

// studentsCourse makes nothing. As with any teacher's work, a course goes on for its students when its account is removed.
func (s *Server) studentsCourse(ctx context.Context, launch lti.Launch) (course.Course, error) {
	teacher, err := s.Rooms.Accounts.Get(ctx, accountOf(launch))
	if errors.Is(err, account.ErrNotFound) {
		if launch.Custom[lti.CustomAssignment] != "" || launch.Custom[lti.CustomReplay] != "" {
			return course.Course{}, errOtherCoursesLink
		}
		return course.Course{}, refusal.New(refusal.NotFound, "enter.notOpened")
	} else if err != nil {
		return course.Course{}, err
	}
	found, err := s.Rooms.Courses.Get(ctx, teacher.Course)
	if errors.Is(err, course.ErrNotFound) {
		err = refusal.New(refusal.NotFound, "enter.courseDeleted")
	}
	return found, err
}

func (s *Server) noteGrades(ctx context.Context, found course.Course, linked content, launch lti.Launch) error {
	var assignmentID uuid.UUID
	grades, linkID := launch.Grades, launch.ResourceLink.ID
	switch {
	case linked.assignment != nil:
		assignmentID = linked.assignment.ID
	case linked.replay != nil: // a column on such a link is not the one for taking part
		grades.LineItem, linkID = "", ""
	}
	return s.scores.Note(ctx, found.ID, assignmentID, linkID, grades)
}

// instructorsPage returns a page that may stand in the LMS's frame, since it works only with this launch's ticket.
func (s *Server) instructorsPage(ctx context.Context, launch lti.Launch, linked content) (string, error) {
	ticket, err := s.instructorsTicket(ctx, launch)
	if linked.assignment == nil {
		return "lms#ticket=" + ticket, err
	}
	return "lms-results#" + linked.assignment.ID.String() + "~" + ticket, err
}

func (s *Server) instructorsTicket(ctx context.Context, launch lti.Launch) (string, error) {
	return s.Rooms.Accounts.Ticket(ctx, accountOf(launch), launch.Name, instructorSignInLife)
}

// studentsPageFor ends the address with a learner's pass. Anyone else gets an empty one, which makes the browser forget the last learner.
func (s *Server) studentsPageFor(ctx context.Context, launch lti.Launch, found course.Course, linked content) (string, error) {
	page, pass := "course#"+found.ID, ""
	isLearner := launch.IsLearner()
	switch a := linked.assignment; {
	case linked.replay != nil:
		key, err := s.Rooms.ShareWithStudents(ctx, *linked.replay)
		if err != nil {
			return "", err
		}
		page = "replay#" + key
	case a == nil:
	case a.IsPractice:
		page = "practice#" + a.ID.String()
	case isLearner:
		page = "homework#" + a.ID.String()
	default:
		return "", refusal.New(refusal.Forbidden, "enter.notALearner")
	}
	if isLearner {
		who, err := s.Rooms.Learners.Ensure(ctx, found.ID, launch.Subject)
		if err == nil {
			pass, err = s.Rooms.Learners.Pass(ctx, who, learner.PassLife)
		}
		if err != nil {
			return "", err
		}
	}
	return page + "~" + pass, nil
}
