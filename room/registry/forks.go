package registry

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/codes"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/share"
)

// Anyone with a replay link may fork, so forks get little, and for a short while.
const (
	maxForks = 1000
	// When there is no room for another, a fork that has been idle this long gives way.
	forkIdleWhenFull = 3 * time.Minute
)

var errForkGone = refusal.New(refusal.Expired, "server.labClosed", "minutes", protocol.ForkIdleLimit.Minutes())

type fork struct {
	Room
	Idle   func() time.Duration
	source uuid.UUID // its recording
	part   *forkPart
	expiry *time.Timer
}

// Fork opens a private lab, and returns its code and its guest's token. Reading where it
// starts from is work too, so that counts against the recording with the rest.
func (g *Registry) Fork(ctx context.Context, source uuid.UUID, readStart func() (classroom.Fork, error)) (code, token string, err error) {
	code = codes.New(forkCodeLength)
	identity, part := room.Identity{ID: forkID(code), Code: code, Created: time.Now()}, g.forkShares.partFor(source)
	var r *room.Room
	err = part.Time.Part(share.Limit{}).Do(ctx, func() error {
		from, err := readStart()
		if err == nil {
			r, token, err = room.OpenFork(ctx, identity, from, part.Shares, g.log)
		}
		return err
	})
	var served Room = r
	if err == nil && g.cluster != nil {
		served, err = g.share(r, identity.ID.String(), func() {})
	}
	if err != nil {
		part.release()
		return "", "", err
	}
	return code, token, g.keepFork(code, fork{Room: served, Idle: r.Idle, source: source, part: part})
}

// keepFork closes the fork if there is no room for it.
func (g *Registry) keepFork(code string, f fork) error {
	g.forkMu.Lock()
	defer g.forkMu.Unlock()
	f.expiry = time.AfterFunc(protocol.ForkIdleLimit, func() { g.expire(code) })
	if g.forks == nil {
		g.dropFork(f)
		return errClosed
	}
	if len(g.forks) >= maxForks && !g.makeRoomForFork(f.source) {
		g.dropFork(f)
		return refusal.New(refusal.Full, "server.noFreeLab", "count", maxForks)
	}
	g.forks[code] = f
	return nil
}

// Forks counts those that are open on this node.
func (g *Registry) Forks() int {
	g.forkMu.Lock()
	defer g.forkMu.Unlock()
	return len(g.forks)
}

// forkID lets any node find a fork by its code, though nothing of it is stored.
func forkID(code string) uuid.UUID { return uuid.NewSHA1(uuid.Nil, []byte(code)) }

func (g *Registry) findFork(code string) (Room, error) {
	g.forkMu.Lock()
	found, isHere := g.forks[code]
	g.forkMu.Unlock()
	switch {
	case isHere && !found.HasStopped():
		return found.Room, nil
	case g.cluster != nil:
		return g.load(forkID(code), g.followFork)
	}
	return nil, errForkGone
}

func (g *Registry) expire(code string) {
	g.forkMu.Lock()
	defer g.forkMu.Unlock()
	found, ok := g.forks[code]
	if !ok {
		return
	}
	if left := protocol.ForkIdleLimit - found.Idle(); left > 0 {
		found.expiry.Reset(left)
	} else {
		g.dropFork(found)
	}
}

// makeRoomForFork closes a fork that is idle, or else one of the recording that has
// the most, so that no one link can shut the others out. It needs forkMu, as does dropFork.
func (g *Registry) makeRoomForFork(source uuid.UUID) bool {
	counts := map[uuid.UUID]int{}
	for _, each := range g.forks {
		counts[each.source]++
	}
	idlest := slices.SortedFunc(maps.Values(g.forks), func(a, b fork) int { return cmp.Compare(b.Idle(), a.Idle()) })
	most := slices.Max(slices.Collect(maps.Values(counts)))
	for _, each := range idlest {
		if each.Idle() >= forkIdleWhenFull || counts[each.source] == most && most > counts[source]+1 {
			g.dropFork(each)
			return true
		}
	}
	return false
}

func (g *Registry) dropFork(f fork) {
	f.expiry.Stop()
	delete(g.forks, f.JoinCodes().Code)
	f.Close()
	f.part.release()
}

func (g *Registry) closeForks() {
	g.forkMu.Lock()
	defer g.forkMu.Unlock()
	for _, each := range g.forks {
		g.dropFork(each)
	}
	g.forks = nil
}
