// Package registry makes, finds and lists rooms, and loads each from storage
// when it is first asked for.
package registry

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"iter"
	"log/slog"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/recording"
	"github.com/chalknet/chalknet/room/refusal"
)

// The errors that a Store reports for ordinary events.
var (
	ErrNotFound  = errors.New("no such room")
	ErrCodeTaken = errors.New("another room has that code")
)

// Store keeps rooms and their journals.
type Store interface {
	// Create stores a room together with its first entry.
	Create(ctx context.Context, identity room.Identity, first room.Entry) error
	ByCode(ctx context.Context, code string) (room.Identity, error)
	ByReplayKey(ctx context.Context, key string) (room.Identity, error)
	// Recent returns at most limit rooms, newest first.
	Recent(ctx context.Context, limit int) ([]room.Identity, error)
	Journal(id uuid.UUID) room.Journal
	// Updates yields every update that the room has stored so far, in order.
	Updates(ctx context.Context, id uuid.UUID) iter.Seq2[[]byte, error]
}

// Registry is safe for concurrent use.
type Registry struct {
	store Store
	log   *slog.Logger

	mu     sync.Mutex // guards the fields below
	byCode map[string]*opening
	closed bool
}

// opening lets a whole hall that reconnects at once share one load.
type opening struct {
	room func() (*room.Room, error)
}

// New returns a registry of the rooms in a store.
func New(store Store, log *slog.Logger) *Registry {
	return &Registry{store: store, log: log, byCode: map[string]*opening{}}
}

// Create makes a room and returns its teacher's token.
func (g *Registry) Create(ctx context.Context, scene demos.Scene) (room.Identity, string, error) {
	first, teacherToken := room.Begin(scene)
	for {
		identity := room.Identity{
			ID: uuid.New(), Code: newCode(), Created: time.Now().Truncate(time.Millisecond),
			JoinKey: rand.Text()[:16], ReplayKey: rand.Text(),
		}
		if err := g.store.Create(ctx, identity, first); !errors.Is(err, ErrCodeTaken) {
			return identity, teacherToken, err
		}
	}
}

// Find returns the room with a code, however the code was typed.
func (g *Registry) Find(typed string) (*room.Room, error) {
	code := tidyCode(typed)
	g.mu.Lock()
	if g.closed {
		g.mu.Unlock()
		return nil, errors.New("the registry is closed")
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
	identity, err := g.store.ByCode(ctx, code)
	if errors.Is(err, ErrNotFound) {
		return nil, refusal.New(refusal.NotFound, "No room has that code. Check it against the screen.")
	}
	if err != nil {
		return nil, err
	}
	return room.Open(ctx, identity, g.store.Journal(identity.ID), g.log)
}

// Recent lists the newest rooms.
func (g *Registry) Recent(ctx context.Context, limit int) ([]room.Identity, error) {
	return g.store.Recent(ctx, limit)
}

// Recording returns a function that streams the recording behind a replay key.
func (g *Registry) Recording(ctx context.Context, replayKey string) (func(io.Writer) error, error) {
	identity, err := g.store.ByReplayKey(ctx, replayKey)
	if errors.Is(err, ErrNotFound) {
		return nil, refusal.New(refusal.NotFound, "There is no recording at this link. Check that you copied all of it.")
	}
	if err != nil {
		return nil, err
	}
	return func(w io.Writer) error {
		return recording.Write(w, identity.Created, g.store.Updates(ctx, identity.ID))
	}, nil
}

// Close closes every room that is loaded.
func (g *Registry) Close() {
	g.mu.Lock()
	loaded := g.byCode
	g.byCode, g.closed = nil, true
	g.mu.Unlock()

	var closing sync.WaitGroup
	for _, entry := range loaded {
		closing.Go(func() {
			if found, err := entry.room(); err == nil {
				found.Close()
			}
		})
	}
	closing.Wait()
}
