package protocol

import "github.com/chalknet/chalknet/demos/strictjson"

// SetWeights sets some weights by hand, by their places in a frame.
type SetWeights struct {
	Envelope
	Weights []strictjson.Whole `json:"weights" required:"true"`
	Values  []float64          `json:"values" required:"true"`
}
