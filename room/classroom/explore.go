package classroom

import (
	"cmp"
	"context"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/explore"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

var exploreHandlers = []handler{
	protocol.Handle((*call).copyLab),
	protocol.Handle((*call).showLab),
}

// OwnLabs says how the room stands, for the scheduler that runs the students' labs.
func (c *Classroom) OwnLabs() (explore.Orders, people.Erasures) {
	orders := explore.Orders{Exploration: c.explored().labs, IsOpen: c.shown().Mode == demos.Explore, Erasures: c.removals.Version(), Part: c.partWithGoal()}
	return orders, c.removals.Erased()
}

// partWithGoal returns the lesson's scene that the class is exploring, if it sets a goal.
func (c *Classroom) partWithGoal() *demos.Part {
	if c.shown().Mode != demos.Explore {
		return nil
	}
	if part := c.wordedPart(); part != nil && part.Goal != nil {
		return part
	}
	return nil
}

// pickedFrom returns the scene that the student's lab on show was picked from, or nil if none is on show.
func (c *Classroom) pickedFrom() *scene { return c.scenes.find(c.shown().PickedFrom) }

// explored returns the scene whose own labs are on the wall. If the one on show has none, the last to be made stay there.
func (c *Classroom) explored() *scene {
	latest := cmp.Or(c.pickedFrom(), c.shown())
	if latest.labs != nil {
		return latest
	}
	for _, s := range c.scenes.all {
		if s.labs != nil && (latest.labs == nil || s.labs.ID > latest.labs.ID) {
			latest = s
		}
	}
	return latest
}

func (c *Classroom) allowOwn(command protocol.Command) (Result, error) {
	s := c.shown()
	switch {
	case s.Mode != demos.Explore:
		return Result{}, refusal.New(refusal.WrongMode, "class.calledBack")
	case !s.Rules.Controls.Allow(protocol.ControlsOf(command)):
		return Result{}, refusal.New(refusal.Forbidden, "class.controlIsOff")
	}
	s.studentCommands++
	return Result{OwnLab: s.labs}, nil
}

// StoreOwnLab keeps a student's lab with its scene, which need not be on show. It refuses one that fresh copies have replaced.
func (c *Classroom) StoreOwnLab(of *explore.Exploration, student int, variant *lab.Variant) error {
	of.Put(student, variant) // even then, since Undo can bring it back
	if !slices.ContainsFunc(c.scenes.all, func(s *scene) bool { return s.labs == of }) {
		return errOtherScene
	}
	c.outbox.hasOwnLabs = true
	return nil
}

// resumeExploring sends the students to their labs. Those are replaced only while nobody has changed theirs.
func (c *call) resumeExploring() {
	if origin := c.pickedFrom(); origin != nil {
		c.goTo(origin)
	}
	if s := c.shown(); s.labs == nil || s.labs.Labs() == 0 && s.labs.Epochs == 0 {
		c.makeCopies(0)
	}
	c.openOwnLabs()
}

func (c *call) makeCopies(epochs int) {
	c.scenes.LastExploration++
	c.noteCopies()
	c.shown().labs = explore.New(c.scenes.LastExploration, c.lab.Lab, epochs)
}

func (c *call) openOwnLabs() {
	// The spread holds students' labs, so it waits for the teacher to ask for it, as different starts do.
	c.shown().Attention, c.isLobbyShown = Attention{Mode: demos.Explore, IsSpreadShown: c.shown().labs.Epochs > 0}, false
}

func (c *call) copyLab(l protocol.CopyLab) error {
	switch {
	case c.shown().HasNoLab:
		return errNoLab
	case l.Epochs < 0 || l.Epochs > demos.MaxEpochs:
		return refusal.New(refusal.OutOfRange, "class.badEpochs", "epochs", int(l.Epochs))
	case l.Epochs > 0 && c.lab.Count() == 0:
		return lab.ErrNoPoints
	}
	c.makeCopies(int(l.Epochs))
	c.openOwnLabs()
	c.isUndoable = true
	return nil
}

// A student's lab is shown as a scene of its own, so the class's lab and everyone else's stay as they are.
func (c *call) showLab(choice protocol.ShowLab) error {
	origin := c.explored()
	if origin.labs == nil {
		return explore.ErrNoLabs
	}
	c.result.Job = func(ctx context.Context) func() error {
		picked, err := c.PickLab(ctx, choice)
		return func() error {
			if err != nil {
				return err
			}
			return c.showPicked(picked, origin)
		}
	}
	return nil
}

func (c *call) showPicked(picked *lab.Saved, origin *scene) error {
	if err := c.makeRoom(); err != nil {
		return err
	}
	picked, c.scenes.pickedIDs = c.lab.Number(picked, c.scenes.pickedIDs)
	picked.LastID = c.lab.LastID()
	// The hall keeps its view, whichever the student was looking at.
	if view := c.labOf(origin).Focus.View; slices.Contains(demos.OpeningViews, view) {
		picked.Focus.View = view
	}
	s := newScene(c.scenes.newID(), picked, demos.Watch, origin.Rules)
	if s.Rules.Task == demos.BallsTask {
		s.Rules.Task = "" // the balls stay behind, so Train must train the lab
	}
	s.PickedFrom, s.Panels, origin.Attention = origin.ID, c.panelsOf(origin), Attention{Mode: demos.Watch}
	c.goTo(s)
	return nil
}
