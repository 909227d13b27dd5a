package room

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
)

// Update is one numbered line of the room's log, as the socket, the journal and
// the recording all carry it. A snapshot is an update that replaces everything.
type Update struct {
	Seq      uint64 `json:"seq"`
	Time     int64  `json:"t"` // milliseconds since the room was made
	Snapshot bool   `json:"snapshot,omitempty"`
	lab.Change
	Class    *Class    `json:"class,omitempty"`
	Display  *Display  `json:"display,omitempty"`
	Question *Question `json:"question,omitempty"`
	Spread   *Spread   `json:"spread,omitempty"`
	// Bookmarks name this moment for the replay. No screen keeps them.
	Bookmarks []string `json:"bookmarks,omitempty"`
}

// Class is what every screen knows of the people in the room.
type Class struct {
	Heads int  `json:"heads"` // students connected
	Quota int  `json:"quota"` // points that each may have
	Ended bool `json:"ended,omitempty"`

	Watching bool   `json:"watching,omitempty"` // students may not edit
	Colours  bool   `json:"colours,omitempty"`  // each student is given one
	Pattern  string `json:"pattern,omitempty"`  // shown faintly, to be filled in
	Locked   bool   `json:"locked,omitempty"`

	Exploring   bool           `json:"exploring,omitempty"`   // students are in their own labs
	Exploration int            `json:"exploration,omitempty"` // counts the times that those were copied afresh
	Controls    demos.Controls `json:"controls"`              // what students may do there

	PointsKept [mostKept]int `json:"pointsKept,omitzero"` // the size of each set that has been put aside
}

// Display is how the teacher wants the lab shown.
type Display struct {
	Lobby     bool    `json:"lobby,omitempty"` // the QR code fills the projector
	LogCost   bool    `json:"logCost,omitempty"`
	Ghost     string  `json:"ghost,omitempty"`     // in a fork, the class's curve, packed as a curve is
	Spread    bool    `json:"spread,omitempty"`    // the students' results lie over the lab
	Featuring bool    `json:"featuring,omitempty"` // the lab is a copy of a student's
	Pointer   Pointer `json:"pointer,omitzero"`
}

// Pointer is what the teacher is pointing at.
type Pointer struct {
	OnPlot bool    `json:"onPlot,omitempty"`
	X1     float64 `json:"x1,omitempty"`
	X2     float64 `json:"x2,omitempty"`
	Neuron int     `json:"neuron,omitempty"` // of the first layer, from 1
	Node   int     `json:"node,omitempty"`   // whose output the plot shows, from 1 through the inputs and the hidden layers
}

func (p Pointer) inRange() bool {
	return p.Neuron >= 0 && p.Neuron <= demos.MaxNeurons && p.Node >= 0 && p.Node <= (demos.MaxLayers+1)*demos.MaxNeurons && max(math.Abs(p.X1), math.Abs(p.X2)) <= demos.MaxValue
}

// View is what a screen knows of a room: the sum of the updates it has seen.
type View struct {
	Seq  uint64
	Time int64
	lab.View
	Class    Class
	Display  Display
	Question Question
	Spread   *Spread
}

// Apply folds an update into the view, which may keep its memory.
func (v *View) Apply(update Update) {
	v.View.Apply(update.Change)
	v.applyOwn(update)
}

func (v *View) applyOwn(update Update) {
	v.Seq, v.Time = update.Seq, update.Time
	if update.Class != nil {
		v.Class = *update.Class
	}
	if update.Display != nil {
		v.Display = *update.Display
	}
	if update.Question != nil {
		v.Question = *update.Question
	}
	if update.Spread != nil || update.Snapshot {
		v.Spread = update.Spread
	}
}

// Admit applies an update that no room here made, and reports the first way in
// which it could not have. After an error the view is of no further use.
func (v *View) Admit(update Update) error {
	const largestExact, longestTime = 1 << 53, 250 * 365 * 24 * 3600 * 1000 // a time.Duration holds little more
	isWhole := update.Setup != nil && update.Points != nil && update.Curve != nil && len(update.Frames) > 0 && len(update.Frames[0].Weights) > 0 &&
		update.Run != nil && update.Focus != nil && update.Class != nil && update.Display != nil && (update.Trace != nil || !update.Focus.Walking)
	switch {
	case update.Seq <= v.Seq || update.Seq >= largestExact:
		return fmt.Errorf("its seq, %d, does not follow %d", update.Seq, v.Seq)
	case update.Time < v.Time || update.Time > longestTime:
		return fmt.Errorf("its time, %d, does not follow %d", update.Time, v.Time)
	case v.Seq == 0 && !update.Snapshot || update.Snapshot && !isWhole:
		return errors.New("a whole snapshot belongs here")
	case update.Display != nil && update.Display.Ghost != "":
		return errors.New("only a fork has a ghost, and forks are not recorded")
	case update.Class != nil && (min(update.Class.Heads, update.Class.Quota) < 0 || update.Class.Heads > maxPeople || update.Class.Quota > demos.MaxQuota):
		return errors.New("its head count or quota is out of range")
	case update.Class != nil && !slices.Contains(demos.Patterns, update.Class.Pattern), update.Display != nil && !update.Display.Pointer.inRange():
		return errors.New("its pattern or pointer is out of range")
	case update.Question != nil && update.Question.check() != nil:
		return fmt.Errorf("its question is wrong: %w", update.Question.check())
	case update.Spread != nil && update.Spread.check() != nil:
		return fmt.Errorf("its spread is wrong: %w", update.Spread.check())
	case len(update.Bookmarks) > mostBookmarks:
		return errors.New("it has too many bookmarks")
	}
	for _, title := range update.Bookmarks {
		if err := demos.CheckTitle(title); err != nil {
			return err
		}
	}
	v.applyOwn(update)
	return v.View.Admit(update.Change)
}

// Snapshot returns the update that turns any view into this one.
func (v *View) Snapshot() Update {
	return Update{Seq: v.Seq, Time: v.Time, Snapshot: true, Change: v.Whole(), Class: new(v.Class), Display: new(v.Display), Question: new(v.Question), Spread: v.Spread}
}

// Summary is what a list of rooms says about one.
type Summary struct {
	Seq    uint64
	Length int64 // milliseconds, up to the last thing that happened in the lab
	Heads  int   // the most at once
	Ended  bool
	Scene  string // the first title seen, which names a room that has no other
}

// Include brings a summary up to date.
func (s *Summary) Include(update Update) {
	s.Seq = update.Seq
	if update.Setup != nil && s.Scene == "" {
		s.Scene = update.Setup.Title
	}
	if update.Class != nil {
		s.Heads, s.Ended = max(s.Heads, update.Class.Heads), update.Class.Ended
	}
	// A phone that wakes the next day does not make the class a day long.
	if len(update.Frames) > 0 || update.Focus != nil {
		s.Length = update.Time
	}
}

// Line encodes a value of the protocol as one line of JSON.
func Line(value any) []byte {
	line, err := json.Marshal(value)
	if err != nil {
		panic(err) // only NaN or infinity can fail, and the lab lets neither through
	}
	return append(line, '\n')
}

// SeqOf returns the number of an update's line without decoding it, and 0 for any other line.
func SeqOf(line []byte) uint64 {
	rest, _ := bytes.CutPrefix(line, []byte(`{"seq":`))
	digits, _, _ := bytes.Cut(rest, []byte(","))
	seq, _ := strconv.ParseUint(string(digits), 10, 64)
	return seq
}
