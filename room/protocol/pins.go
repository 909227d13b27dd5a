package protocol

import "github.com/chalknet/chalknet/demos/strictjson"

// PinRun keeps the run for comparison.
type PinRun struct {
	Envelope
	Label string `json:"label"`
}

// UnpinRun takes a run off the comparison.
type UnpinRun struct {
	Envelope
	Pin *strictjson.Whole `json:"pin" required:"true"` // its place in the list, from 0
}
