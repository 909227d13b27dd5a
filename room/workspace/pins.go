package workspace

import (
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

var pinHandlers = []handler{
	protocol.Handle((*call).pinRun),
	protocol.Handle((*call).unpinRun),
}

func (c *call) pinRun(p protocol.PinRun) error {
	return c.changePins(func() error { return c.PinRun(p.Label) })
}

func (c *call) unpinRun(u protocol.UnpinRun) error {
	return c.changePins(func() error { return c.UnpinRun(int(*u.Pin)) })
}

// changePins notes only the pins for Undo, so that taking the change back loses no training.
func (c *call) changePins(change func() error) error {
	before := c.Pins()
	err := change()
	if err == nil && c.erasures != nil {
		c.outcome.Undo = &Undo{pins: &before, isEmpty: lab.ArePinsSame(before, c.Pins())}
	}
	return err
}
