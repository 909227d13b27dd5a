package room

import (
	"slices"
	"time"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/refusal"
)

var errRemoved = refusal.New(refusal.Removed, "The teacher has removed you from this room.")

// Erasures lists what a teacher has removed as abuse. It never comes back, and the
// recording leaves it out from the start. Both lists are sorted, and never change in place.
type Erasures struct {
	Points  []int `json:"points,omitempty"`
	Authors []int `json:"authors,omitempty"`
}

// IsZero reports whether the value says nothing at all, so that it need be neither stored nor applied.
func (e Erasures) IsZero() bool { return len(e.Points)+len(e.Authors) == 0 }

// Holds reports whether a point has been erased.
func (e Erasures) Holds(point lab.Point) bool {
	_, found := slices.BinarySearch(e.Points, point.ID)
	return found || e.holdsAuthor(point.Author)
}

func (e Erasures) holdsAuthor(number int) bool {
	_, found := slices.BinarySearch(e.Authors, number)
	return found
}

// With returns the erasures of both.
func (e Erasures) With(more Erasures) Erasures {
	if more.IsZero() {
		return e
	}
	union := func(a, b []int) []int { return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b)))) }
	return Erasures{Points: union(e.Points, more.Points), Authors: union(e.Authors, more.Authors)}
}

func (s *state) erase(more Erasures) {
	s.erased, s.fresh.Erased = s.erased.With(more), s.fresh.Erased.With(more)
	for _, point := range s.lab.Where(s.erased.Holds) {
		s.lab.Remove(point.ID)
	}
	s.countKept()
	s.featured = nil // it stays the student's lab
	s.lab.EndWalk()  // it may be following one of them
}

type eraseRegion struct {
	envelope
	X1 []float64 `json:"x1"`
	X2 []float64 `json:"x2"`
}

// Only students' points go, so that a careless drag cannot cost the teacher their scene.
func (e eraseRegion) apply(c *call) error {
	if len(e.X1) != 2 || len(e.X2) != 2 {
		return refusal.New(refusal.Malformed, "A region needs x1 and x2, each as [from, to].")
	}
	between := func(x float64, ends []float64) bool { return x >= slices.Min(ends) && x <= slices.Max(ends) }
	var ids []int
	for _, point := range c.lab.Where(func(p lab.Point) bool { return p.Author > 0 && between(p.X1, e.X1) && between(p.X2, e.X2) }) {
		ids = append(ids, point.ID)
	}
	if len(ids) == 0 {
		return refusal.New(refusal.NotFound, "No student has a point in that region. To erase one of your own, tap it.")
	}
	c.erase(Erasures{Points: ids})
	return nil
}

type removeStudent struct {
	envelope
	Author strictjson.Whole `json:"author"`
}

func (r removeStudent) apply(c *call) error {
	number := int(r.Author)
	if number < 1 || number > len(c.roster.all) || c.roster.all[number-1].Role != Student {
		return refusal.New(refusal.NotFound, "No student has the number %d.", number)
	}
	c.expel([]int{number})
	return nil
}

func (c *call) expel(numbers []int) {
	c.erase(Erasures{Authors: numbers})
	for _, number := range numbers {
		c.withdrawVote(number)
	}
	c.onceSaved = func() {
		// Their pages then reconnect, and are told why.
		for _, number := range numbers {
			for screen := range c.room.presence.screens[number] {
				screen.Close()
			}
		}
	}
}

// removeNewcomers clears up after someone who has joined many times. In a hall that
// shares one address, only the time tells those names from the rest.
type removeNewcomers struct {
	envelope
	Seconds float64 `json:"seconds"`
}

func (r removeNewcomers) apply(c *call) error {
	if r.Seconds <= 0 {
		return refusal.New(refusal.OutOfRange, "Say how many seconds back the newcomers go: more than 0.")
	}
	var numbers []int
	for _, p := range c.roster.all {
		if p.Role == Student && time.Since(time.UnixMilli(p.Joined)).Seconds() <= r.Seconds && !c.erased.holdsAuthor(p.Number) {
			numbers = append(numbers, p.Number)
		}
	}
	if len(numbers) == 0 {
		return refusal.New(refusal.NotFound, "Nobody has joined in that time.")
	}
	c.expel(numbers)
	c.class.now.Locked = true
	return nil
}
