package workspace

import (
	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/protocol"
)

var runHandlers = []handler{
	protocol.Handle((*call).train),
	protocol.Handle((*call).play),
	protocol.Handle((*call).pause),
	protocol.Handle((*call).step),
	protocol.Handle((*call).rewind),
}

func (c *call) train(t protocol.Train) error {
	c.outcome.WantsScreen = true
	return c.Train(int(protocol.ValueOr(t.Epochs, demos.DefaultEpochs)))
}

func (c *call) play(p protocol.Play) error {
	c.outcome.WantsScreen = true
	return c.Play(int(protocol.ValueOr(p.Speed, 1)))
}

func (c *call) pause(protocol.Pause) error {
	c.Pause()
	return nil
}

func (c *call) step(protocol.Step) error {
	c.outcome.WantsScreen = true
	return c.Step()
}

func (c *call) rewind(r protocol.Rewind) (err error) {
	c.outcome.Job, err = c.Rewind(int(*r.Epoch), c.erasures.IsAbuse)
	return err
}
