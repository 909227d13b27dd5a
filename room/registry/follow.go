package registry

import (
	"context"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/library"
)

// spreadEdit has every live room, on every node, follow an edit of its lesson.
func (g *Registry) spreadEdit(edit library.Edit) {
	g.followEdit(edit)
	if g.cluster != nil {
		g.cluster.AnnounceEdit(edit)
	}
}

// hearOfEdit is given the zero Edit when this node has been cut off, and so may have missed other news too.
func (g *Registry) hearOfEdit(edit library.Edit) {
	g.followEdit(edit)
	if edit == (library.Edit{}) {
		g.goInBackground(g.rereadListings)
	}
}

// followEdit does not wait for this node's rooms. It includes those that are being loaded, which may have read the list already.
func (g *Registry) followEdit(edit library.Edit) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, entry := range g.byID {
		g.background.Go(func() { g.followOnceLoaded(entry, edit) })
	}
}

// catchUp has one room follow any edit that it has missed.
func (g *Registry) catchUp(id uuid.UUID) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if entry := g.byID[id]; entry != nil {
		g.background.Go(func() { g.followOnceLoaded(entry, library.Edit{}) })
	}
}

// followOnceLoaded passes over a room that another node runs.
func (g *Registry) followOnceLoaded(entry *roomLoad, edit library.Edit) {
	defer func() { _ = recover() }() // a load that panics does so again for each caller, and the request that began it reports that
	loaded, err := entry.room()
	if err != nil {
		return
	}
	switch r := loaded.(type) {
	case *shared:
		g.followInRoom(r.Room, edit)
	case *room.Room:
		g.followInRoom(r, edit)
	}
}

// followInRoom only logs a failure, since the room goes on with the revision that it has, and the next edit tries again.
func (g *Registry) followInRoom(r *room.Room, edit library.Edit) {
	defer r.RecoverPanic()
	ctx := context.Background() // it ends when the room stops
	err := r.FollowLesson(ctx, func(held *demos.Lesson) (*demos.Lesson, error) {
		if !edit.MayConcern(held) {
			return nil, nil
		}
		scope, err := g.lessonScopeOf(ctx, r.ID())
		if err != nil {
			return nil, err
		}
		return g.Library.For(scope).Newer(ctx, held, edit)
	})
	if err != nil && !r.HasStopped() {
		g.log.Warn("a room could not take up an edit of its lesson", "room", r.ID(), "error", err)
	}
}

// lessonScopeOf says whose lessons a room follows and edits. It is read each time, since a room can change hands while it runs.
func (g *Registry) lessonScopeOf(ctx context.Context, id uuid.UUID) (account.Scope, error) {
	listing, err := g.store.ByID(ctx, id)
	if err != nil {
		return account.Scope{}, err
	}
	return g.Accounts.ScopeAround(ctx, listing.Owner)
}

// scopedJournal tells the store whose lessons an entry may replace, beside those of the room's owner.
type scopedJournal struct {
	room.Journal
	registry *Registry
	id       uuid.UUID
}

func (j scopedJournal) Append(ctx context.Context, entry room.Entry) error {
	if len(entry.Lessons) > 0 {
		scope, err := j.registry.lessonScopeOf(ctx, j.id)
		if ignoring(err, ErrNotFound) != nil { // the store reports a deletion in its own way
			return err
		}
		entry.OtherOwners = scope.Inherited
	}
	return j.Journal.Append(ctx, entry)
}

// reopenWatcher is a journal that tells when a class which had ended is open again, and so takes edits again.
type reopenWatcher struct {
	room.Journal
	hasEnded bool
	onReopen func()
}

func (w *reopenWatcher) Append(ctx context.Context, entry room.Entry) error {
	if w.hasEnded && !entry.Summary.Ended {
		w.onReopen()
	}
	w.hasEnded = entry.Summary.Ended
	return w.Journal.Append(ctx, entry)
}
