package room

import (
	"encoding/json"

	"github.com/chalknet/chalknet/room/lab"
)

// Update is one numbered line of the room's log, as the socket, the journal and
// the recording all carry it. A snapshot is an update that replaces everything.
type Update struct {
	Seq      uint64 `json:"seq"`
	Time     int64  `json:"t"` // milliseconds since the room was made
	Snapshot bool   `json:"snapshot,omitempty"`
	lab.Change
	Class   *Class   `json:"class,omitempty"`
	Display *Display `json:"display,omitempty"`
}

// Class is what every screen knows of the people in the room.
type Class struct {
	Heads int  `json:"heads"` // students connected
	Quota int  `json:"quota"` // points that each may have
	Ended bool `json:"ended,omitempty"`
}

// Display is how the teacher wants the lab shown.
type Display struct {
	Lobby   bool `json:"lobby,omitempty"` // the QR code fills the projector
	LogCost bool `json:"logCost,omitempty"`
}

// View is what a screen knows of a room: the sum of the updates it has seen.
type View struct {
	Seq  uint64
	Time int64
	lab.View
	Class   Class
	Display Display
}

// Apply folds an update into the view, which may keep its memory.
func (v *View) Apply(update Update) {
	v.Seq, v.Time = update.Seq, update.Time
	v.View.Apply(update.Change)
	if update.Class != nil {
		v.Class = *update.Class
	}
	if update.Display != nil {
		v.Display = *update.Display
	}
}

// Snapshot returns the update that turns any view into this one.
func (v *View) Snapshot() Update {
	return Update{Seq: v.Seq, Time: v.Time, Snapshot: true, Change: v.Whole(), Class: new(v.Class), Display: new(v.Display)}
}

// Line encodes a value of the protocol as one line of JSON.
func Line(value any) []byte {
	line, err := json.Marshal(value)
	if err != nil {
		panic(err) // only NaN or infinity can fail, and the lab lets neither through
	}
	return append(line, '\n')
}
