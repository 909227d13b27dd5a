package lab

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	// A picture takes a coarser grid if the finer would be more work than this, which is some 100 ms. A student's lab gets a fifth.
	surfaceWork = 3e8
	// gridSide counts the values of each weight in a Grid.
	gridSide = 48
)

// RestAfterSurface returns how long a lab waits for its next surface, which then takes at most half of a core, some six times a second.
func RestAfterSurface(spent time.Duration) time.Duration {
	return max(spent, 150*time.Millisecond-spent)
}

// surfaceSides lists the grids of a picture, along one weight and over two, finest first.
var surfaceSides = [][]int{{257, 65}, {65, 33, 17}}

// SurfaceJob computes a surface. It holds its own copy of all that it needs, and so may run on any goroutine.
type SurfaceJob struct {
	// Key is equal for jobs that give the same surface.
	Key SurfaceKey

	setup    demos.Setup
	weights  []float64
	examples []nn.Example
	side     int
	chosen   Window
	// A fitted window holds the valley and these places. It stays as it was if that still suits.
	places  [][]float64
	earlier *ground
	refits  bool

	made     ground // without its surface
	standing standing
}

// WantsSurface reports whether the surface is on show and out of date.
func (l *Lab) WantsSurface() bool {
	if l.focus.View != demos.SurfaceView || !l.points.anyTrains() {
		return false
	}
	g := l.surface.ground
	return g == nil || g.basis != l.surfaceBasis() || l.mustRefit()
}

// mustRefit reports whether a window that is left to the lab has yet to be fitted to this run, or no longer holds the weights.
func (l *Lab) mustRefit() bool {
	g, chosen := l.surface.ground, chosenWindow(l.setup)
	if chosen.isWhole() {
		return false
	}
	if g == nil || g.aim != l.surfaceAim() || g.era != l.surface.era {
		return true
	}
	place := chosen.placeOf(l.trainer.State().Weights)
	for axis, ends := range chosen.ranges() {
		if ends != nil { // a range that was given stays, wherever the weight is
			place[axis] = (ends[0] + ends[1]) / 2
		}
	}
	if steps := l.trail.before(l.Epoch()); steps > 0 && !l.trail.items[steps-1].IsEnd {
		return !g.holds(trainedClearance, place)
	}
	return !g.holds(draggedClearance, place)
}

// SurfaceJob returns the job for the lab as it stands, if WantsSurface is true.
func (l *Lab) SurfaceJob() *SurfaceJob {
	job := &SurfaceJob{
		made:  ground{aim: l.surfaceAim(), basis: l.surfaceBasis(), era: l.surface.era},
		setup: l.setup, weights: slices.Clone(l.trainer.State().Weights), chosen: chosenWindow(l.setup), refits: l.mustRefit(),
	}
	job.examples, job.standing = l.surface.examples, l.standing(job.chosen.Weights)
	if g := l.surface.ground; g != nil && g.aim == job.made.aim {
		job.earlier = new(*g)
	}
	affordable := surfaceWork / l.epochWork
	if l.isCopy {
		affordable /= 5
	}
	for _, job.side = range surfaceSides[len(job.chosen.Weights)-1] {
		if cells := job.side * []int{1, job.side}[len(job.chosen.Weights)-1]; float64(cells) <= affordable {
			break
		}
	}
	var earlier Window
	if job.earlier != nil {
		earlier = job.earlier.Window
	}
	if job.refits {
		job.places = append(l.pinnedPlaces(job.chosen), job.standing.corners...)
	}
	job.Key = keyOf(job.made.basis, job.side, earlier, keyOfNumbers(slices.Concat(job.places...)))
	return job
}

// pinnedPlaces returns where the pinned runs ended, if they ran on this surface.
func (l *Lab) pinnedPlaces(window Window) (places [][]float64) {
	for _, pin := range l.pinned {
		if len(pin.Frame.Weights) == len(window.Weights) && pin.Setup.Network.Equal(l.setup.Network) {
			var place []float64
			for _, index := range window.Weights {
				place = append(place, float64(pin.Frame.Weights[index]))
			}
			// One that diverged would shrink all else to a speck.
			if max(slices.Max(place), -slices.Min(place)) < 100 {
				places = append(places, place)
			}
		}
	}
	return places
}

// Run computes the surface. It fails only if ctx ends.
func (j *SurfaceJob) Run(ctx context.Context) (*Surface, error) {
	window, err := j.window(ctx)
	if err != nil {
		return nil, err
	}
	if e := j.earlier; e != nil && e.basis == j.made.basis && slices.Equal(e.X, window.X) && slices.Equal(e.Y, window.Y) {
		return e.Surface, nil
	}
	x, y := window.axes(j.side)
	grid, err := nn.NewSurface(j.setup.Network, j.setup.Training, j.weights, j.examples, j.chosen.Weights).Costs(ctx, x, y)
	if err != nil {
		return nil, err
	}
	surface := &Surface{Window: window}
	surface.setCosts(grid)
	return surface, nil
}

func (j *SurfaceJob) window(ctx context.Context) (Window, error) {
	switch {
	case j.chosen.isWhole():
		return j.chosen, nil
	case !j.refits:
		return j.earlier.Window, nil
	}
	valley, err := valleyNear(ctx, j.setup, j.weights, j.examples, j.chosen, min(j.side/3|1, 13))
	if err != nil {
		return Window{}, err
	}
	places := append(slices.Clip(j.places), valley)
	fitted := j.chosen.around(places...)
	if e := j.earlier; e != nil && e.holds(trainedClearance, places...) && e.X[1]-e.X[0] <= 2*(fitted.X[1]-fitted.X[0]) {
		return e.Window, nil
	}
	return fitted, nil
}

// valleyNear finds low ground near the weights. That only places a window, so a sample of many points will do.
func valleyNear(ctx context.Context, setup demos.Setup, weights []float64, examples []nn.Example, window Window, side int) ([]float64, error) {
	const enough = 400
	if len(examples) > enough {
		// Points may come in any order, such as by class or in turns, so the sample is drawn by lot.
		examples = slices.Clone(examples)
		rand.New(rand.NewPCG(0, 0)).Shuffle(len(examples), func(j, k int) { examples[j], examples[k] = examples[k], examples[j] })
		examples = examples[:enough]
	}
	return nn.NewSurface(setup.Network, setup.Training, weights, examples, window.Weights).Valley(ctx, window.placeOf(weights), side)
}

// CanShow reports whether a job's surface could still be shown, if only as an earlier moment's.
func (l *Lab) CanShow(job *SurfaceJob) bool {
	return l.focus.View == demos.SurfaceView && job.made.aim == l.surfaceAim() && (job.made.era == l.surface.era || job.made.basis == l.surfaceBasis())
}

// ShowSurface takes the result of a job of this lab's, or of one with the same key. It ignores one that has been overtaken.
func (l *Lab) ShowSurface(job *SurfaceJob, surface *Surface) {
	if !l.CanShow(job) {
		return
	}
	g, standing := job.made, job.standing
	if g.basis == l.surfaceBasis() {
		standing = l.standing(surface.Weights)
	}
	g.Surface, g.track = surface, standing.trackOn(surface.Window)
	l.surface.ground = &g
	l.unsent.surface = l.unsent.surface || g.Surface != l.surface.sent.Surface || l.surface.sent.isBehind()
}

// CatchUpSurface computes the surface here and now, if it is wanted.
func (l *Lab) CatchUpSurface(ctx context.Context) {
	if l.WantsSurface() {
		job := l.SurfaceJob()
		if surface, err := job.Run(ctx); err == nil {
			l.ShowSurface(job, surface)
		}
	}
}

// Grid is a surface at full precision, for scripts.
type Grid struct {
	X []float64 `json:"x"`
	Y []float64 `json:"y"`
	// Costs[j][i] is the cost with the first weight at X[i] and the second at Y[j].
	Costs [][]float64 `json:"costs"`
}

// GridOf computes the cost over two of a state's weights, on a view's points. It takes the
// window of the surface on show if that is over the same two, and else fits one around the weights.
func GridOf(ctx context.Context, view *View, state nn.State, weights [2]int) (Grid, error) {
	if err := demos.CheckWeights(weights[:], len(state.Weights)); err != nil {
		return Grid{}, refusal.New(refusal.OutOfRange, "surface.badWeights", "cause", err)
	}
	examples, _ := view.Points.examples()
	if len(examples) == 0 {
		return Grid{}, refusal.New(refusal.NoPoints, "surface.noPoints")
	}
	window := Window{Weights: weights[:]}
	if shown := view.Surface; shown != nil && shown.isWhole() && slices.Equal(shown.Weights, window.Weights) {
		window = shown.Window
	} else {
		valley, err := valleyNear(ctx, view.Setup, state.Weights, examples, window, 7)
		if err != nil {
			return Grid{}, err
		}
		window = window.around(window.placeOf(state.Weights), valley)
	}
	x, y := window.axes(gridSide)
	grid, err := nn.NewSurface(view.Setup.Network, view.Setup.Training, state.Weights, examples, window.Weights).Costs(ctx, x, y)
	return Grid{x, y, grid}, err
}
