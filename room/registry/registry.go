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
	"golang.org/x/sync/errgroup"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/codes"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/learner"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/seal"
)

// The ways in which a code leads to no room.
var (
	ErrNoSuchCode = refusal.New(refusal.NotFound, "server.unknownCode")
	ErrDeleted    = refusal.New(refusal.NotFound, "server.roomDeleted")
)

var errClosed = refusal.New(refusal.Unavailable, "server.shuttingDown")

// Registry is safe for concurrent use.
type Registry struct {
	// Library holds the host's lessons, and through For every teacher's. The registry's rooms follow its edits.
	Library *library.Library
	// Assignments holds those that its students' own rooms belong to.
	Assignments *assignment.List
	Accounts    *account.List
	Courses     *course.List
	Seals       *seal.Box
	Learners    *learner.List

	store   Store
	cluster Cluster // the store, if other nodes share it
	log     *slog.Logger

	mu   sync.Mutex
	byID map[uuid.UUID]*roomLoad // nil once closed
	ids  sync.Map                // of the codes that have been asked for
	// deleted holds the codes of the rooms that this node has seen go, so that their students can be told.
	deleted sync.Map

	closing context.Context
	close   context.CancelFunc
	sweeper sync.WaitGroup
	// background holds the rooms' following of edits, and deletions. It is added to only under mu, while byID is there.
	background        sync.WaitGroup
	stopWatchingEdits func()
	workWatcher       atomic.Pointer[WorkWatcher]

	downloads        downloads
	homework         *homework
	outlines         *outlines
	courseViews      *courseViews
	courseDeletionMu sync.Mutex

	forkShares *forkShares
	forkMu     sync.Mutex
	forks      map[string]fork // nil once closed
}

// roomLoad lets a whole hall that reconnects at once share one load.
type roomLoad struct {
	room   func() (Room, error)
	opened atomic.Value
	// Both are guarded by the registry's mu.
	lastUsed time.Time
	evicted  bool
}

// loaded returns nil until the room is open.
func (o *roomLoad) loaded() Room {
	found, _ := o.opened.Load().(Room)
	return found
}

func (o *roomLoad) close() {
	if found, err := o.room(); err == nil {
		found.Close()
	}
}

// New returns a registry of the rooms in a store, which may be a Cluster.
func New(store Store, log *slog.Logger) *Registry {
	g := &Registry{
		Assignments: assignment.NewList(store), Accounts: account.NewList(store), Courses: course.NewList(store), Seals: seal.New(store),
		store: store, log: log, byID: map[uuid.UUID]*roomLoad{},
		forks: map[string]fork{}, forkShares: newForkShares(), downloads: newDownloads(store), outlines: newOutlines(), courseViews: newCourseViews(),
	}
	g.Learners = learner.NewList(store, g.Seals)
	g.closing, g.close = context.WithCancel(context.Background())
	g.Library, g.stopWatchingEdits = library.New(store, g.spreadEdit), func() {}
	g.homework = newHomework(g.Assignments, log)
	if g.cluster, _ = store.(Cluster); g.cluster != nil {
		g.homework.appendGap = clusterAppendGap
		var err error
		if g.stopWatchingEdits, err = g.cluster.WatchEdits(g.hearOfEdit); err != nil {
			log.Error("this node's rooms will not hear of lessons that are edited through another", "error", err)
		}
	}
	g.sweeper.Go(func() { g.homework.keepFresh(g.closing) })
	g.sweeper.Go(g.sweep)
	g.sweeper.Go(g.releaseExpired)
	return g
}

// Create makes a room and returns its teacher's token. The lesson may be nil.
func (g *Registry) Create(ctx context.Context, ownership account.Ownership, scene demos.Scene, lesson *demos.Lesson) (Listing, string, error) {
	first, teacherToken := room.Begin(scene, lesson)
	title := scene.Title
	if lesson != nil {
		title = lesson.Title
	}
	for {
		listing := Listing{
			ID: uuid.New(), JoinCodes: newJoinCodes(), Created: time.Now(), Ownership: ownership,
			Summary: first.Summary, Title: title, ReplayKey: rand.Text(),
		}
		if err := g.store.Create(ctx, listing, first); err == nil {
			return listing, teacherToken, g.enterCourseOrGo(ctx, listing)
		} else if !errors.Is(err, ErrCodeTaken) {
			return listing, teacherToken, err
		}
	}
}

// Find returns the room or fork that has or once had a code, however it was typed.
func (g *Registry) Find(typed string) (Room, error) {
	code := codes.Tidy(typed)
	if len(code) == forkCodeLength {
		return g.findFork(code)
	}
	id, err := g.idOf(code)
	if err != nil {
		return nil, err
	}
	found, err := g.load(id, g.open)
	if err != nil {
		if errors.Is(err, ErrDeleted) {
			g.deleted.Store(code, true)
		}
		g.ids.Delete(code)
	}
	return found, err
}

type opener func(ctx context.Context, id uuid.UUID) (Room, error)

// load returns a room from memory, or else opens it.
func (g *Registry) load(id uuid.UUID, open opener) (Room, error) {
	g.mu.Lock()
	if g.byID == nil {
		g.mu.Unlock()
		return nil, errClosed
	}
	entry := g.byID[id]
	if entry == nil || entry.evicted || entry.loaded() != nil && entry.loaded().HasStopped() {
		entry = reloadAfter(id, entry, open)
		g.byID[id] = entry
	}
	entry.lastUsed = time.Now()
	g.mu.Unlock()

	found, err := entry.room()
	if err != nil {
		g.forget(id, entry)
	}
	return found, err
}

func (g *Registry) forget(id uuid.UUID, entry *roomLoad) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.byID[id] == entry {
		delete(g.byID, id)
	}
}

// reloadAfter loads a room once its last incarnation, if any, has finished writing.
func reloadAfter(id uuid.UUID, last *roomLoad, open opener) *roomLoad {
	next := &roomLoad{}
	next.room = sync.OnceValues(func() (Room, error) {
		if last != nil {
			last.close()
		}
		opened, err := open(context.Background(), id) // it serves all who wait, so none of them may end it
		if err == nil {
			next.opened.Store(opened)
		}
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
	if !errors.Is(err, ErrNotFound) {
		return listing.ID, err
	}
	if _, wasDeleted := g.deleted.Load(code); wasDeleted {
		return uuid.Nil, ErrDeleted
	}
	return uuid.Nil, ErrNoSuchCode
}

func (g *Registry) open(ctx context.Context, id uuid.UUID) (Room, error) {
	if g.cluster != nil {
		return g.claimOrFollow(ctx, id)
	}
	return g.run(ctx, id, g.store.Journal(id))
}

func (g *Registry) run(ctx context.Context, id uuid.UUID, journal room.Journal) (*room.Room, error) {
	listing, err := g.store.ByID(ctx, id)
	if errors.Is(err, ErrNotFound) {
		return nil, ErrDeleted // its code led here a moment ago
	} else if err != nil {
		return nil, err
	}
	journal = g.watchWorkIn(listing, journal)
	if listing.Assignment != uuid.Nil {
		return g.homework.run(ctx, listing, journal)
	}
	if listing.HasLMS, err = g.hasLMS(ctx, listing); err != nil {
		return nil, err
	}
	watched := &reopenWatcher{Journal: scopedJournal{journal, g, id}, hasEnded: listing.Ended, onReopen: func() { g.catchUp(id) }}
	r, err := room.Open(ctx, listing.Identity, watched, g.log)
	if err == nil {
		g.followInRoom(r, library.Edit{}) // before any screen sees it
	}
	return r, err
}

// ChangeCode gives a room a new way in. Tokens go on working with its old codes.
func ChangeCode(ctx context.Context, r Room) error {
	for {
		if err := r.SetJoinCodes(ctx, newJoinCodes()); !errors.Is(err, ErrCodeTaken) {
			return err
		}
	}
}

func newJoinCodes() room.JoinCodes {
	return room.JoinCodes{Code: codes.New(codeLength), JoinKey: rand.Text()[:16]}
}

// goInBackground does nothing once the registry has closed.
func (g *Registry) goInBackground(work func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.byID != nil {
		g.background.Go(work)
	}
}

// Close closes every room that is loaded.
func (g *Registry) Close() {
	g.mu.Lock()
	loaded := g.byID
	g.byID = nil
	g.mu.Unlock()
	g.close()
	g.stopWatchingEdits()
	g.sweeper.Wait()

	var closing sync.WaitGroup
	closing.Go(g.closeForks)
	for _, entry := range loaded {
		closing.Go(entry.close)
	}
	closing.Wait()
	g.background.Wait()
}

// forEachAtOnce overlaps many small reads, or lets many small writes share one sync. It goes on after a failure.
func forEachAtOnce[T any](all []T, work func(k int, each T) error) error {
	var group errgroup.Group
	group.SetLimit(16)
	for k, each := range all {
		group.Go(func() error { return work(k, each) })
	}
	return group.Wait()
}
