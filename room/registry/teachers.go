package registry

import (
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/course"
)

// endConsoles passes over an uploaded recording, which has none.
func (g *Registry) endConsoles(ctx context.Context, listing Listing) error {
	if listing.Code == "" {
		return nil
	}
	return g.RevokeStaff(ctx, listing.ID)
}

// endConsolesOf looks until it finds no new room, since a console can start another class until it has been ended.
func (g *Registry) endConsolesOf(ctx context.Context, teacherID string) error {
	for ended := map[uuid.UUID]bool{}; ; {
		listings, err := g.List(ctx, account.Scope{Owner: teacherID})
		listings = slices.DeleteFunc(listings, func(l Listing) bool { return ended[l.ID] })
		err = errors.Join(err, forEachAtOnce(listings, func(_ int, l Listing) error { return g.endConsoles(ctx, l) }))
		if err != nil || len(listings) == 0 {
			return err
		}
		for _, l := range listings {
			ended[l.ID] = true
		}
	}
}

// SignOutEverywhere ends a teacher's sign-ins, links and consoles, and leaves their key.
// The sign-in that asks, if any, ends last, so that it can ask again after a failure.
func (g *Registry) SignOutEverywhere(ctx context.Context, teacherID, asking string) error {
	ctx = context.WithoutCancel(ctx)
	if err := g.Accounts.SignOutEverywhere(ctx, teacherID, asking); err != nil {
		return err
	}
	if err := g.endConsolesOf(ctx, teacherID); err != nil {
		return err
	}
	return g.Accounts.SignOutEverywhere(ctx, teacherID, "")
}

// RemoveTeacher ends a teacher's key, sign-ins and consoles, and keeps their work.
// A repeat only finishes what is left, so it spares a class that the host has taken over meanwhile.
func (g *Registry) RemoveTeacher(ctx context.Context, id string) error {
	ctx = context.WithoutCancel(ctx)
	removed, err := g.Accounts.Remove(ctx, id)
	if err != nil {
		return err
	}
	return g.finishRemoval(ctx, removed)
}

func (g *Registry) finishRemoval(ctx context.Context, t account.Teacher) error {
	if !t.HasConsolesLeft {
		return nil
	}
	if err := g.endConsolesOf(ctx, t.ID); err != nil {
		return err
	}
	return g.Accounts.ConsolesEnded(ctx, t.ID)
}

// RestoreTeacher lets a removed teacher back in. An LMS's account gets its course back, since it can work in no other.
func (g *Registry) RestoreTeacher(ctx context.Context, id string) error {
	t, err := g.Accounts.Get(ctx, id)
	if err != nil || !t.IsRemoved() {
		return err
	}
	err = errors.Join(g.finishRemoval(ctx, t), g.finishHandOverFrom(ctx, id))
	if err == nil && t.Course != "" {
		err = g.returnCourse(ctx, t)
	}
	if err != nil {
		return err
	}
	return g.Accounts.Restore(ctx, id)
}

func (g *Registry) returnCourse(ctx context.Context, t account.Teacher) error {
	found, err := g.Courses.Get(ctx, t.Course)
	if errors.Is(err, course.ErrNotFound) {
		return nil
	} else if err != nil || found.Owner == t.ID {
		return err
	}
	_, err = g.beginHandOver(ctx, handOver{From: found.Owner, To: t.ID, OnlyCourse: t.Course})
	return err
}

// finishTeacherChanges takes up the removals and hand-overs that a restart or a failure broke off.
func (g *Registry) finishTeacherChanges(ctx context.Context) {
	teachers, err := g.Accounts.All(ctx)
	for _, t := range teachers {
		err = errors.Join(err, g.finishRemoval(ctx, t))
	}
	begun, listErr := g.handOvers().All(ctx)
	for _, each := range begun {
		err = errors.Join(err, g.finishHandOverFrom(ctx, each.From))
	}
	if err := errors.Join(err, listErr); err != nil && g.closing.Err() == nil {
		g.log.Warn("could not finish removing a teacher or handing over their work yet", "error", err)
	}
}
