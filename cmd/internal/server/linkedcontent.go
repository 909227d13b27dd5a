package server

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/lti"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

var errOtherCoursesLink = refusal.New(refusal.NotFound, "enter.otherCourse")

// content is what a link in an LMS leads to. With neither field, it is the course itself.
type content struct {
	assignment *assignment.Assignment
	replay     *registry.Listing
}

// linkedContent finds what a link's parameters name, and only inside one course, since any instructor can type them.
// A link to a course needs no check: it leads to the course that it stands in, and so survives being copied.
func (s *Server) linkedContent(ctx context.Context, within course.Course, custom map[string]string) (found content, err error) {
	if id := custom[lti.CustomAssignment]; id != "" {
		found.assignment, err = s.linkedAssignment(ctx, within, id)
	} else if id := custom[lti.CustomReplay]; id != "" {
		found.replay, err = s.linkedReplay(ctx, within, id)
	}
	return found, err
}

func (s *Server) linkedAssignment(ctx context.Context, within course.Course, name string) (*assignment.Assignment, error) {
	id, _ := uuid.Parse(name) // a bad one is simply not found
	a, err := s.Rooms.Assignments.Get(ctx, id)
	switch {
	case errors.Is(err, assignment.ErrNotFound):
		return nil, refusal.New(refusal.NotFound, "enter.assignmentDeleted")
	case err != nil:
		return nil, err
	case a.Course != within.ID:
		return nil, errOtherCoursesLink
	}
	return &a, nil
}

// linkedReplay goes by the recording's id, so that the link outlasts a renewal of its key.
func (s *Server) linkedReplay(ctx context.Context, within course.Course, name string) (*registry.Listing, error) {
	id, _ := uuid.Parse(name) // a bad one is simply not found
	listing, err := s.Rooms.ByID(ctx, id)
	switch {
	case errors.Is(err, registry.ErrNoListing):
		return nil, refusal.New(refusal.NotFound, "enter.replayDeleted")
	case err != nil:
		return nil, err
	case listing.Course != within.ID:
		return nil, errOtherCoursesLink
	case listing.ReplayKey == "":
		return nil, refusal.New(refusal.NotFound, "enter.replayWithdrawn")
	case !listing.HasReplay():
		return nil, refusal.New(refusal.NotFound, "enter.replayNotReady")
	}
	return &listing, nil
}
