package workspace

import "github.com/chalknet/chalknet/room/protocol"

var pinHandlers = []handler{
	protocol.Handle((*call).pinRun),
	protocol.Handle((*call).unpinRun),
}

func (c *call) pinRun(p protocol.PinRun) error {
	return c.undoably(func() error { return c.PinRun(p.Label) })
}

func (c *call) unpinRun(u protocol.UnpinRun) error {
	return c.undoably(func() error { return c.UnpinRun(int(*u.Pin)) })
}
