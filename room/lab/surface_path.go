package lab

import (
	"errors"
	"math"
	"slices"

	"github.com/chalknet/chalknet/nn"
)

const (
	// A trail keeps about this many numbers, in a count of footprints between these two.
	trailNumbers                     = 6000
	fewestFootprints, mostFootprints = 24, 512
	mostBeads                        = 65
	// A path is exact to this part of its window, and is cut off so many windows away.
	pathSteps, pathReach = 1000, 100
)

// footprint is the weights that an epoch started from. It never changes.
type footprint struct {
	Epoch   int          `json:"epoch"`
	Weights packedFloats `json:"weights"`
	// IsEnd says that a path ended here, since the weights were then set by hand.
	IsEnd bool `json:"end,omitempty"`
}

func footprintOf(state nn.State) footprint {
	return footprint{Epoch: state.Epoch, Weights: narrow(state.Weights)}
}

// trail is where training has been. It has all the weights, since any two may be chosen afterwards.
type trail struct{ tracked[footprint] }

func trailOf(footprints []footprint) trail {
	return trail{tracked[footprint]{items: slices.Clone(footprints)}}
}

func trailBytes(footprints []footprint) int {
	if len(footprints) == 0 {
		return 0
	}
	return len(footprints) * (40 + 4*len(footprints[0].Weights))
}

// before counts the footprints that lead to an epoch. Any others are from before a rewind.
func (t *trail) before(epoch int) int {
	count := len(t.items)
	for count > 0 && (t.items[count-1].Epoch > epoch || t.items[count-1].Epoch == epoch && !t.items[count-1].IsEnd) {
		count--
	}
	return count
}

// trained notes an epoch that began so many into its run. It keeps every one of a run's first epochs,
// where the path turns most sharply, and then fewer and fewer.
func (t *trail) trained(from nn.State, intoRun int) {
	most := min(max(trailNumbers/len(from.Weights), fewestFootprints), mostFootprints)
	count, gap := t.before(from.Epoch), (2*intoRun/(most/4))|1 // an odd gap lands on both sides of a zigzag
	if count == len(t.items) && count > 0 && !t.items[count-1].IsEnd && from.Epoch-t.items[count-1].Epoch < gap {
		return
	}
	t.replace(count, footprintOf(from))
	if len(t.items) > most {
		t.thin()
	}
}

// thin drops two footprints in three from the older half.
func (t *trail) thin() {
	var kept []footprint
	for k, print := range t.items {
		if k >= len(t.items)/2 || k%3 == 0 {
			kept = append(kept, print)
		} else if print.IsEnd {
			kept = nil // an earlier path must not join up with the next
		}
	}
	t.replace(0, kept...)
}

// setByHand ends the path, or takes it up again if the weights are back where it ended.
func (t *trail) setByHand(was, now nn.State) {
	end, count := footprintOf(was), t.before(was.Epoch)
	if count > 0 && t.items[count-1].Epoch == was.Epoch {
		end, count = t.items[count-1], count-1
	}
	if end.IsEnd = true; count == 0 || slices.Equal(end.Weights, footprintOf(now).Weights) {
		t.replace(count)
	} else {
		t.replace(count, end)
	}
}

// corners returns the values that some weights have had on the way to where they stand, which comes last.
func (l *Lab) corners(weights []int) [][]float64 {
	var corners [][]float64
	for _, print := range append(slices.Clip(l.trail.items[:l.trail.before(l.Epoch())]), footprintOf(l.trainer.State())) {
		corner := make([]float64, len(weights))
		for k, index := range weights {
			corner[k] = float64(print.Weights[index])
		}
		if corners = append(corners, corner); print.IsEnd {
			corners = corners[:0]
		}
	}
	return corners
}

// epochsInRow counts the first corners that are one epoch apart, up to as many as can be told apart on a screen.
func (l *Lab) epochsInRow() int {
	prints := append(slices.Clip(l.trail.items[:l.trail.before(l.Epoch())]), footprint{Epoch: l.Epoch()})
	first := len(prints) - 1
	for first > 0 && !prints[first-1].IsEnd {
		first--
	}
	count := 1
	for count < mostBeads && first+count < len(prints) && prints[first+count].Epoch == prints[first].Epoch+count {
		count++
	}
	return count
}

// Path is the way that one or two weights have come.
type Path struct {
	// Units has, for each weight, what one step of Turns stands for.
	Units   []float64 `json:"units"`
	Corners int       `json:"corners"`
	// Beads counts the first corners, which are one epoch apart.
	Beads int `json:"beads"`
	// Turns has each weight's second differences in turn, packed.
	Turns packed `json:"turns"`
}

// packPath returns nil if the weights have not moved.
func packPath(corners [][]float64, beads int, window Window) *Path {
	if len(corners) < 2 {
		return nil
	}
	path, wholes := &Path{Beads: beads}, make([][2]int64, len(corners))
	for axis, ends := range window.ranges() {
		span := ends[1] - ends[0]
		unit := Rounded(span/pathSteps, 1)
		path.Units = append(path.Units, unit)
		for k, corner := range corners {
			wholes[k][axis] = int64(math.Round(min(max(corner[axis], ends[0]-pathReach*span), ends[1]+pathReach*span) / unit))
		}
	}
	// Past the beads, a corner so near the last that no screen could tell them apart is left out.
	kept := wholes[:beads]
	for k, whole := range wholes[beads:] {
		last := kept[len(kept)-1]
		if math.Hypot(float64(whole[0]-last[0]), float64(whole[1]-last[1])) > pathSteps/100 || beads+k == len(wholes)-1 {
			kept = append(kept, whole)
		}
	}
	var turns []int64
	for axis := range path.Units {
		var at, speed int64
		for _, whole := range kept {
			turns = append(turns, whole[axis]-at-speed)
			at, speed = whole[axis], whole[axis]-at
		}
	}
	path.Corners, path.Turns = len(kept), packNumbers(turns)
	return path
}

// pathToPin returns the path of a network whose whole surface can be shown, and nil for any other.
func (l *Lab) pathToPin() *Path {
	size := l.setup.Network.Size()
	if size > 2 {
		return nil
	}
	weights := []int{0, 1}[:size]
	corners := l.corners(weights)
	window := l.SurfaceWindow()
	if !slices.Equal(window.Weights, weights) || l.surface.ground == nil {
		window = Window{Weights: weights}.around(corners[0])
	}
	return packPath(corners, l.epochsInRow(), window)
}

func (p *Path) check() error {
	if p != nil && (len(p.Units) < 1 || len(p.Units) > 2 || slices.Min(p.Units) <= 0 || slices.Max(p.Units) > widestWindow ||
		!within(p.Corners-1, mostFootprints+1) || !within(p.Beads, p.Corners+1) || len(p.Turns) > 32*p.Corners) {
		return errors.New("a path on the cost surface is out of range")
	}
	return nil
}
