package room

import (
	"context"
	"encoding/json"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/lru"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/share"
)

// gridsAtOnce take turns within the room's share, so that a quick one need not wait for a slow one. Each may hold 10 MB.
const gridsAtOnce = 4

// grids holds the latest answers about the surface, so that a whole class that asks at once has one computed.
type grids struct {
	// askers admits a few members at a time, by their number. Whoever has kept the others waiting least goes next.
	askers share.Owners[int]
	// pairs admits one query at a time for each pair of weights, so that the next finds its answer ready.
	pairs   share.Owners[[2]int]
	answers *lru.Cache[gridKey, json.RawMessage]
}

type gridKey struct {
	version int // of the lab on disk
	weights [2]int
}

func newGrids() *grids {
	return &grids{
		askers:  share.Owners[int]{Within: share.New(share.Limit{Turns: gridsAtOnce}), Each: share.Limit{Queue: maxWaitingQueries}},
		answers: lru.New[gridKey, json.RawMessage](256 << 10),
	}
}

// grid answers a query about the cost over two weights, as the room stands on disk.
func (r *Room) grid(ctx context.Context, q Query) (line json.RawMessage, _ error) {
	answer := func(ctx context.Context) error {
		view, private, version := r.shown.copy()
		if work := private.homework; work != nil && !work.Views && view.Focus.View != demos.SurfaceView {
			return refusal.New(refusal.Forbidden, "homework.surfaceIsOff") // it shows where training will go
		}
		key, isKnown := gridKey{version, q.Weights}, false
		if line, isKnown = r.grids.answers.Get(key); isKnown {
			return nil
		}
		grid, err := lab.GridOf(ctx, &view.View, private.exact, q.Weights)
		if err != nil {
			return err
		}
		line = protocol.Line(grid)
		r.grids.answers.Put(key, line, len(line))
		return nil
	}
	err := r.grids.askers.Do(ctx, q.From.Number, func() error {
		return r.grids.pairs.Do(ctx, q.Weights, func() error { return r.allowance.forLongQuery(ctx, answer) })
	})
	return line, err
}
