package room

import (
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/refusal"
)

type turn struct {
	envelope
	By *strictjson.Whole `json:"by"`
}

func (t turn) apply(c *call) error { return c.lab.Turn(int(valueOr(t.By, 1))) }

// focus changes one thing about what is shown.
type focus struct {
	envelope
	View   *string            `json:"view"`
	Page   *strictjson.Whole  `json:"page"`
	Point  *strictjson.Whole  `json:"point"`
	Weight *strictjson.Whole  `json:"weight"`
	Row    *strictjson.Whole  `json:"row"`
	Cell   []strictjson.Whole `json:"cell"`
}

func (f focus) apply(c *call) error {
	var changes []func() error
	for field, change := range map[**strictjson.Whole]func(int) error{
		&f.Page: c.lab.OpenPage, &f.Point: c.lab.PickPoint, &f.Weight: c.lab.PickWeight, &f.Row: c.lab.ShowRows,
	} {
		if value := *field; value != nil {
			changes = append(changes, func() error { return change(int(*value)) })
		}
	}
	if f.View != nil {
		changes = append(changes, func() error { return c.turnToLab(c.lab.ShowView(*f.View)) })
	}
	if f.Cell != nil {
		changes = append(changes, func() error { return c.lab.PointAtCell(strictjson.Ints(f.Cell)) })
	}
	if len(changes) != 1 {
		return refusal.Newf(refusal.Malformed, "Focus needs exactly one of view, page, point, weight, row and cell.")
	}
	return changes[0]()
}

type checkGradient struct{ envelope }

func (checkGradient) apply(c *call) (err error) {
	c.job, err = c.lab.CheckGradient()
	return err
}

type endWalk struct{ envelope }

func (endWalk) apply(c *call) error {
	c.lab.EndWalk()
	return nil
}
