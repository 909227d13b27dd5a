package classroom

import (
	"cmp"
	"reflect"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/protocol"
)

var noSpread = &protocol.Spread{}

func (c *Classroom) refreshClass() {
	if !c.outbox.isStale {
		return
	}
	s := c.shown()
	class := protocol.Class{
		SceneID: s.ID, SceneNumber: c.course.numberOf(s.ID), Heads: c.heads, Ended: c.isEnded, Locked: c.isLocked, LearnersOnly: c.isLearnersOnly,
		Watching: s.Mode == demos.Watch, Exploring: s.Mode == demos.Explore,
		Quota: s.Rules.Quota, Colours: s.Rules.Colours, Pattern: s.Rules.Pattern, Task: s.Rules.Task, Controls: s.Rules.Controls,
		Crowd: c.countCrowd(),
	}
	if c.assigned != nil {
		allowed := c.allowed()
		class.Controls, class.Watching = allowed.Controls, allowed.Adds == ""
	}
	if labs := c.explored().labs; labs != nil {
		class.Exploration, class.OlderCopies = labs.ID, class.Exploring && !c.lab.Resembles(labs.Base, c.removals.IsErased)
	}
	if part := c.partWithGoal(); part != nil {
		class.Goal = part.Goal
	}
	for _, plot := range c.classPlots() {
		class.PointsKept = append(class.PointsKept, c.countPoints(plot, plot.saved).all)
	}
	c.outbox.isNewClass = c.outbox.isNewClass || !reflect.DeepEqual(class, c.outbox.class)
	c.outbox.countedErasures = c.removals.Version()
	c.outbox.class, c.outbox.isStale, c.outbox.mustTellStaff = class, false, true
}

func (c *Classroom) display() protocol.Display {
	s := c.shown()
	return protocol.Display{
		Lobby: c.isLobbyShown, LogCost: c.isCostLogarithmic, Pointer: c.pointer,
		Ghost: s.Ghost, Spread: s.IsSpreadShown, Featuring: c.pickedFrom() != nil,
		Blank: c.isBlank, Panels: c.panelsOf(s), Against: s.Against, VoiceSign: c.voice.sign,
	}
}

// question returns nil if nothing is being asked.
func (c *Classroom) question() *protocol.Question {
	if asked := c.shown().poll; asked != nil {
		return asked.Question()
	}
	return nil
}

// spread follows the students' results only while the teacher shows them, and is emptied when the wall has other labs.
func (c *Classroom) spread() *protocol.Spread {
	switch labs := c.explored().labs; {
	case c.assigned != nil:
		return c.crowdSpread()
	case labs != c.outbox.spreadOf:
		return noSpread
	case labs != nil && labs.Spread != nil && c.shown().IsSpreadShown:
		return labs.Spread
	}
	return c.outbox.spread
}

// HasUpdate reports whether screens have anything to be told.
func (c *Classroom) HasUpdate() bool {
	c.refreshClass()
	sent := &c.outbox
	return c.lab.Changed() || sent.isNewClass || sent.display == nil || *sent.display != c.display() || sent.question != c.question() ||
		sent.spreadOf != c.explored().labs || sent.spread != c.spread() || len(sent.bookmarks)+len(sent.closed) > 0 ||
		!isSameSlide(sent.slide, c.slide()) || sent.ink != c.shown().ink || c.ballsNews().ChangesBalls()
}

// TakeUpdate returns all that has changed on the screens, without a seq or a time.
func (c *Classroom) TakeUpdate() *protocol.Update {
	c.refreshClass()
	sent := &c.outbox
	update := &protocol.Update{Change: c.lab.TakeChange(), Closed: sent.closed, Bookmarks: sent.bookmarks}
	sent.closed, sent.bookmarks = nil, nil
	if sent.isNewClass {
		update.Class = new(sent.class)
	}
	if display := c.display(); sent.display == nil || *sent.display != display {
		update.Display, sent.display = &display, &display
	}
	if question := c.question(); question != sent.question {
		update.Question, sent.question = cmp.Or(question, &protocol.Question{}), question
	}
	if slide := c.slide(); !isSameSlide(sent.slide, slide) {
		update.Slide, sent.slide = &slide, slide
	}
	update.Ink, sent.ink = sent.ink.changeTo(c.shown().ink), c.shown().ink
	update.BallsChange = c.ballsNews()
	sent.balls = c.ballsOnShow()
	if spread := c.spread(); spread != sent.spread {
		update.Spread, sent.spread = spread, spread
	}
	if labs := c.explored().labs; labs != sent.spreadOf && labs != nil {
		labs.Spread = nil // it may hold students who have been removed since
	}
	sent.spreadOf, sent.isNewClass = c.explored().labs, false
	return update
}
