package server

import (
	"context"
	"errors"

	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/learner"
	"github.com/chalknet/chalknet/room/lti"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

// isLaunched reports whether there is a course with that id whose students can come from an LMS.
func (s *Server) isLaunched(ctx context.Context, courseID string) (bool, error) {
	if courseID == "" {
		return false, nil
	}
	found, err := s.Rooms.Courses.Get(ctx, courseID)
	if err == nil && found.Platform != "" {
		_, err = s.LTI.Platform(ctx, found.Platform)
	}
	if errors.Is(err, course.ErrNotFound) || errors.Is(err, lti.ErrNoPlatform) {
		return false, nil
	}
	return found.Platform != "", err
}

// learnerIn returns the learner of a course whose pass this is, or nil if it says nothing of them there.
// A browser sends its last pass to every room, so a bad one must not shut the door of any but an LMS's course.
func (s *Server) learnerIn(ctx context.Context, courseID, pass string) (*learner.Learner, error) {
	if pass == "" || courseID == "" {
		return nil, nil
	}
	who, refused := s.Rooms.Learners.Holder(ctx, courseID, pass)
	if refused == nil {
		return &who, nil
	}
	if errors.Is(refused, learner.ErrOtherCourse) {
		return nil, nil
	}
	if isLaunched, err := s.isLaunched(ctx, courseID); err != nil || !isLaunched {
		return nil, err
	}
	return nil, refused
}

func (s *Server) learnerInRoom(ctx context.Context, r registry.Room, pass string) (*learner.Learner, error) {
	if pass == "" {
		return nil, nil
	}
	listing, err := s.Rooms.ByID(ctx, r.ID())
	if err != nil && !errors.Is(err, registry.ErrNoListing) { // a fork has none
		return nil, err
	}
	return s.learnerIn(ctx, listing.Course, pass)
}

// needsLaunch reports whether only learners may start an assignment. A seat by its plain link
// would let one of them learn the answers first, or do work for which no score arrives.
func (s *Server) needsLaunch(ctx context.Context, a assignment.Assignment) (bool, error) {
	if a.IsPractice {
		return false, nil
	}
	return s.isLaunched(ctx, a.Course)
}

// seatIn finds a room of their own for a learner, or else for a device.
func (s *Server) seatIn(ctx context.Context, a assignment.Assignment, pass, device string) (none registry.OwnRoom, _ error) {
	who, err := s.learnerIn(ctx, a.Course, pass)
	if err != nil {
		return none, err
	}
	if who == nil {
		if needsLaunch, err := s.needsLaunch(ctx, a); err != nil {
			return none, err
		} else if needsLaunch {
			return none, refusal.New(refusal.Forbidden, "learner.needsLaunch")
		}
		return s.Rooms.Enrol(ctx, a, device)
	}
	own, err := s.Rooms.Enrol(ctx, a, who.Secret)
	if err != nil {
		return none, err
	}
	return own, s.Rooms.Learners.NoteSeat(ctx, *who, a.ID, own.Seat)
}
