package classroom

import (
	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

var sceneHandlers = []handler{
	protocol.Handle((*call).load),
	protocol.Handle((*call).showScene),
	protocol.Handle((*call).loadClassPoints),
	protocol.Handle((*call).deleteScene),
	protocol.Handle((*call).clearPoints),
	protocol.Handle((*call).generate),
}

var errNoScene = refusal.New(refusal.NotFound, "class.noSuchScene")

func (c *call) load(l protocol.Load) error {
	if err := checkRules(demos.Rules{Mode: l.Mode}); err != nil {
		return err
	}
	if err := c.makeRoom(); err != nil {
		return err
	}
	mode, rules := protocol.ValueOr(l.Mode, c.shown().Mode), c.scenes.Rules.With(demos.Rules{Controls: l.Resolved.Controls})
	loaded := newScene(c.scenes.newID(), lab.NewAfter(c.lab.LastID(), l.Resolved).Save(), demos.Watch, rules)
	if c.course.numberOf(c.shown().ID) == 0 && c.pickedFrom() == nil {
		loaded.Panels = c.shown().Panels // outside a lesson, the teacher's choice holds from one example to the next
	}
	c.goTo(loaded)
	c.setMode(mode)
	return nil
}

func (c *call) showScene(s protocol.ShowScene) error {
	wanted := c.scenes.find(int(s.SceneID))
	if wanted == nil {
		return errNoScene
	}
	c.goTo(wanted)
	return nil
}

func (c *call) loadClassPoints(l protocol.LoadClassPoints) error {
	plots := c.classPlots()
	switch {
	case l.Set >= 0 && int(l.Set) < len(plots):
		c.goTo(plots[l.Set])
	case l.Set != 0 || !c.isClassPlot(c.shown(), c.lab.Save()): // or else they are on show already
		return refusal.New(refusal.NotFound, "class.noSuchSet", "set", int(l.Set))
	}
	return nil
}

func (c *call) deleteScene(d protocol.DeleteScene) error {
	switch doomed := c.scenes.find(int(d.SceneID)); doomed {
	case nil:
		return errNoScene
	case c.shown():
		return refusal.New(refusal.OutOfRange, "class.sceneIsShown")
	default:
		c.scenes.remove(doomed)
		c.isUndoable = true
		return nil
	}
}

func (c *call) clearPoints(command protocol.ClearPoints) error { return c.replacePoints(command) }

func (c *call) generate(command protocol.Generate) error {
	err := c.replacePoints(command)
	if err == nil {
		c.shown().Ghost = "" // the class's curve was of other points
	}
	return err
}

// replacePoints keeps the scene's place in a lesson. If the points are the class's own, they go on in a scene of their own.
func (c *call) replacePoints(command protocol.Command) error {
	s, before := c.shown(), c.lab.Save()
	mustKeep := c.isClassPlot(s, before)
	if _, err := c.scenesToGiveWay(); mustKeep && err != nil {
		return err
	}
	if err := c.runInLab(command); err != nil {
		return err
	}
	if mustKeep {
		_ = c.makeRoom() // it has been checked
		c.scenes.put(s.copyWith(c.scenes.newID(), before))
	}
	s.PickedFrom, s.HasOwnWords, s.LastGivenID = 0, true, c.lab.LastID()
	return nil
}
