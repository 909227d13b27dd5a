package explore

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

const wallPoints = 120 // of those that the labs share, and again of each one's own

// ErrNoLabs refuses to show a lab before there is any.
var ErrNoLabs = refusal.New(refusal.NotFound, "explore.nobodyTried")

// Pick returns a student's lab, for the class to take up. With no author, it is the best.
func (s *Scheduler) Pick(ctx context.Context, choice protocol.ShowLab) (*lab.Saved, error) {
	return s.ask(ctx, func() (*lab.Saved, error) {
		own := s.labs[int(choice.Author)]
		if choice.Author == 0 {
			own = s.best(choice.MaxEpochs)
		}
		switch {
		case own != nil:
		case len(s.labs) == 0:
			return nil, ErrNoLabs
		case choice.Author != 0:
			return nil, refusal.New(refusal.NotFound, "explore.noLab")
		case choice.MaxEpochs > 0:
			return nil, refusal.New(refusal.NotFound, "explore.noneWithinEpochs", "count", choice.MaxEpochs)
		default:
			return nil, refusal.New(refusal.NotFound, "explore.noneWithoutDrawing")
		}
		picked := own.SaveFor(s.Exploration.Base, own.student)
		picked.Setup.Name, picked.Setup.Title, picked.Setup.Notes, picked.Setup.ByStudent = "", s.aliasOf(own.student), "", true
		return picked, nil
	})
}

func (s *Scheduler) aliasOf(student int) string {
	return people.Alias(s.room.ID, protocol.Member{Number: student, Role: protocol.Student})
}

// Wall returns the page that starts at a rank, counting from 0.
func (s *Scheduler) Wall(ctx context.Context, from int) (protocol.Wall, error) {
	return s.ask(ctx, func() (protocol.Wall, error) { return s.wall(from), nil })
}

func (s *Scheduler) wall(from int) protocol.Wall {
	ranked := s.ranked()
	if len(ranked) == 0 {
		return protocol.Wall{Tiles: []protocol.Tile{}}
	}
	base, from := s.Exploration.Base, min(max(from, 0), (len(ranked)-1)/protocol.WallPage*protocol.WallPage)
	wall := protocol.Wall{Labs: len(ranked), From: from, Range: base.Setup.Range, Network: base.Setup.Network}
	wall.Points = slices.DeleteFunc(evenly(base.Points, wallPoints), s.erased.Holds)
	for _, own := range ranked[from:min(from+protocol.WallPage, len(ranked))] {
		removed := slices.DeleteFunc(slices.Clone(own.variant.Removed), func(id int) bool {
			return !slices.ContainsFunc(wall.Points, func(p lab.Point) bool { return p.ID == id })
		})
		thumbnail := StandingOf(own.student, own.Lab, own.frame).Thumbnail(s.aliasOf(own.student), base.Setup.Network)
		wall.Tiles = append(wall.Tiles, protocol.Tile{Thumbnail: thumbnail, Author: own.student, Put: evenly(own.variant.Put, wallPoints), Removed: removed})
	}
	return wall
}

// ranked leaves out labs with no points, which have no cost.
func (s *Scheduler) ranked() []*ownLab {
	labs := slices.DeleteFunc(slices.Collect(maps.Values(s.labs)), func(own *ownLab) bool { return own.frame.Total == 0 })
	slices.SortFunc(labs, func(a, b *ownLab) int { return byCost(a.frame, b.frame, a.student, b.student) })
	return labs
}

// The best lab goes on screen without the teacher's review, so best skips labs in which a point was added, moved or deleted.
// Unless maxEpochs is 0, it also passes over those who have trained for longer.
func (s *Scheduler) best(maxEpochs int) *ownLab {
	shared := s.sharedPoints()
	for _, own := range s.ranked() {
		if own.hasOnly(shared) && (maxEpochs == 0 || int(own.frame.Epoch) <= maxEpochs) {
			return own
		}
	}
	return nil
}

// sharedPoints counts those that every lab began with, less any that have been erased.
func (s *Scheduler) sharedPoints() int {
	return len(s.Exploration.Base.Where(func(p lab.Point) bool { return !s.erased.Holds(p) }))
}

// hasOnly reports whether a lab has all the shared points as they were, and no others.
func (o *ownLab) hasOnly(shared int) bool { return len(o.variant.Put) == 0 && o.Count() == shared }

func (s *Scheduler) publishSpread() {
	s.hasMoved = false
	labs, shared := s.ranked(), s.sharedPoints()
	ranked := make([]Standing, len(labs))
	for k, own := range labs {
		ranked[k] = StandingOf(own.student, own.Lab, own.frame)
		ranked[k].HasOtherPoints = !own.hasOnly(shared)
	}
	base := s.Exploration.Base.Setup
	spread := Summarise(ranked, base)
	for _, sample := range Samples(ranked) {
		spread.Samples = append(spread.Samples, sample.Thumbnail(s.aliasOf(sample.Student), base.Network))
	}
	of := s.Exploration
	s.room.Post(func() {
		if !reflect.DeepEqual(spread, of.Spread) {
			of.Spread = spread
		}
	})
}

// evenly returns at most so many items, with the first and the last.
func evenly[S ~[]T, T any](items S, most int) S {
	if len(items) <= most {
		return slices.Clone(items)
	}
	picked := make(S, most)
	for k := range picked {
		picked[k] = items[k*(len(items)-1)/(most-1)]
	}
	return picked
}
