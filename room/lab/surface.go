package lab

import "github.com/chalknet/chalknet/demos"

// Surface is the cost over one or two weights.
type Surface struct {
	Epoch int `json:"epoch"`
}

func (*Surface) check(demos.Setup) error { return nil }
