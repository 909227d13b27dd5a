package registry

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/relay"
)

const (
	// IdleLimit is how long a room stays in memory with nobody in it and nothing training.
	IdleLimit = 5 * time.Minute
	// A student's own room is one of thousands, and quick to load, so it stays for less.
	ownIdleLimit = time.Minute
	sweepEvery   = 30 * time.Second
	// expireEvery is how often the attachments whose grace has run out are let go.
	expireEvery = time.Hour
)

func (g *Registry) sweep() {
	for ticks := time.Tick(sweepEvery); ; {
		select {
		case <-ticks:
			for id, entry := range g.markIdle() {
				entry.close() // first, so that whoever asks meanwhile waits for that
				g.forget(id, entry)
			}
		case <-g.forkShares.overBudget:
			g.evictLargestForks()
		case <-g.closing.Done():
			return
		}
	}
}

// releaseExpired runs until the registry closes. Its first time is soon, since a teacher's laptop may never run for an hour.
func (g *Registry) releaseExpired() {
	for wait := sweepEvery; ; wait = expireEvery {
		select {
		case <-time.After(wait):
		case <-g.closing.Done():
			return
		}
		brief, cancel := context.WithTimeout(g.closing, expireEvery)
		g.finishDeletingCourses(brief)
		g.finishDeletions(brief)
		g.finishTeacherChanges(brief)
		if err := g.store.ReleaseExpired(brief, time.Now()); err != nil && g.closing.Err() == nil {
			g.log.Warn("could not delete the pictures that nothing uses", "error", err)
		}
		cancel()
	}
}

func (g *Registry) markIdle() map[uuid.UUID]*roomLoad {
	g.mu.Lock()
	defer g.mu.Unlock()
	idle := map[uuid.UUID]*roomLoad{}
	for id, entry := range g.byID {
		if loaded := entry.loaded(); loaded == nil || loaded.IsBusy() && !loaded.HasStopped() {
			entry.lastUsed = time.Now()
		} else if time.Since(entry.lastUsed) >= idleLimitOf(loaded) {
			entry.evicted, idle[id] = true, entry
		}
	}
	if len(idle) > 0 {
		g.ids.Clear()
	}
	return idle
}

func idleLimitOf(r Room) time.Duration {
	if len(r.JoinCodes().Code) == ownRoomCodeLength {
		return ownIdleLimit
	}
	return IdleLimit
}

// Running returns the rooms that run on this node.
func (g *Registry) Running() (rooms []Room) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, entry := range g.byID {
		loaded := entry.loaded()
		if _, elsewhere := loaded.(*relay.Follower); loaded != nil && !elsewhere && !loaded.HasStopped() {
			rooms = append(rooms, loaded)
		}
	}
	return rooms
}
