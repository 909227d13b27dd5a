package demos

import "github.com/chalknet/chalknet/demos/strictjson"

// SurfaceChoice says which part of the cost surface to show. Whatever it leaves out is chosen to suit the network.
type SurfaceChoice struct {
	// Weights holds two places in a frame, or one for the cost along a single weight.
	Weights []strictjson.Whole `json:"weights,omitempty"`
	// X and Y are the lowest and the highest value of each weight.
	X []float64 `json:"x,omitempty"`
	Y []float64 `json:"y,omitempty"`
}

func (s Setup) checkSurface() error { return nil }
