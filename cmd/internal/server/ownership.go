package server

// Every route that takes a key finds what it works on through this file, so that nobody reaches another teacher's work.
// What is somebody else's is refused as if it were not there.

import (
	"cmp"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

const callerKey = "caller"

type (
	lessonHandler func(c echo.Context, lesson *demos.Lesson) error
	courseHandler func(c echo.Context, found course.Course) error
)

// needKey admits the host key, a teacher's key and a teacher's sign-in.
func (s *Server) needKey(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		caller, err := s.identify(c)
		if err != nil {
			return err
		}
		c.Set(callerKey, caller)
		return next(c)
	}
}

// checkAgain serves the rest of a request only if its key, and any byOwn lookup in rest, still pass. A removal or a hand-over
// may have overtaken the request, above all while its body arrived. One that comes after this check finds what the request has stored.
func (s *Server) checkAgain(c echo.Context, rest echo.HandlerFunc) error { return s.needKey(rest)(c) }

func (s *Server) identify(c echo.Context) (account.Caller, error) {
	if s.hasHostKey(c) {
		return s.Rooms.Accounts.HostCaller(c.Request().Context())
	}
	return s.Rooms.Accounts.Authenticate(c.Request().Context(), bearer(c))
}

func (s *Server) hasHostKey(c echo.Context) bool {
	key := bearer(c)
	return key != "" && sameSecret(key, s.HostKey)
}

// needHostKey reads nothing from the store for the host, so that metrics are served while that is down.
func (s *Server) needHostKey(next echo.HandlerFunc) echo.HandlerFunc {
	refuse := s.needKey(func(echo.Context) error { return refusal.New(refusal.Forbidden, "server.hostOnly") })
	return func(c echo.Context) error {
		if s.hasHostKey(c) {
			return next(c)
		}
		return refuse(c)
	}
}

// callerOf panics on a route that lacks needKey, which would otherwise act as the host.
func callerOf(c echo.Context) account.Caller { return c.Get(callerKey).(account.Caller) }

// checkOwner turns the result of a lookup into missing if what it found is not the caller's.
func checkOwner(c echo.Context, owner string, lookupErr, missing error) error {
	if lookupErr == nil && !callerOf(c).Has(owner) {
		return missing
	}
	return lookupErr
}

// ownershipIn returns the ownership of something new that the caller puts in one of their courses, or with no id in none.
func (s *Server) ownershipIn(c echo.Context, courseID string) (account.Ownership, error) {
	caller := callerOf(c)
	if courseID = cmp.Or(courseID, caller.Course); courseID == "" {
		return account.Ownership{Owner: caller.Owner}, nil
	}
	found, err := s.ownCourse(c, courseID)
	return account.Ownership{Owner: found.Owner, Course: found.ID}, err
}

func (s *Server) ownCourse(c echo.Context, id string) (course.Course, error) {
	found, err := s.Rooms.Courses.Get(c.Request().Context(), id)
	return found, checkOwner(c, found.Owner, err, course.ErrNotFound)
}

// ownLessons is the library as the caller sees it.
func (s *Server) ownLessons(c echo.Context) *library.Library {
	return s.Rooms.Library.For(callerOf(c).Scope)
}

func (s *Server) byOwnLesson(handle lessonHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		lesson, err := s.ownLessons(c).Lesson(c.Request().Context(), c.Param("id"))
		if err != nil {
			return err
		}
		return handle(c, lesson)
	}
}

// byOwnItem finds one of the caller's rooms or recordings by its id.
func (s *Server) byOwnItem(handle listingHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		id, _ := uuid.Parse(c.Param("id")) // a bad one is simply not found
		listing, err := s.Rooms.ByID(c.Request().Context(), id)
		if err := checkOwner(c, listing.Owner, err, registry.ErrNoListing); err != nil {
			return err
		}
		if listing.Assignment != uuid.Nil { // a student's room is reached only through its assignment
			return registry.ErrNoListing
		}
		return handle(c, listing)
	}
}

// byOwnRoom finds one of the caller's rooms by its code.
func (s *Server) byOwnRoom(handle func(c echo.Context, r registry.Room, listing registry.Listing) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		r, err := s.findRoom(c)
		if err != nil {
			return err
		}
		listing, err := s.Rooms.ByID(c.Request().Context(), r.ID())
		if err := checkOwner(c, listing.Owner, err, registry.ErrNoSuchCode); err != nil {
			return err
		}
		if listing.Assignment != uuid.Nil {
			return registry.ErrNoSuchCode
		}
		return handle(c, r, listing)
	}
}

func (s *Server) byOwnAssignment(handle assignmentHandler) echo.HandlerFunc {
	return s.byAssignment(func(c echo.Context, a assignment.Assignment) error {
		if err := checkOwner(c, a.Owner, nil, assignment.ErrNotFound); err != nil {
			return err
		}
		return handle(c, a)
	})
}

func (s *Server) byOwnCourse(handle courseHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		found, err := s.ownCourse(c, c.Param("id"))
		if err != nil {
			return err
		}
		return handle(c, found)
	}
}
