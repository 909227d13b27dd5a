package balls

import (
	"context"

	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lru"
	"github.com/chalknet/chalknet/room/protocol"
)

// journey is how one ball rolled. It never changes.
type journey struct {
	path   protocol.BallPath
	end    spot
	travel []float64 // how far it went in each epoch
}

// journeyKey is all that a journey depends on.
type journeyKey struct {
	surface             string
	training            nn.Training
	seed                int64
	x, y, start         [2]float64
	id                  int
	from, epochs, balls int
}

var sharedJourneys = lru.NewLasting[journeyKey, journey](8 << 20)

// Share names the balls that other rooms roll too, whose paths are then worked out once for all of them.
func (p *Plan) Share(isShared func(id int) bool) { p.isShared = isShared }

func (p *Plan) journeyOf(ctx context.Context, id int, g ground) (rolled journey, err error) {
	isShared := p.isShared != nil && p.isShared(id)
	key := journeyKey{p.roll.Key, p.roll.Training, p.seed, p.roll.X, p.roll.Y, p.starts[id], id, p.roll.From, p.roll.Epochs, len(p.starts)}
	if isShared {
		if known, isKnown := sharedJourneys.Get(key); isKnown {
			return known, nil
		}
	}
	rolled.travel = make([]float64, p.roll.Epochs+1)
	rolled.path, err = p.pathOf(ctx, id, g.descent, rolled.travel)
	rolled.end = g.spotOf(g.descent.Place())
	if isShared && err == nil {
		const cornerBytes = 24
		sharedJourneys.Put(key, rolled, 8*len(rolled.travel)+cornerBytes*cap(rolled.path.Corners))
	}
	return rolled, err
}
