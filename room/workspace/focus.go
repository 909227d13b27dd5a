package workspace

import (
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

var focusHandlers = []handler{
	protocol.Handle((*call).turn),
	protocol.Handle((*call).focus),
	protocol.Handle((*call).checkGradient),
	protocol.Handle((*call).endWalk),
}

func (c *call) turn(t protocol.Turn) error { return c.Turn(int(protocol.ValueOr(t.By, 1))) }

func (c *call) focus(f protocol.SetFocus) error {
	var changes []func() error
	offer := func(value *strictjson.Whole, change func(int) error) {
		if value != nil {
			changes = append(changes, func() error { return change(int(*value)) })
		}
	}
	offer(f.Page, c.OpenPage)
	offer(f.Point, c.PickPoint)
	offer(f.Weight, c.PickWeight)
	offer(f.Row, c.ShowRows)
	if f.View != nil {
		changes = append(changes, func() error { return c.ShowView(*f.View) })
	}
	if f.Of != nil {
		changes = append(changes, func() error { return c.EvaluateOn(*f.Of) })
	}
	if f.Cell != nil {
		changes = append(changes, func() error { return c.LightCell(strictjson.Ints(f.Cell)) })
	}
	if len(changes) != 1 {
		return refusal.New(refusal.Malformed, "workspace.badFocus")
	}
	c.outcome.WantsScreen = f.View != nil
	return changes[0]()
}

func (c *call) checkGradient(protocol.CheckGradient) (err error) {
	c.outcome.Job, err = c.CheckGradient()
	return err
}

func (c *call) endWalk(protocol.EndWalk) error {
	c.EndWalk()
	return nil
}
