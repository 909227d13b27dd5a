package lab

import "github.com/chalknet/chalknet/demos"

// Gradients has the size of the gradient in each layer.
type Gradients struct {
	Epoch int `json:"epoch"`
}

func (*Gradients) check(demos.Setup) error { return nil }

func (l *Lab) gradients() *Gradients { return &Gradients{Epoch: l.Epoch()} }
