// Package balls rolls the class's balls down a cost surface by gradient descent, finds the valleys
// that they end in, and makes their paths small enough to send to a whole hall.
package balls

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	// maxWork is about two seconds of one slow core, in the units of the lab's estimate. The teacher waits for it.
	maxWork = 1.5e9
	// Finding a ball's valley is as much work as this many epochs.
	searchEpochs = 80
	// A roll that would have to be cut to fewer epochs is refused instead.
	fewestEpochs = 10

	// A roll is played for this many milliseconds, up to protocol.LongestRoll.
	shortestRoll, millisecondsPerEpoch = 700, 250
)

// Plan is a roll that has yet to be worked out. It shares no memory that its lab will change.
type Plan struct {
	roll       protocol.Roll
	starts     protocol.BallStarts
	newDescent func() *nn.Descent
	axes       int
	seed       int64             // which deals the batches
	isShared   func(id int) bool // nil if no ball is
}

// NewPlan prepares to roll balls from their starts, with the lab's training settings. Screens have already seen so many epochs, and
// are to see more. It plans fewer if they would take too long, and refuses if that leaves hardly any. The starts must not change.
func NewPlan(l *lab.Lab, window lab.Window, starts protocol.BallStarts, seen, more int) (*Plan, error) {
	newDescent, err := l.Descents(window.Weights)
	if err != nil {
		return nil, err
	}
	if len(starts) == 0 {
		return nil, refusal.New(refusal.NoPoints, "balls.noneDropped")
	}
	affordable := int(min(maxWork/(float64(len(starts))*l.EpochWork())-searchEpochs, protocol.MaxRollEpochs))
	switch {
	case affordable >= seen+min(more, fewestEpochs):
	case seen > 0:
		return nil, refusal.New(refusal.TooLarge, "balls.noFurther", "count", seen)
	default:
		return nil, refusal.New(refusal.TooLarge, "balls.tooMuchWork", "balls", len(starts), "points", l.Count())
	}
	roll := protocol.Roll{
		Key: l.DescentKey(window.Weights), X: [2]float64(window.X), Y: [2]float64{0, 1}, Training: l.Setup().Training,
		From: seen, Epochs: min(seen+more, affordable), IsCut: seen+more > affordable,
	}
	if len(window.Weights) > 1 {
		roll.Y = [2]float64(window.Y)
	}
	roll.Duration = min(shortestRoll+millisecondsPerEpoch*int64(roll.Epochs-seen), protocol.LongestRoll)
	return &Plan{roll: roll, starts: starts, newDescent: newDescent, axes: len(window.Weights), seed: l.Setup().Seed}, nil
}

// Run works the roll out, on any goroutine.
func (p *Plan) Run(ctx context.Context) (*protocol.Roll, error) {
	roll, ids := p.roll, slices.Sorted(maps.Keys(p.starts))
	roll.Paths = make([]protocol.BallPath, len(ids))
	ends := make([]spot, len(ids))
	var travels [groups][]float64 // by each group's balls, in each epoch
	err := inGroups(ctx, len(ids), func(ctx context.Context, group, from, to int) (err error) {
		ground := p.newGround()
		travels[group] = make([]float64, roll.Epochs+1)
		for k := from; k < to && err == nil; k++ {
			var rolled journey
			rolled, err = p.journeyOf(ctx, ids[k], ground)
			roll.Paths[k], ends[k] = rolled.path, rolled.end
			for epoch, distance := range rolled.travel {
				travels[group][epoch] += distance
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	travel := make([]float64, roll.Epochs+1)
	for _, part := range travels {
		for epoch, distance := range part {
			travel[epoch] += distance
		}
	}
	roll.Pace = paceOf(travel[roll.From+1:])
	balls, err := p.findBottoms(ctx, roll.Paths, ends)
	if err != nil {
		return nil, err
	}
	roll.Valleys = p.newGround().sortIntoValleys(balls)
	return roll.Counted(), nil
}

func (p *Plan) newGround() ground { return ground{p.newDescent(), p.axes, p.roll.X, p.roll.Y} }

// pathOf rolls one ball, and adds to travel how far it went in each epoch. It leaves the descent where the ball ended.
func (p *Plan) pathOf(ctx context.Context, id int, descent *nn.Descent, travel []float64) (protocol.BallPath, error) {
	roll, path := &p.roll, protocol.BallPath{ID: id}
	descent.StartAt(p.starts[id])
	// The start is kept as it was dropped, since that is how a room knows the path to be this ball's.
	trail := append(make([]protocol.Corner, 0, roll.Epochs+1), roll.CornerAt(0, p.starts[id]))
	for epoch := 1; epoch <= roll.Epochs; epoch++ {
		if epoch%64 == 1 && ctx.Err() != nil {
			return path, ctx.Err()
		}
		if descent.Epoch() != nil {
			path.Valley = protocol.EndedDiverged
			break
		}
		trail = append(trail, roll.CornerAt(epoch, descent.Place()))
		travel[epoch] += visibleDistance(trail[epoch-1], trail[epoch])
	}
	if path.Cost = lab.NarrowCost(descent.Cost()); path.Valley == 0 && beyondWindow(trail[len(trail)-1]) > 0 {
		path.Valley = protocol.EndedOutside
	}
	path.Corners = simplify(withoutFlight(trail), roll.From, protocol.MaxRollCorners/len(p.starts))
	return path, nil
}

// paceOf returns the power of time that gives the rush its due, however few of the epochs it takes.
func paceOf(travel []float64) float64 {
	const shareOfWay, shareOfTime, gentlest = 0.6, 0.4, 1.2
	left := 0.0
	for _, distance := range travel {
		left += shareOfWay * distance
	}
	for epoch, distance := range travel {
		if distance > left {
			shareOfEpochs := (float64(epoch) + left/distance) / float64(len(travel))
			return math.Round(100*min(max(math.Log(shareOfEpochs)/math.Log(shareOfTime), gentlest), protocol.MaxRollPace)) / 100
		}
		left -= distance
	}
	return gentlest
}
