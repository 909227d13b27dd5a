package registry

import (
	"cmp"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/share"
)

// maxForkBytes is for all forks together. It holds maxForks of an ordinary scene, or two hundred of the largest.
const maxForkBytes = 512 << 20

// forkShares divides what forks may use evenly among recordings, and each recording's part among its forks.
type forkShares struct {
	time, jobs share.Owners[uuid.UUID]
	bytes      atomic.Int64
	// overBudget gets a value when the forks hold more than maxForkBytes.
	overBudget chan struct{}
}

func newForkShares() *forkShares {
	f := &forkShares{overBudget: make(chan struct{}, 1)}
	f.time.Within = share.New(share.Limit{Cores: 0.5, Burst: 200 * time.Millisecond})
	f.jobs.Within = share.New(share.Limit{Turns: 4})
	return f
}

// forkPart is what one fork has of those shares.
type forkPart struct {
	room.Shares
	bytes atomic.Int64
	// release must be called once the fork has stopped.
	release func()
}

func (f *forkShares) partFor(source uuid.UUID) *forkPart {
	part := &forkPart{}
	var releaseTime, releaseJobs func()
	part.Time, releaseTime = f.time.Hold(source)
	part.Jobs, releaseJobs = f.jobs.Hold(source)
	part.Weigh = func(bytes int) {
		if f.bytes.Add(int64(bytes)-part.bytes.Swap(int64(bytes))) > maxForkBytes {
			select {
			case f.overBudget <- struct{}{}:
			default:
			}
		}
	}
	part.release = func() {
		part.Weigh(0)
		releaseTime()
		releaseJobs()
	}
	return part
}

// evictLargestForks closes the largest fork of the recording whose forks hold the most, until the rest fit.
func (g *Registry) evictLargestForks() {
	g.forkMu.Lock()
	defer g.forkMu.Unlock()
	for g.forkShares.bytes.Load() > maxForkBytes && len(g.forks) > 0 {
		held := map[uuid.UUID]int64{}
		for _, each := range g.forks {
			held[each.source] += each.part.bytes.Load()
		}
		g.dropFork(slices.MaxFunc(slices.Collect(maps.Values(g.forks)), func(a, b fork) int {
			return cmp.Or(cmp.Compare(held[a.source], held[b.source]), cmp.Compare(a.part.bytes.Load(), b.part.bytes.Load()))
		}))
	}
}
