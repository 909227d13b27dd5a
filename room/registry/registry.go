// Package registry makes, finds, lists and deletes rooms, and loads each from
// storage when it is first asked for.
package registry

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/refusal"
)

const untitled = "Untitled class"

var errClosed = refusal.New(refusal.Unavailable, "The server is shutting down. Try again in a moment.")

// Registry is safe for concurrent use.
type Registry struct {
	store Store
	log   *slog.Logger

	mu     sync.Mutex
	byCode map[string]*opening // nil once closed

	forkAllowance *room.Allowance
	forkMu        sync.Mutex
	forks         map[string]fork // nil once closed
}

// opening lets a whole hall that reconnects at once share one load.
type opening struct {
	room func() (*room.Room, error)
}

func (o *opening) close() {
	if found, err := o.room(); err == nil {
		found.Close()
	}
}

// New returns a registry of the rooms in a store.
func New(store Store, log *slog.Logger) *Registry {
	return &Registry{
		store: store, log: log, byCode: map[string]*opening{},
		forks: map[string]fork{}, forkAllowance: room.NewAllowance(forkShare),
	}
}

// Create makes a room and returns its teacher's token.
func (g *Registry) Create(ctx context.Context, scene demos.Scene) (Listing, string, error) {
	first, teacherToken := room.Begin(scene)
	for {
		listing := Listing{
			Identity: room.Identity{ID: uuid.New(), Code: newCode(codeLength), JoinKey: rand.Text()[:16], Created: time.Now()},
			Summary:  first.Summary, Title: cmp.Or(scene.Title, untitled), ReplayKey: rand.Text(),
		}
		if err := g.store.Create(ctx, listing, first); !errors.Is(err, ErrCodeTaken) {
			return listing, teacherToken, err
		}
	}
}

// Find returns the room or fork with a code, however the code was typed.
func (g *Registry) Find(typed string) (*room.Room, error) {
	code := tidyCode(typed)
	if len(code) == forkCodeLength {
		return g.findFork(code)
	}
	g.mu.Lock()
	if g.byCode == nil {
		g.mu.Unlock()
		return nil, errClosed
	}
	entry := g.byCode[code]
	if entry == nil {
		entry = &opening{sync.OnceValues(func() (*room.Room, error) { return g.open(code) })}
		g.byCode[code] = entry
	}
	g.mu.Unlock()

	found, err := entry.room()
	if err != nil {
		g.mu.Lock()
		if g.byCode[code] == entry {
			delete(g.byCode, code)
		}
		g.mu.Unlock()
	}
	return found, err
}

// open serves every caller that waits on it, so no one caller's context may end it.
func (g *Registry) open(code string) (*room.Room, error) {
	ctx := context.Background()
	listing, err := g.store.ByCode(ctx, code)
	if err != nil {
		return nil, explainMissing(err, "No room has that code. Check it against the screen.")
	}
	return room.Open(ctx, listing.Identity, g.store.Journal(listing.ID), g.log)
}

// Close closes every room that is loaded.
func (g *Registry) Close() {
	g.mu.Lock()
	loaded := g.byCode
	g.byCode = nil
	g.mu.Unlock()

	var closing sync.WaitGroup
	closing.Go(g.closeForks)
	for _, entry := range loaded {
		closing.Go(entry.close)
	}
	closing.Wait()
}
