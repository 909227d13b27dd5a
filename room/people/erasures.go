package people

import (
	"slices"

	"github.com/chalknet/chalknet/room/lab"
)

// Erasures lists points and students that the recording leaves out from the start.
// The lists are sorted, and never change in place.
type Erasures struct {
	ByRegion []int `json:"points,omitempty"`
	Authors  []int `json:"authors,omitempty"`
	// OneByOne are points that were deleted singly, which need not have been for abuse. A walk that followed one is kept.
	OneByOne []int `json:"oneByOne,omitempty"`
	// These take earlier erasures back.
	RestoredOneByOne []int `json:"restoredOneByOne,omitempty"`
	RestoredAuthors  []int `json:"restoredAuthors,omitempty"`
}

// IsZero reports whether it neither erases nor restores anything.
func (e Erasures) IsZero() bool {
	return len(e.ByRegion)+len(e.Authors)+len(e.OneByOne)+len(e.RestoredOneByOne)+len(e.RestoredAuthors) == 0
}

// Holds reports whether a point has been erased in any way.
func (e Erasures) Holds(point lab.Point) bool {
	return holds(e.OneByOne, point.ID) || e.HoldsAsAbuse(point)
}

// HoldsAsAbuse reports whether a point must not be shown even in a walk.
func (e Erasures) HoldsAsAbuse(point lab.Point) bool {
	return holds(e.ByRegion, point.ID) || e.HoldsAuthor(point.Author)
}

// HoldsAuthor reports whether a student has been removed.
func (e Erasures) HoldsAuthor(number int) bool { return holds(e.Authors, number) }

// With returns the effect of these erasures and then the later ones.
func (e Erasures) With(later Erasures) Erasures {
	return Erasures{
		ByRegion:         revised(e.ByRegion, later.ByRegion, nil),
		OneByOne:         revised(e.OneByOne, later.OneByOne, later.RestoredOneByOne),
		Authors:          revised(e.Authors, later.Authors, later.RestoredAuthors),
		RestoredOneByOne: revised(e.RestoredOneByOne, later.RestoredOneByOne, later.OneByOne),
		RestoredAuthors:  revised(e.RestoredAuthors, later.RestoredAuthors, later.Authors),
	}
}

// Reversed returns what takes back an erasure of single points, or its taking back.
func (e Erasures) Reversed() Erasures {
	return Erasures{OneByOne: e.RestoredOneByOne, RestoredOneByOne: e.OneByOne}
}

// FoldErasures returns the effect of many in order. It joins halves, since adding them one by one would copy the lists each time.
func FoldErasures(parts []Erasures) Erasures {
	switch len(parts) {
	case 0:
		return Erasures{}
	case 1:
		return parts[0]
	}
	return FoldErasures(parts[:len(parts)/2]).With(FoldErasures(parts[len(parts)/2:]))
}

func revised(list, added, dropped []int) []int {
	if len(added)+len(dropped) == 0 {
		return list
	}
	all := slices.Concat(list, added)
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(n int) bool { return holds(dropped, n) })
}

func holds(sorted []int, n int) bool {
	_, found := slices.BinarySearch(sorted, n)
	return found
}
