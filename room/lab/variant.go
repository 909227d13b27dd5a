package lab

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
)

// Variant says how a copy of a saved lab has come to differ from it, leaving out the
// copy's past. It is small however many points they share, and never changes.
type Variant struct {
	Setup   demos.Setup `json:"setup"` // without its title and notes
	Given   given       `json:"given"`
	Put     Points      `json:"put,omitempty"`
	Removed []int       `json:"removed,omitempty"`
	LastID  int         `json:"lastId"`
	State   nn.State    `json:"state"`
	Run     Run         `json:"run"`
	View    string      `json:"view,omitempty"`
	Rules   *lastRules  `json:"rules,omitempty"`
	Pinned  []Pin       `json:"pinned,omitzero"` // nil if they are the saved lab's
	// KeepsPins says, in the journal, that the pins are those of the student's variant before this one.
	KeepsPins bool `json:"keepsPins,omitempty"`
}

// VariantOf compares the lab with the saved lab that it was copied from.
func (l *Lab) VariantOf(base *Saved) *Variant {
	v := &Variant{Setup: l.setup, Given: l.given, LastID: l.lastID, State: l.trainer.State().Clone(), Run: l.run, View: l.focus.View, Rules: l.history.last}
	if !ArePinsSame(l.pinned, base.Pinned) {
		v.Pinned = append([]Pin{}, l.pinned...)
	}
	v.Setup.Title, v.Setup.Notes = "", ""
	rest := base.Points
	for _, point := range l.points {
		for ; len(rest) > 0 && rest[0].ID < point.ID; rest = rest[1:] {
			v.Removed = append(v.Removed, rest[0].ID)
		}
		if len(rest) == 0 || rest[0] != point {
			v.Put = append(v.Put, point)
		}
		if len(rest) > 0 && rest[0].ID == point.ID {
			rest = rest[1:]
		}
	}
	for _, point := range rest {
		v.Removed = append(v.Removed, point.ID)
	}
	return v
}

func (s *Saved) varied(v *Variant) *Saved {
	varied := &Saved{Setup: v.Setup, Given: v.Given, Points: slices.Clone(s.Points), State: v.State, LastID: v.LastID, Focus: Focus{View: v.View}, Pinned: s.Pinned}
	if v.Pinned != nil {
		varied.Pinned = v.Pinned
	}
	varied.Setup.Title, varied.Setup.Notes = s.Setup.Title, s.Setup.Notes
	view := View{Points: varied.Points}
	view.Apply(Change{Put: v.Put, Removed: v.Removed})
	varied.Points = view.Points
	return varied
}

// Copy returns a lab of its own that starts from the saved lab, or from a variant of it.
func (s *Saved) Copy(v *Variant) *Lab {
	l, start := &Lab{isCopy: true}, s
	if v != nil {
		start = s.varied(v)
	}
	l.Resume(start, noErasures{})
	if l.focus.View = start.Focus.View; !demos.IsAnalysis(l.focus.View) {
		l.focus.View = demos.NetworkView
	}
	if v != nil {
		l.setRun(v.Run)
		// An earlier release did not store the rules.
		if l.history.last = v.Rules; v.Rules == nil && v.State.Epoch > max(s.State.Epoch, s.Given.Epoch) {
			l.history.noteRules(v.Setup)
		}
	}
	return l
}

// SaveFor returns a copy, saved for the lab that base came from. The points that the
// copy has added or changed become an author's, and their ids are negative until Number is called.
func (l *Lab) SaveFor(base *Saved, author int) *Saved {
	saved, own := l.Save().WithoutPast(), l.VariantOf(base).Put
	saved.LastID, saved.Pinned = 0, slices.Clone(saved.Pinned)
	// What a student has typed is never shown to anyone else.
	for k, pin := range saved.Pinned {
		if !slices.ContainsFunc(base.Pinned, func(p Pin) bool { return p.Label == pin.Label }) {
			saved.Pinned[k].Label = ""
		}
	}
	for i, point := range saved.Points {
		if own.get(point.ID) != nil {
			saved.Points[i].ID, saved.Points[i].Author = -point.ID, author
		}
	}
	return saved
}

// Number gives a copy's own points ids of this lab. A point in known keeps the id that it
// had before, so that it stays erased. The map that is returned knows the new ones too.
func (l *Lab) Number(s *Saved, known map[string]int) (*Saved, map[string]int) {
	numbered, ids := *s, map[string]int{}
	maps.Copy(ids, known)
	numbered.Points = slices.Clone(s.Points)
	for i, point := range numbered.Points {
		if point.ID > 0 {
			continue
		}
		key := fmt.Sprint(point.Author, point.ID, point.X1, point.X2)
		if ids[key] == 0 {
			l.lastID++
			ids[key] = l.lastID
		}
		numbered.Points[i].ID = ids[key]
	}
	slices.SortFunc(numbered.Points, func(a, b Point) int { return cmp.Compare(a.ID, b.ID) })
	return &numbered, ids
}

// Resembles reports whether the lab still has a saved lab's network, and its points but for those left out.
func (l *Lab) Resembles(s *Saved, leftOut func(Point) bool) bool {
	return slices.Equal(l.points, slices.DeleteFunc(slices.Clone(s.Points), leftOut)) && l.setup.Network.Equal(s.Setup.Network)
}
