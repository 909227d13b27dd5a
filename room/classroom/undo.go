package classroom

import (
	"reflect"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/explore"
	"github.com/chalknet/chalknet/room/lab"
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
type undoStep = workspace.Change[changes]

func (c *call) undo(protocol.Undo) error { return c.history.Undo(c.revert) }
func (c *call) redo(protocol.Redo) error { return c.history.Redo(c.revert) }

// revert takes a step back, and returns the step that makes it again. What students have done since is
// never lost by it: their points stay on the plot, and votes and labs that must make way get a scene of their own.
func (c *call) revert(step undoStep) (opposite undoStep, err error) {
	before, made := c.outline(), step.Context
	if step.Lab != nil {
		if opposite.Lab, err = c.lab.Revert(step.Lab); err != nil {
			return opposite, err
		}
		if asked := c.shown().poll; asked != nil && !c.lab.Running() {
			asked.Interrupt()
		}
	}
	erasures := made.erasures
	// A point that its author has erased meanwhile must not be brought back by the opposite step.
	erasures.OneByOne = slices.DeleteFunc(slices.Clone(erasures.OneByOne), func(id int) bool { return c.removals.IsErased(lab.Point{ID: id}) })
	if !erasures.IsZero() {
		c.erase(erasures)
	}
	c.revertList(made)
	for _, edit := range made.edited {
		c.revertScene(edit.before, edit.after)
	}
	made.plan.revert(&c.course.plan)
	made.isLobbyShown.revert(&c.isLobbyShown)
	if id := made.place.before.SceneID; id == 0 || c.course.numberOf(id) > 0 { // or else an edit has deleted that scene
		made.place.revert(&c.course.Place)
	}
	c.recountVotes()
	c.Settle()
	c.noteCopies()
	c.isMoveCounted, opposite.Context = true, c.changesSince(before, erasures.Reversed())
	return opposite, nil
}

func (c *Classroom) revertList(made changes) {
	// A scene that the command added stays if anything has been done in it since.
	unused := slices.DeleteFunc(slices.Clone(made.added), func(was sceneOutline) bool { return c.outlineOf(was.of) != was })
	listed := sceneList{all: slices.Clone(c.scenes.all)}
	for _, s := range made.removed {
		c.scenes.put(s)
	}
	for _, s := range made.removed {
		if displaced := listed.find(s.ID); displaced != nil {
			c.makeWay(displaced, s, made)
		}
	}
	if made.shown.isReal() {
		c.switchTo(made.shown.before)
	}
	for _, was := range unused {
		c.scenes.remove(was.of)
	}
}

// makeWay saves the students' work in a scene whose id has gone back to another.
func (c *Classroom) makeWay(displaced, returning *scene, made changes) {
	now := c.labOf(displaced)
	k := slices.IndexFunc(made.added, func(was sceneOutline) bool { return was.of == displaced })
	if k < 0 { // it was begun anew after the other had been deleted
		apart := displaced.copyWith(c.scenes.newID(), now)
		apart.poll, apart.labs, apart.balls = displaced.poll, displaced.labs, displaced.balls
		c.scenes.put(apart)
		return
	}
	since := displaced.studentCommands - made.added[k].studentCommands
	if since == 0 {
		return
	}
	returning.studentCommands += since
	c.editLab(returning, func(l *lab.Lab) { workspace.KeepStudentsEdits(l, made.restartedLab, now, &c.removals) })
	returning.mergeBalls(made.added[k].balls, displaced.balls)
	c.keepApart(displaced, now, displaced.poll, displaced.labs)
}

// keepApart adds a scene outside the lesson, for votes and labs that have lost their place in
// another. It leaves out those that an earlier Undo has given such a scene already.
func (c *Classroom) keepApart(from *scene, saved *lab.Saved, asked *poll.Poll, labs *explore.Exploration) {
	apart := from.copyWith(0, saved)
	if !slices.ContainsFunc(c.scenes.all, func(s *scene) bool { return s != from && s.poll == asked }) {
		apart.poll = asked
	}
	if !slices.ContainsFunc(c.scenes.all, func(s *scene) bool { return s != from && s.labs == labs }) {
		apart.labs = labs
	}
	if apart.votes()+apart.ownLabs() > 0 {
		apart.ID = c.scenes.newID()
		c.scenes.put(apart)
	}
}

// revertScene restores each part that a command changed, unless a later command has changed it again.
func (c *Classroom) revertScene(before, after sceneOutline) {
	s := before.of
	if before.poll != after.poll && (s.poll == after.poll || s.votes() == 0) {
		s.poll = before.poll
	}
	if before.labs != after.labs {
		if s.labs != nil && (s.labs != after.labs || s.studentCommands != after.studentCommands) {
			c.keepApart(s, s.labs.Base.Open(0).Save(), nil, s.labs)
		}
		s.labs = before.labs
	}
	s.revertInk(before.ink, after.ink)
	s.mergeBalls(after.balls, before.balls)
	now, was, left := reflect.ValueOf(&s.header).Elem(), reflect.ValueOf(before.header), reflect.ValueOf(after.header)
	for k := range now.NumField() {
		if now.Field(k).Equal(left.Field(k)) {
			now.Field(k).Set(was.Field(k))
		}
	}
	if s.labs == nil && s.Mode == demos.Explore {
		s.Mode = demos.Watch
	}
}
