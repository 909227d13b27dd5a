package lab

import (
	"cmp"
	"errors"
	"math"
	"reflect"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
)

// Surface is the cost over a window, with the other weights held still. It never changes.
type Surface struct {
	Window
	// Side counts the values of each weight. It is 0 in a blank surface, which stands in while there is none to show.
	Side int `json:"side,omitempty"`
	// Heights are packed, row by row from the lowest y. They run from 0 at the cost Low to 1 at High, in
	// proportion to ln(1 + (cost − Low)/Knee) so that the valley gets its share of contours, or with no Knee to the cost.
	Heights packed  `json:"heights,omitempty"`
	Low     float64 `json:"low,omitempty"`
	High    float64 `json:"high,omitempty"`
	Knee    float64 `json:"knee,omitempty"`
	// Clipped says that some costs overflow. Their heights are above 1.
	Clipped bool `json:"clipped,omitempty"`
}

// Track is where the lab stood on a surface at one epoch. It never changes.
type Track struct {
	Epoch int       `json:"epoch"`
	At    []float32 `json:"at"`
	// Slope is the gradient there, unless that overflows.
	Slope []float64 `json:"slope,omitempty"`
	// Cost is left out on a whole surface over two weights, where the frames have it.
	Cost float64 `json:"cost,omitempty"`
	// Step is what the next epoch will add to the weight, along one.
	Step *float64 `json:"step,omitempty"`
	Path *Path    `json:"path,omitempty"`
}

// SurfaceNews is the surface's part of a change. A new surface always comes with its track.
type SurfaceNews struct {
	Surface *Surface `json:"surface,omitempty"`
	Track   *Track   `json:"track,omitempty"`
	// Behind says that the lab has since moved to another surface, or has other points. The two
	// above are then a picture of an earlier moment, on which the frames' weights have no place.
	Behind *bool `json:"behind,omitempty"`
}

func (n SurfaceNews) after(news SurfaceNews) SurfaceNews {
	return SurfaceNews{cmp.Or(news.Surface, n.Surface), cmp.Or(news.Track, n.Track), cmp.Or(news.Behind, n.Behind)}
}

// since returns what a screen must be told, if it has something earlier.
func (n SurfaceNews) since(earlier SurfaceNews) (news SurfaceNews) {
	if !reflect.DeepEqual(n.Surface, earlier.Surface) {
		news.Surface = n.Surface
	}
	if !n.isBlank() && (news.Surface != nil || !reflect.DeepEqual(n.Track, earlier.Track)) {
		news.Track = n.Track
	}
	if !n.isBlank() && (n.isBehind() != earlier.isBehind() || earlier.Surface == nil) {
		news.Behind = new(n.isBehind())
	}
	return news
}

func (n SurfaceNews) isBlank() bool  { return n.Surface == nil || n.Surface.Side == 0 }
func (n SurfaceNews) isBehind() bool { return n.Behind != nil && *n.Behind }

// ground is a surface with what it was computed from.
type ground struct {
	*Surface
	track *Track
	// aim covers the settings, and basis the points and the other weights too.
	aim, basis SurfaceKey
	era        int
}

// surfaceState is what a lab knows of its surface.
type surfaceState struct {
	ground *ground // the latest, or nil
	sent   SurfaceNews
	// era counts the jumps to another run or epoch. A surface from before one is not merely behind.
	era int

	examples    []nn.Example // those that train, or nil if they have changed
	examplesKey SurfaceKey
}

// takeSurface returns what screens have yet to see of the surface.
func (l *Lab) takeSurface() SurfaceNews {
	if l.focus.View != demos.SurfaceView {
		l.surface.sent = SurfaceNews{}
		return SurfaceNews{}
	}
	now, g := SurfaceNews{Surface: &Surface{Window: chosenWindow(l.setup)}}, l.surface.ground
	switch {
	case g == nil || !l.points.anyTrains():
	case g.basis == l.surfaceBasis():
		if chosenWindow(l.setup).isWhole() {
			g.era = l.surface.era // there is no window to fit afresh
		}
		if len(l.unsent.frames) > 0 || l.unsent.setup || l.unsent.focus {
			g.track = l.standing(g.Weights).trackOn(g.Window)
		}
		// A slice is about to be left again, and screens should not flicker between the two.
		now = SurfaceNews{g.Surface, g.track, new(l.run.Running && len(g.Weights) < len(l.trainer.State().Weights))}
	case g.aim == l.surfaceAim() && g.era == l.surface.era:
		now = SurfaceNews{g.Surface, g.track, new(true)}
	}
	news := now.since(l.surface.sent)
	l.surface.sent = l.surface.sent.after(news)
	return news
}

// restoreSurface takes up what screens had before a restart, so that merely opening a room computes nothing.
func (l *Lab) restoreSurface(shown SurfaceNews) {
	if l.surface.sent = shown; !shown.isBlank() && !shown.isBehind() {
		l.surface.ground = &ground{Surface: shown.Surface, track: shown.Track, aim: l.surfaceAim(), basis: l.surfaceBasis()}
	}
}

// standing is a track whose path has yet to be packed for a window.
type standing struct {
	Track
	corners [][]float64
	beads   int
}

func (l *Lab) standing(weights []int) standing {
	trainer := l.current()
	s := standing{Epoch: l.Epoch(), corners: l.corners(weights), beads: l.epochsInRow()}
	gradient := trainer.Gradient()
	for _, index := range weights {
		s.At, s.Slope = append(s.At, float32(trainer.State().Weights[index])), append(s.Slope, Rounded(gradient[index], 3))
	}
	if !isModest(s.Slope...) {
		s.Slope = nil
	}
	if len(weights) == 1 || len(weights) < len(gradient) {
		if cost := trainer.Score().Cost; cost <= nn.Limit {
			s.Cost = Rounded(cost, 5)
		} else {
			s.Cost = nn.Limit
		}
	}
	if len(weights) == 1 {
		if next, err := trainer.Next(); err == nil {
			s.Step = new(Rounded(next[weights[0]]-trainer.State().Weights[weights[0]], 3))
		}
	}
	return s
}

func (s standing) trackOn(window Window) *Track {
	s.Path = packPath(s.corners, s.beads, window)
	return &s.Track
}

// isModest is false for NaN too.
func isModest(values ...float64) bool {
	return !slices.ContainsFunc(values, func(value float64) bool { return !(math.Abs(value) <= math.MaxFloat32) })
}

func (n SurfaceNews) checkSurface(setup demos.Setup) error {
	s, t := n.Surface, n.Track
	switch {
	case s != nil && !s.fits(setup.Network):
		return errors.New("the cost surface's window does not fit the network")
	case n.isBlank():
		return nil
	case !s.isWhole() || !slices.Contains(surfaceSides[len(s.Weights)-1], s.Side) || len(s.Heights) > 4*s.Side*s.Side ||
		s.Low < 0 || s.High < s.Low || s.High > nn.Limit || s.Knee < 0 || s.Knee > nn.Limit:
		return errors.New("the cost surface is out of range")
	case t == nil || !within(t.Epoch, lastEpoch+1) || len(t.At) != len(s.Weights) || t.Slope != nil && len(t.Slope) != len(t.At) ||
		!isModest(t.Slope...) || !isModest(t.Cost, *cmp.Or(t.Step, new(0.0))) || t.Path != nil && len(t.Path.Units) != len(t.At):
		return errors.New("the place on the cost surface is missing, or out of range")
	}
	return t.Path.check()
}
