package registry

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/refusal"
)

// Anyone with a replay link may fork, so forks get little, and for a short while.
const (
	mostForks      = 100
	forkShare      = 0.5 // of one core, for all of them together
	forkCodeLength = 20
	// ForkIdleLimit is how long a fork outlives its last command.
	ForkIdleLimit = 20 * time.Minute
	// When there is no room for another, a fork that has been idle this long gives way.
	forkIdleWhenFull = 3 * time.Minute
)

var errForkGone = refusal.New(refusal.Expired,
	"This lab has closed. Labs close after %.0f idle minutes, sooner if the server is busy, and when it restarts.", ForkIdleLimit.Minutes())

type fork struct {
	*room.Room
	expiry *time.Timer
}

// Fork opens a private lab, and returns its code and its guest's token.
func (g *Registry) Fork(ctx context.Context, from room.Fork) (code, token string, err error) {
	g.forkMu.Lock()
	defer g.forkMu.Unlock()
	if g.forks == nil {
		return "", "", errClosed
	}
	if len(g.forks) >= mostForks && !g.dropIdlestFork() {
		return "", "", refusal.New(refusal.Full, "All %d private labs are in use. Download the scene, or try again in a few minutes.", mostForks)
	}
	identity := room.Identity{ID: uuid.New(), Code: newCode(forkCodeLength), Created: time.Now()}
	r, token, err := room.OpenFork(ctx, identity, from, g.forkAllowance, g.log)
	if err != nil {
		return "", "", err
	}
	g.forks[r.Code] = fork{r, time.AfterFunc(ForkIdleLimit, func() { g.expire(r.Code) })}
	return r.Code, token, nil
}

func (g *Registry) findFork(code string) (*room.Room, error) {
	g.forkMu.Lock()
	defer g.forkMu.Unlock()
	if found, ok := g.forks[code]; ok {
		return found.Room, nil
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
	if left := ForkIdleLimit - found.Idle(); left > 0 {
		found.expiry.Reset(left)
	} else {
		g.dropFork(found)
	}
}

// dropIdlestFork and dropFork need forkMu.
func (g *Registry) dropIdlestFork() bool {
	var idlest fork
	for _, each := range g.forks {
		if each.Idle() >= forkIdleWhenFull && (idlest.Room == nil || each.Idle() > idlest.Idle()) {
			idlest = each
		}
	}
	if idlest.Room != nil {
		g.dropFork(idlest)
	}
	return idlest.Room != nil
}

func (g *Registry) dropFork(f fork) {
	f.expiry.Stop()
	delete(g.forks, f.Code)
	f.Close()
}

func (g *Registry) closeForks() {
	g.forkMu.Lock()
	defer g.forkMu.Unlock()
	for _, each := range g.forks {
		g.dropFork(each)
	}
	g.forks = nil
}
