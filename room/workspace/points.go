package workspace

import (
	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

var pointHandlers = []handler{
	protocol.Handle((*call).addPoint),
	protocol.Handle((*call).addPoints),
	protocol.Handle((*call).editPoint),
	protocol.Handle((*call).deletePoint),
	protocol.Handle((*call).clearPoints),
	protocol.Handle((*call).generate),
}

func (c *call) addPoint(p protocol.AddPoint) (err error) {
	if p.X2 == nil && !c.Setup().IsCurve() {
		return refusal.New(refusal.Malformed, "command.missingField", "field", "x2")
	}
	c.outcome.Point, err = c.Add(c.author, nn.Example{X1: *p.X1, X2: protocol.ValueOr(p.X2, c.Setup().Middle()), Y: *p.Y})
	c.outcome.Undo = &Undo{points: earlierPoints{c.outcome.Point: nil}}
	return err
}

func (c *call) addPoints(dab protocol.AddPoints) error {
	if c.Count()+len(dab.Points) > demos.MaxPoints {
		return lab.ErrFull
	}
	var examples []nn.Example
	for k, row := range dab.Points {
		if len(row) == 2 && c.Setup().IsCurve() {
			row = []float64{row[0], c.Setup().Middle(), row[1]}
		}
		if len(row) != 3 {
			return refusal.New(refusal.Malformed, "workspace.badRow", "index", k)
		}
		examples = append(examples, nn.Example{X1: row[0], X2: row[1], Y: row[2]})
		if err := c.Setup().CheckPoint(examples[k]); err != nil {
			return refusal.New(refusal.OutOfRange, "workspace.badPoint", "index", k, "cause", err)
		}
	}
	c.outcome.Undo = &Undo{points: earlierPoints{}, gesture: gesture{kind: brushStroke}, isEmpty: len(examples) == 0}
	for _, example := range examples {
		id, _ := c.Add(c.author, example) // it has been checked
		c.outcome.Undo.points[id] = nil
	}
	return nil
}

func (c *call) editPoint(edit protocol.EditPoint) error {
	if edit.X1 == nil && edit.X2 == nil && edit.Y == nil {
		return refusal.New(refusal.Malformed, "workspace.emptyEdit")
	}
	point, err := c.Point(int(edit.Point))
	if err != nil {
		return err
	}
	c.outcome.Undo = &Undo{points: earlierPoints{point.ID: new(point)}, gesture: gesture{pointDrag, point.ID}}
	point.X1, point.X2 = protocol.ValueOr(edit.X1, point.X1), protocol.ValueOr(edit.X2, point.X2)
	point.Y = protocol.ValueOr(edit.Y, point.Y)
	return c.Put(point)
}

func (c *call) deletePoint(p protocol.DeletePoint) error {
	point, err := c.Point(int(p.Point))
	if err == nil {
		c.Remove(point.ID)
		c.outcome.Undo = &Undo{points: earlierPoints{point.ID: &point}}
	}
	return err
}

func (c *call) clearPoints(protocol.ClearPoints) error {
	return c.undoably(func() error {
		c.Clear()
		return nil
	})
}

func (c *call) generate(recipe protocol.Generate) error {
	scene, err := c.Dataset(recipe)
	if err != nil {
		return err
	}
	c.outcome.WantsScreen = true
	return c.undoably(func() error {
		c.LoadDataset(scene)
		return nil
	})
}

// Dataset returns the scene that a command to generate points would load.
func (w *Workspace) Dataset(recipe protocol.Generate) (demos.Scene, error) {
	setup := w.Setup()
	if len(recipe.Range) == len(setup.Range) {
		setup.Range = [2]float64(recipe.Range)
	} else if recipe.Range != nil {
		return demos.Scene{}, refusal.New(refusal.Malformed, "workspace.badRange")
	}
	setup.ByStudent = false
	scene, err := recipe.Scene(setup)
	if err != nil {
		return scene, refusal.New(refusal.OutOfRange, "workspace.badRecipe", "cause", err)
	}
	return scene, nil
}
