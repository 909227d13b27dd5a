// Package registry makes, finds, lists and deletes rooms, and loads each from
// storage when it is first asked for.
package registry

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/refusal"
)

const noSuchCode = "No room has that code. Check it against the screen."

var errClosed = refusal.New(refusal.Unavailable, "The server is shutting down. Try again in a moment.")

// Registry is safe for concurrent use.
type Registry struct {
	store Store
	log   *slog.Logger

	mu       sync.Mutex
	byID     map[uuid.UUID]*opening // nil once closed
	ids      sync.Map               // of the codes that have been asked for
	changing sync.Mutex             // keeps a room's code the one that was stored last

	closed  chan struct{}
	sweeper sync.WaitGroup

	forkAllowance *room.Allowance
	forkMu        sync.Mutex
	forks         map[string]fork // nil once closed
}

// opening lets a whole hall that reconnects at once share one load.
type opening struct {
	room   func() (*room.Room, error)
	loaded atomic.Pointer[room.Room]
	// Both are guarded by the registry's mu.
	lastUsed time.Time
	evicted  bool
}

func (o *opening) close() {
	if found, err := o.room(); err == nil {
		found.Close()
	}
}

// New returns a registry of the rooms in a store.
func New(store Store, log *slog.Logger) *Registry {
	g := &Registry{
		closed: make(chan struct{}),
		store:  store, log: log, byID: map[uuid.UUID]*opening{},
		forks: map[string]fork{}, forkAllowance: room.NewAllowance(forkShare),
	}
	g.sweeper.Go(g.sweep)
	return g
}

// Create makes a room and returns its teacher's token. The lesson may be nil.
func (g *Registry) Create(ctx context.Context, scene demos.Scene, lesson *demos.Lesson) (Listing, string, error) {
	first, teacherToken := room.Begin(scene, lesson)
	title := scene.Title
	if lesson != nil {
		title = lesson.Title
	}
	for {
		listing := Listing{
			Identity: room.Identity{ID: uuid.New(), Door: newDoor(), Created: time.Now()},
			Summary:  first.Summary, Title: title, ReplayKey: rand.Text(),
		}
		if err := g.store.Create(ctx, listing, first); !errors.Is(err, ErrCodeTaken) {
			return listing, teacherToken, err
		}
	}
}

// Find returns the room or fork that has or once had a code, however it was typed.
func (g *Registry) Find(typed string) (*room.Room, error) {
	code := TidyCode(typed)
	if len(code) == forkCodeLength {
		return g.findFork(code)
	}
	id, err := g.idOf(code)
	if err != nil {
		return nil, err
	}
	g.mu.Lock()
	if g.byID == nil {
		g.mu.Unlock()
		return nil, errClosed
	}
	entry := g.byID[id]
	if entry == nil || entry.evicted || entry.loaded.Load() != nil && entry.loaded.Load().HasStopped() {
		entry = g.reopening(id, entry)
		g.byID[id] = entry
	}
	entry.lastUsed = time.Now()
	g.mu.Unlock()

	found, err := entry.room()
	if err != nil {
		g.ids.Delete(code)
		g.mu.Lock()
		if g.byID[id] == entry {
			delete(g.byID, id)
		}
		g.mu.Unlock()
	}
	return found, err
}

// reopening loads a room once its last incarnation, if any, has finished writing.
func (g *Registry) reopening(id uuid.UUID, last *opening) *opening {
	next := &opening{}
	next.room = sync.OnceValues(func() (*room.Room, error) {
		if last != nil {
			last.close()
		}
		opened, err := g.open(id)
		next.loaded.Store(opened)
		return opened, err
	})
	return next
}

func (g *Registry) idOf(code string) (uuid.UUID, error) {
	if id, known := g.ids.Load(code); known {
		return id.(uuid.UUID), nil
	}
	listing, err := g.store.ByCode(context.Background(), code)
	if err == nil {
		g.ids.Store(code, listing.ID)
	}
	return listing.ID, explainMissing(err, noSuchCode)
}

// open serves every caller that waits on it, so no one caller's context may end it.
func (g *Registry) open(id uuid.UUID) (*room.Room, error) {
	ctx := context.Background()
	listing, err := g.store.ByID(ctx, id)
	if err != nil {
		return nil, explainMissing(err, noSuchCode)
	}
	return room.Open(ctx, listing.Identity, g.store.Journal(id), g.log)
}

// ChangeCode gives a room a new way in. Tokens go on working with its old codes.
func (g *Registry) ChangeCode(ctx context.Context, r *room.Room) error {
	g.changing.Lock()
	defer g.changing.Unlock()
	for {
		door := newDoor()
		err := g.store.SetDoor(ctx, r.ID, door)
		if err == nil {
			r.SetDoor(door)
		}
		if !errors.Is(err, ErrCodeTaken) {
			return err
		}
	}
}

func newDoor() room.Door { return room.Door{Code: newCode(codeLength), JoinKey: rand.Text()[:16]} }

// Close closes every room that is loaded.
func (g *Registry) Close() {
	g.mu.Lock()
	loaded := g.byID
	g.byID = nil
	g.mu.Unlock()
	close(g.closed)
	g.sweeper.Wait()

	var closing sync.WaitGroup
	closing.Go(g.closeForks)
	for _, entry := range loaded {
		closing.Go(entry.close)
	}
	closing.Wait()
}
