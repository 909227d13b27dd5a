package registry

import (
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room"
)

const (
	// IdleLimit is how long a room stays in memory with nobody in it and nothing training.
	IdleLimit  = 5 * time.Minute
	sweepEvery = 30 * time.Second
)

func (g *Registry) sweep() {
	for ticks := time.Tick(sweepEvery); ; {
		select {
		case <-ticks:
			for id, entry := range g.markIdle() {
				g.evict(id, entry)
			}
		case <-g.closed:
			return
		}
	}
}

func (g *Registry) markIdle() map[uuid.UUID]*opening {
	g.mu.Lock()
	defer g.mu.Unlock()
	idle := map[uuid.UUID]*opening{}
	for id, entry := range g.byID {
		if loaded := entry.loaded.Load(); loaded == nil || loaded.IsBusy() && !loaded.HasStopped() {
			entry.lastUsed = time.Now()
		} else if time.Since(entry.lastUsed) >= IdleLimit {
			entry.evicted, idle[id] = true, entry
		}
	}
	if len(idle) > 0 {
		g.ids.Clear()
	}
	return idle
}

// evict keeps the entry until the room has closed, so that whoever asks meanwhile waits for that.
func (g *Registry) evict(id uuid.UUID, entry *opening) {
	entry.close()
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.byID[id] == entry {
		delete(g.byID, id)
	}
}

// Loaded returns the rooms that are in memory.
func (g *Registry) Loaded() (rooms []*room.Room) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, entry := range g.byID {
		if loaded := entry.loaded.Load(); loaded != nil {
			rooms = append(rooms, loaded)
		}
	}
	return rooms
}
