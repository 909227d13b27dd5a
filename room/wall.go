package room

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
)

const (
	wallPage   = 60
	wallPoints = 120 // of those that the labs share, and again of each one's own
	spreadBins = 30
	// The spread goes to every phone, so it has a budget of weights as well as of pictures.
	spreadSamples = 16
	spreadWeights = 1000
)

// Thumbnail is enough of a student's lab to draw it small.
type Thumbnail struct {
	Alias   string    `json:"alias"`
	Network *nn.Shape `json:"network,omitempty"` // if it is not the one that all started with
	Frame   lab.Frame `json:"frame"`
}

// Wall is one page of the students' labs, lowest cost first. Only teachers see it.
type Wall struct {
	Labs    int        `json:"labs"`
	From    int        `json:"from"`
	Range   [2]float64 `json:"range"`
	Network nn.Shape   `json:"network"`
	Points  lab.Points `json:"points"`
	Tiles   []Tile     `json:"tiles"`
}

// Tile is a thumbnail with what the student has done to the points.
type Tile struct {
	Thumbnail
	Author  int        `json:"author"`
	Put     lab.Points `json:"put,omitempty"`
	Removed []int      `json:"removed,omitempty"`
}

// Spread sums the students' results up for every screen. It holds none of their points.
type Spread struct {
	Labs     int `json:"labs"`
	Solved   int `json:"solved"` // labs with every point right
	Training int `json:"training"`
	// Bins counts the labs in equal stretches of cost from 0 to Highest. The last takes all beyond.
	Highest float64  `json:"highest"`
	Bins    []int    `json:"bins"`
	Network nn.Shape `json:"network"`
	// Samples are evenly spaced from the lowest cost to the highest.
	Samples []Thumbnail `json:"samples"`
}

// Wall returns the page that starts at a rank, counting from 0.
func (r *Room) Wall(ctx context.Context, from int) (Wall, error) {
	w, err := r.ask(ctx, func(reply func(*workshop, error)) { reply(r.own.workshop, nil) })
	if w == nil {
		return Wall{Tiles: []Tile{}}, err
	}
	return w.ask(ctx, func() (Wall, error) { return w.wall(from), nil })
}

func (w *workshop) wall(from int) Wall {
	ranked := w.ranked()
	if len(ranked) == 0 {
		return Wall{Tiles: []Tile{}}
	}
	base, from := w.exploration.Base, min(max(from, 0), (len(ranked)-1)/wallPage*wallPage)
	wall := Wall{Labs: len(ranked), From: from, Range: base.Setup.Range, Network: base.Setup.Network}
	wall.Points = slices.DeleteFunc(evenly(base.Points, wallPoints), w.erased.Holds)
	for _, own := range ranked[from:min(from+wallPage, len(ranked))] {
		removed := slices.DeleteFunc(slices.Clone(own.variant.Removed), func(id int) bool {
			return !slices.ContainsFunc(wall.Points, func(p lab.Point) bool { return p.ID == id })
		})
		wall.Tiles = append(wall.Tiles, Tile{w.thumbnail(own), own.number, evenly(own.variant.Put, wallPoints), removed})
	}
	return wall
}

// ranked leaves out labs with no points, which have no cost.
func (w *workshop) ranked() []*ownLab {
	labs := slices.DeleteFunc(slices.Collect(maps.Values(w.labs)), func(own *ownLab) bool { return own.frame.Total == 0 })
	slices.SortFunc(labs, func(a, b *ownLab) int {
		return cmp.Or(cmp.Compare(a.frame.Cost, b.frame.Cost), cmp.Compare(a.number, b.number))
	})
	return labs
}

// best is shown unseen, so it passes over anyone who has added, moved or deleted a point.
// Unless mostEpochs is 0, it also passes over those who have trained for longer.
func (w *workshop) best(mostEpochs int) *ownLab {
	shared := w.exploration.Base.Count(func(p lab.Point) bool { return !w.erased.Holds(p) })
	for _, own := range w.ranked() {
		if len(own.variant.Put) == 0 && own.lab.Count() == shared && (mostEpochs == 0 || int(own.frame.Epoch) <= mostEpochs) {
			return own
		}
	}
	return nil
}

func (w *workshop) thumbnail(own *ownLab) Thumbnail {
	thumbnail := Thumbnail{Alias: w.aliasOf(own), Frame: own.frame}
	if !own.shape().Equal(w.exploration.Base.Setup.Network) {
		thumbnail.Network = new(own.shape())
	}
	return thumbnail
}

func (w *workshop) publishSpread() {
	w.moved = false
	ranked := w.ranked()
	spread := &Spread{Labs: len(ranked), Bins: make([]int, spreadBins), Network: w.exploration.Base.Setup.Network}
	largest := 1
	if len(ranked) > 0 {
		// A few runs that blew up must not squeeze the rest into one bin.
		spread.Highest = roundUp(float64(ranked[len(ranked)*19/20].frame.Cost))
	}
	for _, own := range ranked {
		spread.Bins[int(min(float64(own.frame.Cost)/spread.Highest*spreadBins, spreadBins-1))]++
		largest = max(largest, len(own.frame.Weights))
		if own.frame.Correct == own.frame.Total {
			spread.Solved++
		}
		if own.lab.Running() {
			spread.Training++
		}
	}
	for _, own := range evenly(ranked, min(max(spreadWeights/largest, 2), spreadSamples)) {
		spread.Samples = append(spread.Samples, w.thumbnail(own))
	}
	of, r := w.exploration, w.room
	r.post(func() {
		if of == r.exploration && !reflect.DeepEqual(spread, r.own.spread) {
			r.own.spread = spread
		}
	})
}

// roundUp returns the next number with one digit, from 0.01 up.
func roundUp(cost float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(max(cost, 0.01))))
	return math.Floor(cost/power+1) * power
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

// check reports a spread that no room could have made.
func (s *Spread) check() error {
	counts := append([]int{s.Labs, s.Solved, s.Training}, s.Bins...)
	if slices.Min(counts) < 0 || slices.Max(counts) > maxPeople || len(s.Samples) > spreadSamples ||
		s.Labs > 0 && (len(s.Bins) != spreadBins || len(s.Samples) == 0 || s.Highest <= 0) {
		return errors.New("its counts are out of range")
	}
	for _, sample := range s.Samples {
		shape := valueOr(sample.Network, s.Network)
		if err := cmp.Or(demos.CheckShape(shape), demos.CheckTitle(sample.Alias)); err != nil || shape.Hidden == nil {
			return cmp.Or(err, errors.New("a network lacks its hidden layers"))
		}
		if err := sample.Frame.Check(shape); err != nil {
			return err
		}
	}
	return nil
}
