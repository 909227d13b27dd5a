package room

import (
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	defaultQuota = 5
	maxQuota     = 100
)

var patterns = []string{"", "blobs", "xor", "ring", "spiral"}

type setRules struct {
	envelope
	Mode    *string           `json:"mode"`
	Quota   *strictjson.Whole `json:"quota"`
	Colours *bool             `json:"colours"`
	Pattern *string           `json:"pattern"`
	Locked  *bool             `json:"locked"`
}

func (s setRules) apply(c *call) error {
	next := c.class.now
	next.Quota = int(valueOr(s.Quota, strictjson.Whole(next.Quota)))
	next.Colours, next.Pattern, next.Locked = valueOr(s.Colours, next.Colours), valueOr(s.Pattern, next.Pattern), valueOr(s.Locked, next.Locked)
	if s.Mode != nil {
		next.Watching = *s.Mode == "watch"
	}
	switch {
	case s.Mode != nil && *s.Mode != "watch" && *s.Mode != "contribute":
		return refusal.New(refusal.OutOfRange, "The mode must be watch or contribute.")
	case next.Quota < 0 || next.Quota > maxQuota:
		return refusal.New(refusal.OutOfRange, "The quota must be from 0 to %d points a student.", maxQuota)
	case !slices.Contains(patterns, next.Pattern):
		return refusal.New(refusal.OutOfRange, "The pattern must be one of %v, or empty for none.", patterns[1:])
	}
	c.class.now = next
	return nil
}

type pointAt struct {
	envelope
	Pointer
}

func (p pointAt) apply(c *call) error {
	if !p.inRange() {
		return refusal.New(refusal.OutOfRange, "That pointer is out of range.")
	}
	c.display.now.Pointer = p.Pointer
	return nil
}

type show struct {
	envelope
	Lobby   *bool `json:"lobby"`
	LogCost *bool `json:"logCost"`
}

func (s show) apply(c *call) error {
	display := &c.display.now
	display.Lobby, display.LogCost = valueOr(s.Lobby, display.Lobby), valueOr(s.LogCost, display.LogCost)
	return nil
}

type bookmark struct {
	envelope
	Title string `json:"title"`
}

func (b bookmark) apply(c *call) error {
	if err := demos.CheckTitle(b.Title); err != nil {
		return refusal.New(refusal.OutOfRange, "That %v.", err)
	}
	if len(c.bookmarks) >= mostHeld {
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
	c.class.now.Ended, c.display.now.Lobby, c.display.now.Pointer = true, false, Pointer{}
	if c.question.Open {
		c.closeVote(nil) // so that its totals are recorded
	}
	return nil
}
