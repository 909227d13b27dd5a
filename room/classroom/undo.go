package classroom

import (
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/explore"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/poll"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/workspace"
)

var undoHandlers = []handler{
	protocol.Handle((*call).undo),
	protocol.Handle((*call).redo),
}

// undoStep has a change to the lab on show, and all that changed around it. Every change
// of scene is a step too, so a step is always undone on the scene that it was made on.
type undoStep = workspace.Change[reversal]

// outline is the classroom at one moment, but for its labs.
type outline struct {
	shown        *scene
	scenes       []sceneOutline
	course       course
	isLobbyShown bool
}

type sceneOutline struct {
	of *scene
	header
	poll *poll.Poll
	labs *explore.Exploration

	studentCommands, epoch int
}

func (c *Classroom) outline() outline {
	o := outline{shown: c.shown(), course: c.course, isLobbyShown: c.isLobbyShown}
	for _, s := range c.scenes.all {
		o.scenes = append(o.scenes, c.outlineOf(s))
	}
	return o
}

func (c *Classroom) outlineOf(s *scene) sceneOutline {
	epoch := c.lab.Epoch()
	if s.saved != nil {
		epoch = s.saved.State.Epoch
	}
	return sceneOutline{s, s.header, s.poll, s.labs, s.studentCommands, epoch}
}

// reversal takes back what a command changed outside the lab. A part that it left alone is zero.
type reversal struct {
	show    *scene
	removed []*scene
	added   []sceneOutline
	// restarted is the lab of the scene that has taken the id of a removed one, as the command left it.
	restarted *lab.Saved
	changed   [][2]sceneOutline // before and after

	plan         **plan
	place        *place
	isLobbyShown *bool
	erasures     people.Erasures
}

// reversalTo returns what leads from the classroom as it stands back to an outline.
func (c *Classroom) reversalTo(before outline, erasures people.Erasures) reversal {
	r := reversal{
		plan: ifChanged(before.course.plan, c.course.plan), place: ifChanged(before.course.Place, c.course.Place),
		isLobbyShown: ifChanged(before.isLobbyShown, c.isLobbyShown), erasures: erasures,
	}
	if before.shown != c.shown() {
		r.show = before.shown
	}
	for _, was := range before.scenes {
		if listed := c.scenes.find(was.ID); listed != was.of {
			if r.removed = append(r.removed, was.of); listed != nil {
				r.restarted = c.labOf(listed)
			}
		} else if now := c.outlineOf(was.of); now.header != was.header || now.poll != was.poll || now.labs != was.labs {
			r.changed = append(r.changed, [2]sceneOutline{was, now})
		}
	}
	for _, s := range c.scenes.all {
		if !slices.ContainsFunc(before.scenes, func(was sceneOutline) bool { return was.of == s }) {
			r.added = append(r.added, c.outlineOf(s))
		}
	}
	return r
}

func ifChanged[T comparable](before, after T) *T {
	if before == after {
		return nil
	}
	return &before
}

// IsEmpty implements workspace.Context.
func (r reversal) IsEmpty() bool {
	return r.show == nil && len(r.removed)+len(r.added)+len(r.changed) == 0 && r.plan == nil && r.place == nil &&
		r.isLobbyShown == nil && r.erasures.IsZero()
}

// Bytes implements workspace.Context.
func (r reversal) Bytes() (size int) {
	for _, s := range r.removed {
		size += s.bytes()
	}
	for _, pair := range r.changed {
		if was := pair[0].labs; was != nil && was != pair[1].labs {
			size += was.Bytes()
		}
	}
	return size
}

func (c *call) undo(protocol.Undo) error { return c.history.Undo(c.revert) }
func (c *call) redo(protocol.Redo) error { return c.history.Redo(c.revert) }

// revert takes a step back, and returns the step that makes it again.
func (c *call) revert(step undoStep) (opposite undoStep, err error) {
	before, r := c.outline(), step.Context
	if step.Lab != nil {
		if opposite.Lab, err = c.lab.Revert(step.Lab); err != nil {
			return opposite, err
		}
		if asked := c.shown().poll; asked != nil && !c.lab.Running() {
			asked.Interrupt()
		}
	}
	if !r.erasures.IsZero() {
		c.erase(r.erasures)
	}
	c.revertList(r)
	for _, pair := range r.changed {
		pair[0].of.revert(pair[0], pair[1])
	}
	c.course.plan, c.isLobbyShown = protocol.ValueOr(r.plan, c.course.plan), protocol.ValueOr(r.isLobbyShown, c.isLobbyShown)
	if r.place != nil && (r.place.SceneID == 0 || c.course.numberOf(r.place.SceneID) > 0) { // an edit may have deleted it
		c.course.Place = *r.place
	}
	c.recountVotes()
	c.Settle()
	c.isMoveCounted, opposite.Context = true, c.reversalTo(before, r.erasures.Reversed())
	return opposite, nil
}

func (c *Classroom) revertList(r reversal) {
	// A scene that the command added stays if anything has been done in it since.
	unused := slices.DeleteFunc(slices.Clone(r.added), func(was sceneOutline) bool { return c.outlineOf(was.of) != was })
	for _, s := range r.removed {
		if restarted := c.scenes.find(s.ID); restarted != nil {
			now := c.labOf(restarted)
			c.editLab(s, func(l *lab.Lab) { workspace.KeepStudentsEdits(l, r.restarted, now, &c.removals) })
		}
		c.scenes.put(s)
	}
	if r.show != nil {
		c.show(r.show)
	}
	for _, was := range unused {
		c.scenes.remove(was.of)
	}
}

// revert restores the parts that a command changed. Votes and labs that came with a later command stay.
func (s *scene) revert(before, after sceneOutline) {
	if before.poll != after.poll && (s.poll == after.poll || s.votes() == 0) {
		s.poll = before.poll
	}
	if before.labs != after.labs && (s.labs == after.labs || s.ownLabs() == 0) {
		s.labs = before.labs
	}
	s.Rules = protocol.ValueOr(ifChanged(before.Rules, after.Rules), s.Rules)
	s.Progress = protocol.ValueOr(ifChanged(before.Progress, after.Progress), s.Progress)
	s.Ghost = protocol.ValueOr(ifChanged(before.Ghost, after.Ghost), s.Ghost)
	s.showing = protocol.ValueOr(ifChanged(before.showing, after.showing), s.showing)
	if s.labs == nil && s.Mode == demos.Explore {
		s.Mode = demos.Watch
	}
}
