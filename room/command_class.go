package room

import (
	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	defaultQuota  = 5
	mostBookmarks = 1024 // in one update
)

type setRules struct {
	envelope
	demos.Rules
	Locked *bool `json:"locked"`
}

func (s setRules) apply(c *call) error {
	if err := s.Check(); err != nil {
		return refusal.Newf(refusal.OutOfRange, "That rule was not set: %v.", err)
	}
	c.setRules(s.Rules)
	c.class.now.Locked = valueOr(s.Locked, c.class.now.Locked)
	return nil
}

func (s *state) setRules(rules demos.Rules) {
	class := &s.class.now
	class.Quota = int(valueOr(rules.Quota, strictjson.Whole(class.Quota)))
	class.Colours, class.Pattern = valueOr(rules.Colours, class.Colours), valueOr(rules.Pattern, class.Pattern)
	class.Controls = valueOr(rules.Controls, class.Controls)
	if rules.Mode != nil {
		s.setMode(*rules.Mode)
	}
}

func (s *state) setMode(mode string) {
	wasExploring := s.class.now.Exploring
	s.class.now.Watching, s.class.now.Exploring = mode == demos.Watch, mode == demos.Explore
	switch {
	case mode == demos.Explore && !wasExploring:
		if s.exploration == nil || !s.display.now.Featuring && !s.lab.Resembles(s.exploration.Base, s.erased.Holds) {
			s.copyLab(0)
		}
		// The spread holds students' labs, so it waits for the teacher to ask for it.
		s.display.now.Lobby, s.display.now.Spread = false, s.exploration.Epochs > 0
	case mode != demos.Explore:
		s.display.now.Spread = false
		s.display.now.Featuring = s.display.now.Featuring && mode == demos.Watch
	}
}

type pointAt struct {
	envelope
	Pointer
}

func (p pointAt) apply(c *call) error {
	if !p.inRange() {
		return refusal.Newf(refusal.OutOfRange, "That pointer is out of range.")
	}
	c.display.now.Pointer = p.Pointer
	return nil
}

type show struct {
	envelope
	Lobby   *bool `json:"lobby"`
	LogCost *bool `json:"logCost"`
	Spread  *bool `json:"spread"`
}

func (s show) apply(c *call) error {
	display := &c.display.now
	display.Lobby, display.LogCost = valueOr(s.Lobby, display.Lobby), valueOr(s.LogCost, display.LogCost)
	display.Spread = valueOr(s.Spread, display.Spread)
	return nil
}

type bookmark struct {
	envelope
	Title string `json:"title"`
}

func (b bookmark) apply(c *call) error {
	if err := demos.CheckTitle(b.Title); err != nil {
		return refusal.Newf(refusal.OutOfRange, "That %v.", err)
	}
	if len(c.bookmarks) >= mostBookmarks {
		return errTooFast
	}
	c.bookmarks = append(c.bookmarks, b.Title)
	return nil
}

// reopen is the one command that an ended room takes.
type reopen struct{ envelope }

func (reopen) apply(c *call) error {
	c.class.now.Ended = false
	return nil
}

type end struct{ envelope }

func (end) apply(c *call) error {
	c.lab.Pause()
	if c.class.now.Exploring {
		c.setMode(demos.Watch)
	}
	c.class.now.Ended, c.display.now.Lobby, c.display.now.Pointer = true, false, Pointer{}
	if c.question.Open {
		c.closeVote(nil) // so that its totals are recorded
	}
	return nil
}
