package classroom

import (
	"cmp"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

var classHandlers = []handler{
	protocol.Handle((*call).setRules),
	protocol.Handle((*call).setDisplay),
	protocol.Handle((*call).pointAt),
	protocol.Handle((*call).bookmark),
	protocol.Handle((*call).end),
	protocol.Handle((*call).reopen),
}

func (c *call) setRules(change protocol.SetRules) error {
	if err := checkRules(change.Rules); err != nil {
		return err
	}
	if err := c.needLab(); err != nil && (protocol.ValueOr(change.Mode, demos.Watch) != demos.Watch || protocol.ValueOr(change.Task, "") == demos.BallsTask) {
		return err
	}
	if change.LearnersOnly != nil {
		if err := c.setLearnersOnly(*change.LearnersOnly); err != nil {
			return err
		}
	}
	if change.Mode != nil {
		c.setMode(*change.Mode) // first, since it may lead back to the scene that the class was exploring
	}
	c.shown().Rules, c.scenes.Rules = c.shown().Rules.With(change.Rules), c.scenes.Rules.With(change.Rules)
	c.scenes.Rules.Task = "" // a new scene asks for training points
	c.isLocked = protocol.ValueOr(change.Locked, c.isLocked)
	if c.wantsBalls() && (change.Task != nil || protocol.ValueOr(change.Mode, "") == demos.Contribute) {
		return c.runInLab(protocol.SetFocus{View: new(demos.SurfaceView)}) // every lab has that view
	}
	return nil
}

func checkRules(rules demos.Rules) error {
	if err := rules.Check(); err != nil {
		return refusal.New(refusal.OutOfRange, "class.badRule", "cause", err)
	}
	return nil
}

func (c *call) setMode(mode string) {
	s := c.shown()
	switch {
	case mode == demos.Explore && s.Mode != mode:
		c.resumeExploring()
	case mode == demos.Contribute:
		s.Attention = Attention{Mode: mode} // a student's lab becomes the class's own
	case mode == demos.Watch:
		s.Mode, s.IsSpreadShown = mode, false
	}
}

func (c *call) setDisplay(s protocol.Show) error {
	against := protocol.ValueOr(s.Against, c.shown().Against)
	if err := demos.CheckAgainst(against); err != nil {
		return refusal.New(refusal.OutOfRange, "lab.badSetting", "cause", err)
	}
	c.shown().Against = against
	c.isLobbyShown, c.isCostLogarithmic = protocol.ValueOr(s.Lobby, c.isLobbyShown), protocol.ValueOr(s.LogCost, c.isCostLogarithmic)
	c.shown().IsSpreadShown = protocol.ValueOr(s.Spread, c.shown().IsSpreadShown)
	c.isBlank, c.shown().Panels = protocol.ValueOr(s.Blank, c.isBlank), cmp.Or(s.Panels, c.shown().Panels)
	return nil
}

func (c *call) pointAt(p protocol.PointAt) error {
	if !p.InRange() {
		return refusal.New(refusal.OutOfRange, "class.badPointer")
	}
	c.pointer = p.Pointer
	return nil
}

func (c *call) bookmark(b protocol.Bookmark) error {
	if err := demos.CheckTitle(b.Title); err != nil {
		return refusal.New(refusal.OutOfRange, "class.badBookmark", "cause", err)
	}
	if len(c.outbox.bookmarks) >= protocol.MaxBookmarks {
		return protocol.ErrTooFast
	}
	c.outbox.bookmarks = append(c.outbox.bookmarks, b.Title)
	return nil
}

func (c *call) end(protocol.End) error {
	s := c.shown()
	c.closeAllVotes()
	c.lab.Pause()
	c.finishRoll()
	if s.Mode == demos.Explore {
		c.setMode(demos.Watch)
	}
	c.isEnded, c.isLobbyShown, c.isBlank, c.pointer, c.voice = true, false, false, protocol.Pointer{}, voice{}
	return nil
}

func (c *call) reopen(protocol.Reopen) error {
	c.isEnded = false
	return nil
}
