package lab

import (
	"cmp"
	"math"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/nn"
)

const (
	narrowestWindow = 4 // of those that are fitted
	// A fitted window moves once the dot is this near its edge: early if training took it there, but hardly ever under a hand that drags it.
	trainedClearance, draggedClearance = 0.09, 0.02
	widestWindow                       = 100 * nn.Limit
)

// Window is the part of the weights' space that a surface covers.
type Window struct {
	// Weights holds one or two places in a frame.
	Weights []int `json:"weights"`
	// X and Y are the lowest and the highest value of each. Y is empty along one weight, and either is while it has yet to be fitted.
	X []float64 `json:"x,omitempty"`
	Y []float64 `json:"y,omitempty"`
}

// chosenWindow returns as much of the window as a setup gives. A choice that the network has outgrown gives way to the first weights.
func chosenWindow(setup demos.Setup) Window {
	window := Window{Weights: []int{0, 1}[:min(setup.Network.Size(), 2)]}
	choice := setup.Surface
	if choice == nil || setup.CheckSurfaceWeights() != nil {
		return window
	}
	if len(choice.Weights) > 0 {
		window.Weights = strictjson.Ints(choice.Weights)
	}
	if len(choice.X) > 0 {
		window.X = choice.X
	}
	if len(choice.Y) > 0 && len(window.Weights) > 1 {
		window.Y = choice.Y
	}
	return window
}

// SurfaceWindow returns the window of the surface on show. Before there is one, what the setup leaves open lies around the weights.
func (l *Lab) SurfaceWindow() Window {
	if ground := l.surface.ground; ground != nil && ground.aim == l.surfaceAim() {
		return ground.Window
	}
	chosen := chosenWindow(l.setup)
	return chosen.around(chosen.placeOf(l.trainer.State().Weights))
}

// ranges returns X, and Y too if there are two weights.
func (w Window) ranges() [][]float64 { return [][]float64{w.X, w.Y}[:len(w.Weights)] }

func (w Window) isWhole() bool { return w.X != nil && (w.Y != nil || len(w.Weights) == 1) }

// placeOf picks the window's weights out of a list that has a number for every weight.
func (w Window) placeOf(all []float64) []float64 {
	place := make([]float64, len(w.Weights))
	for k, index := range w.Weights {
		place[k] = all[index]
	}
	return place
}

// holds reports whether every place is in the window, and clear of its edge by a part of its width.
func (w Window) holds(clearance float64, places ...[]float64) bool {
	for axis, ends := range w.ranges() {
		margin := (ends[1] - ends[0]) * clearance
		if slices.ContainsFunc(places, func(place []float64) bool { return place[axis] < ends[0]+margin || place[axis] > ends[1]-margin }) {
			return false
		}
	}
	return true
}

// around fills in the ranges that the window lacks, with round ends and room to spare around the places.
// They are equally wide, since only then does the gradient cross the contours at right angles.
func (w Window) around(places ...[]float64) Window {
	const spare = 1.8
	span, middles := float64(narrowestWindow), make([]float64, len(w.Weights))
	for axis := range middles {
		along := func(a, b []float64) int { return cmp.Compare(a[axis], b[axis]) }
		low, high := slices.MinFunc(places, along)[axis], slices.MaxFunc(places, along)[axis]
		// Far from zero, frames cannot tell close weights apart.
		span, middles[axis] = max(span, spare*(high-low), math.Abs(high)/1000), (low+high)/2
	}
	tick := math.Pow(10, math.Floor(math.Log10(span/narrowestWindow)))
	ticks := math.Ceil(span / tick)
	for axis, ends := range []*[]float64{&w.X, &w.Y}[:len(middles)] {
		if first := math.Round(middles[axis]/tick-ticks/2) + 0; *ends == nil { // adding 0 turns −0 into 0
			*ends = []float64{Rounded(first*tick, 9), Rounded((first+ticks)*tick, 9)}
		}
	}
	return w
}

// axes returns so many values of each weight.
func (w Window) axes(side int) (x, y []float64) {
	if len(w.Weights) > 1 {
		y = nn.Evenly(w.Y[0], w.Y[1], side)
	}
	return nn.Evenly(w.X[0], w.X[1], side), y
}

func (w Window) fits(shape nn.Shape) bool {
	isRange := func(ends []float64) bool {
		return len(ends) == 2 && ends[1]-ends[0] > 1e-6 && max(-ends[0], ends[1]) <= widestWindow
	}
	return demos.CheckWeights(w.Weights, shape.Size()) == nil && (w.X == nil || isRange(w.X)) && (w.Y == nil || isRange(w.Y) && len(w.Weights) > 1)
}
