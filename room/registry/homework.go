package registry

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/assignment"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/share"
)

// refreshEvery is how long a node may take to learn of a change to an assignment through another.
const refreshEvery = 2 * time.Second

// clusterAppendGap keeps homework's frames from filling a cluster's store, where each append is a write of its own to three servers.
// On a single server, appends that come together share one.
const clusterAppendGap = 15 * time.Millisecond

// homework holds the assignments that have rooms running on this node.
type homework struct {
	list *assignment.List
	log  *slog.Logger
	// time is half of the processor, divided evenly among assignments and then among their rooms. The rest is for classes.
	time      share.Owners[uuid.UUID]
	jobs      *share.Share
	bytes     atomic.Int64
	appendGap time.Duration

	mu   sync.Mutex // guards open, and the holders and rooms of each
	open map[uuid.UUID]*openAssignment
}

type openAssignment struct {
	*assignment.Live
	load func() error // which sets Live
	time *share.Share
	// isLingering says that it is being held for the next newcomer.
	isLingering atomic.Bool

	holders int
	rooms   map[*room.Room]bool

	refreshing sync.Mutex // guards told, and keeps an older reading from overtaking a newer one
	told       protocol.Terms
}

func newHomework(list *assignment.List, log *slog.Logger) *homework {
	h := &homework{list: list, log: log, jobs: share.New(share.Limit{Turns: 4}), open: map[uuid.UUID]*openAssignment{}}
	cores := runtime.GOMAXPROCS(0)
	turns := max(cores/2, 1)
	h.time.Within = share.New(share.Limit{Turns: turns, Cores: float64(cores) / 2, Burst: 200 * time.Millisecond})
	h.time.Each = share.Limit{Turns: turns}
	return h
}

// hold keeps an assignment open until release is called. A whole class that arrives at once shares one load.
func (h *homework) hold(id uuid.UUID) (_ *openAssignment, release func(), _ error) {
	processor, releaseProcessor := h.time.Hold(id)
	h.mu.Lock()
	open := h.open[id]
	if open == nil {
		open = &openAssignment{time: processor, rooms: map[*room.Room]bool{}}
		open.load = sync.OnceValue(func() error {
			a, err := h.list.Get(context.Background(), id)
			if err == nil {
				open.Live, err = h.list.Open(context.Background(), a)
			}
			return err
		})
		h.open[id] = open
	}
	open.holders++
	h.mu.Unlock()
	release = func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		if open.holders--; open.holders == 0 {
			delete(h.open, id)
		}
		releaseProcessor()
	}
	if err := open.load(); err != nil {
		release()
		return nil, nil, err
	}
	return open, release, nil
}

// linger calls release, but keeps one hold for a while, so that the next newcomer finds the assignment open.
func (a *openAssignment) linger(release func()) {
	if a.isLingering.Swap(true) {
		release()
		return
	}
	time.AfterFunc(ownIdleLimit, func() {
		a.isLingering.Store(false)
		release()
	})
}

// run opens a student's own room.
func (h *homework) run(ctx context.Context, listing Listing, journal room.Journal) (*room.Room, error) {
	open, release, err := h.hold(listing.Assignment)
	if err != nil {
		return nil, err
	}
	var bytes atomic.Int64
	isTooHeavy := make(chan struct{}, 1)
	weigh := func(now int) {
		if mustClose(now, h.bytes.Add(int64(now)-bytes.Swap(int64(now)))) && len(isTooHeavy) == 0 {
			isTooHeavy <- struct{}{}
		}
	}
	shares := room.Shares{Time: open.time, Jobs: h.jobs, Weigh: weigh, AppendGap: h.appendGap}
	r, err := room.OpenOwn(ctx, listing.Identity, journal, enrolment{open.Live, h.list, listing}, shares, h.log)
	if err != nil {
		release()
		return nil, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	open.rooms[r] = true
	go func() {
		select {
		case <-isTooHeavy:
			r.Close()
		case <-r.Stopped():
		}
		weigh(0)
		h.mu.Lock()
		delete(open.rooms, r)
		h.mu.Unlock()
		release()
	}()
	return r, nil
}

// mustClose reports whether a student's room holds too much memory, given what all such rooms hold.
// It opens again as it was, but without its history.
func mustClose(bytes int, total int64) bool {
	return total > 768<<20 && bytes > 4<<20 || total > 1536<<20 && bytes > 1<<20
}

// keepFresh brings every open assignment up to date, again and again until ctx ends.
func (h *homework) keepFresh(ctx context.Context) {
	for ticks := time.Tick(refreshEvery); ; {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
		h.mu.Lock()
		ids := slices.Collect(maps.Keys(h.open))
		h.mu.Unlock()
		for _, id := range ids {
			h.refresh(ctx, id)
		}
	}
}

// refresh tells an assignment's rooms of a change in its terms, or closes them if it has been deleted.
// If the store cannot be read, they go on as they are.
func (h *homework) refresh(ctx context.Context, id uuid.UUID) {
	h.mu.Lock()
	open := h.open[id]
	h.mu.Unlock()
	if open == nil || open.load() != nil {
		return
	}
	open.refreshing.Lock()
	defer open.refreshing.Unlock()
	isDeleted := errors.Is(open.Refresh(ctx), assignment.ErrNotFound)
	terms := open.Terms()
	if terms == open.told && !isDeleted {
		return
	}
	open.told = terms
	h.mu.Lock()
	rooms := slices.Collect(maps.Keys(open.rooms))
	h.mu.Unlock()
	var closing sync.WaitGroup
	for _, r := range rooms {
		if isDeleted {
			closing.Go(r.Close)
		} else {
			r.FollowTerms()
		}
	}
	closing.Wait()
}
