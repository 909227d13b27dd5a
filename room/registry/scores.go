package registry

import (
	"context"
	"encoding/json"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/protocol"
)

// Documents returns the store's small records, for those who keep their own beside the rooms.
func (g *Registry) Documents() document.Store { return g.store }

// IsCluster reports whether other nodes share the store.
func (g *Registry) IsCluster() bool { return g.cluster != nil }

// WorkWatcher is told that a room on this node has stored something that may change a score. It must not block.
// The listing is as it was when the room was loaded.
type WorkWatcher func(listing Listing, hasJustEnded bool)

// WatchWork sets the registry's one watcher.
func (g *Registry) WatchWork(watcher WorkWatcher) { g.workWatcher.Store(&watcher) }

// watchedJournal tells of every entry of a course's class, and of each that writes a student's row of an assignment.
type watchedJournal struct {
	room.Journal
	registry *Registry
	listing  Listing
	hasEnded bool
}

func (g *Registry) watchWorkIn(listing Listing, journal room.Journal) room.Journal {
	return &watchedJournal{journal, g, listing, listing.Ended}
}

func (j *watchedJournal) Append(ctx context.Context, entry room.Entry) error {
	err := j.Journal.Append(ctx, entry) // one that fails may have been stored all the same
	if watcher := j.registry.workWatcher.Load(); watcher != nil && (j.listing.Course != "" || len(entry.Documents) > 0) {
		(*watcher)(j.listing, entry.Summary.Ended && !j.hasEnded)
	}
	j.hasEnded = entry.Summary.Ended
	return err
}

// TakingPart asks a class who took part in it, and loads it if need be.
func (g *Registry) TakingPart(ctx context.Context, listing Listing) (taking classroom.TakingPart, _ error) {
	r, err := g.load(listing.ID, g.open)
	if err != nil {
		return taking, err
	}
	answer, err := r.Query(ctx, room.Query{About: room.AboutTakingPart, From: protocol.Member{Role: protocol.Teacher}})
	if err == nil {
		err = json.Unmarshal(answer, &taking)
	}
	return taking, err
}
