package room

import (
	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	defaultQuota = 5
	maxQuota     = 100
)

type setQuota struct {
	envelope
	Quota *strictjson.Whole `json:"quota"`
}

func (q setQuota) apply(c *call) error {
	if q.Quota == nil || *q.Quota < 0 || *q.Quota > maxQuota {
		return refusal.New(refusal.OutOfRange, "The quota must be from 0 to %d points a student.", maxQuota)
	}
	c.class.now.Quota = int(*q.Quota)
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
	c.class.now.Ended, c.display.now.Lobby = true, false
	return nil
}
