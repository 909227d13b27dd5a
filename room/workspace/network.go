package workspace

import (
	"math/rand/v2"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

var networkHandlers = []handler{
	protocol.Handle((*call).configure),
	protocol.Handle((*call).setNeuron),
	protocol.Handle((*call).setWeights),
	protocol.Handle((*call).reset),
	protocol.Handle((*call).reseed),
}

func (c *call) configure(settings protocol.Configure) error {
	if settings.Controls() == 0 {
		return refusal.New(refusal.Malformed, "workspace.noSettings")
	}
	before := c.Setup()
	err := c.undoably(func() error { return c.Configure(settings.Settings) })
	if now, undo := c.Setup(), c.outcome.Undo; undo != nil && now.Network.Fits(before.Network) && now.DrawsLike(before) {
		undo.gesture = gesture{settingsDrag, int(settings.Controls())}
	}
	return err
}

func (c *call) setNeuron(n protocol.SetNeuron) error {
	if n.W == nil && n.B == nil {
		return refusal.New(refusal.Malformed, "workspace.emptyNeuron")
	}
	return c.byHand(func() error { return c.SetNeuron(int(*n.Layer), int(*n.Neuron), n.W, n.B) })
}

func (c *call) setWeights(w protocol.SetWeights) error {
	return c.byHand(func() error { return c.SetWeights(strictjson.Ints(w.Weights), w.Values) })
}

// byHand makes a change to the weights, which may be one of many in a drag.
func (c *call) byHand(change func() error) error {
	err := c.undoably(change)
	if undo := c.outcome.Undo; undo != nil {
		undo.gesture = gesture{kind: weightDrag}
	}
	return err
}

func (c *call) reset(protocol.Reset) error {
	return c.undoably(func() error {
		c.Reset()
		return nil
	})
}

func (c *call) reseed(r protocol.Reseed) error {
	// A seed is short enough to read out, and never the one that is already there.
	const seeds = 99_999
	another := 1 + (max(c.Setup().Seed, 0)+rand.Int64N(seeds-1))%seeds
	return c.undoably(func() error {
		c.Reseed(int64(protocol.ValueOr(r.Seed, strictjson.Whole(another))))
		return nil
	})
}
