package demos

import "github.com/chalknet/chalknet/demos/strictjson"

// Goal is what a student's network must reach in a scene.
type Goal struct {
	Cost   *float64         `json:"cost,omitempty"`   // to get under
	Share  *float64         `json:"share,omitempty"`  // of the points, to get right
	Epochs strictjson.Whole `json:"epochs,omitempty"` // within which, or 0 for any number
}
