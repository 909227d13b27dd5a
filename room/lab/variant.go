package lab

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
)

// Variant says how a copy of a keepsake has come to differ from it, leaving out the
// copy's past. It is small however many points they share, and never changes.
type Variant struct {
	Setup   demos.Setup `json:"setup"` // without its title and notes
	Given   given       `json:"given"`
	Put     Points      `json:"put,omitempty"`
	Removed []int       `json:"removed,omitempty"`
	LastID  int         `json:"lastId"`
	State   nn.State    `json:"state"`
	Run     Run         `json:"run"`
}

// VariantOf compares the lab with the keepsake that it was copied from.
func (l *Lab) VariantOf(base *Keepsake) *Variant {
	v := &Variant{Setup: l.setup, Given: l.given, LastID: l.lastID, State: l.trainer.State().Clone(), Run: l.run}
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

func (k *Keepsake) varied(v *Variant) *Keepsake {
	varied := &Keepsake{Setup: v.Setup, Given: v.Given, Points: slices.Clone(k.Points), State: v.State, LastID: v.LastID}
	varied.Setup.Title, varied.Setup.Notes = k.Setup.Title, k.Setup.Notes
	view := View{Points: varied.Points}
	view.Apply(Change{Put: v.Put, Removed: v.Removed})
	varied.Points = view.Points
	return varied
}

// Copy returns a lab of its own that starts from the keepsake, or from a variant of it.
func (k *Keepsake) Copy(v *Variant) *Lab {
	l, start := &Lab{isCopy: true}, k
	if v != nil {
		start = k.varied(v)
	}
	l.Resume(start, func(Point) bool { return false })
	l.focus.View = demos.NetworkView
	if v != nil {
		l.setRun(v.Run)
	}
	return l
}

// KeepFor returns a copy's keepsake for the lab that base came from. The points that the
// copy has added or changed become an author's, and their ids are negative until Number is called.
func (l *Lab) KeepFor(base *Keepsake, author int) *Keepsake {
	kept, own := l.Keep(), l.VariantOf(base).Put
	kept.LastID = 0
	for i, point := range kept.Points {
		if own.get(point.ID) != nil {
			kept.Points[i].ID, kept.Points[i].Author = -point.ID, author
		}
	}
	return kept
}

// Number gives a copy's own points ids of this lab. A point in known keeps the id that it
// had before, so that it stays erased. The map that is returned knows the new ones too.
func (l *Lab) Number(k *Keepsake, known map[string]int) (*Keepsake, map[string]int) {
	numbered, ids := *k, map[string]int{}
	maps.Copy(ids, known)
	numbered.Points = slices.Clone(k.Points)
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

// Resembles reports whether the lab still has a keepsake's network, and its points but for those left out.
func (l *Lab) Resembles(k *Keepsake, leftOut func(Point) bool) bool {
	return slices.Equal(l.points, slices.DeleteFunc(slices.Clone(k.Points), leftOut)) && l.setup.Network.Equal(k.Setup.Network)
}
