package lab

import "github.com/chalknet/chalknet/demos"

// Evaluation says how well the network tells the classes apart.
type Evaluation struct {
	Epoch int `json:"epoch"`
}

func (*Evaluation) check(demos.Setup) error { return nil }

func (l *Lab) evaluation() *Evaluation { return &Evaluation{Epoch: l.Epoch()} }

// EvaluateOn chooses the points that the evaluation is of.
func (l *Lab) EvaluateOn(points string) error {
	l.focus.Of, l.unsent.focus = points, true
	return nil
}
