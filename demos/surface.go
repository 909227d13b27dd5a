package demos

import (
	"cmp"
	"slices"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
)

// SurfaceChoice says which part of the cost surface to show. Whatever it leaves out is chosen to suit the network.
type SurfaceChoice struct {
	// Weights holds two places in a frame, or one for the cost along a single weight.
	Weights []strictjson.Whole `json:"weights,omitempty"`
	// X and Y are the lowest and the highest value of each weight.
	X []float64 `json:"x,omitempty"`
	Y []float64 `json:"y,omitempty"`
	// Marks holds back what a lesson has yet to explain: "dot" has no tangent or arrow, and "tangent" no arrow.
	Marks string `json:"marks,omitempty"`
}

// CheckWeights reports places that are not one or two different weights of a network with so many.
func CheckWeights(places []int, size int) error {
	switch {
	case len(places) < 1 || len(places) > 2:
		return i18n.New("surface.weightCount", "count", len(places))
	case len(places) == 2 && places[0] == places[1]:
		return i18n.New("surface.sameWeights", "weight", places[0])
	case slices.Min(places) < 0:
		return i18n.New("lab.noSuchWeight", "last", size-1, "weight", slices.Min(places))
	case slices.Max(places) >= size:
		return i18n.New("lab.noSuchWeight", "last", size-1, "weight", slices.Max(places))
	}
	return nil
}

// CheckSurfaceWeights reports chosen weights that the network lacks. Check lets those pass, so that
// the choice never keeps a network from shrinking.
func (s Setup) CheckSurfaceWeights() error {
	if s.Surface == nil || len(s.Surface.Weights) == 0 {
		return nil
	}
	return CheckWeights(strictjson.Ints(s.Surface.Weights), s.Network.Size())
}

func (s Setup) checkSurface() error {
	if s.Surface == nil {
		return nil
	}
	if places := s.Surface.Weights; len(places) > 2 || len(places) == 2 && places[0] == places[1] {
		return CheckWeights(strictjson.Ints(places), 0)
	}
	for k, ends := range [][]float64{s.Surface.X, s.Surface.Y} {
		if len(ends) > 0 && (len(ends) != 2 || ends[1]-ends[0] < minSpan || max(-ends[0], ends[1]) > MaxValue) {
			return i18n.New("scene.badRange", "setting", []string{"surface.x", "surface.y"}[k], "span", minSpan, "limit", MaxValue)
		}
	}
	return oneOf("surface.marks", cmp.Or(s.Surface.Marks, "all"), "all", "tangent", "dot")
}
