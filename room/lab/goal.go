package lab

import (
	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
)

// GoalScore measures the lab on the points that a goal names.
func (l *Lab) GoalScore(goal *demos.Goal) nn.Score {
	if goal.Of == demos.OnTestPoints {
		return l.HeldOutScore()
	}
	return l.Score()
}

// HiddenNeurons counts them in all layers.
func (l *Lab) HiddenNeurons() (count int) {
	for _, layer := range l.setup.Network.Hidden {
		count += layer
	}
	return count
}

// IsPast reports whether the lab has trained for more epochs than a goal allows.
func (l *Lab) IsPast(goal *demos.Goal) bool {
	return goal.Epochs != nil && l.Epoch() > int(*goal.Epochs)
}

// IsTooLargeFor reports whether the network has more hidden neurons than a goal allows.
func (l *Lab) IsTooLargeFor(goal *demos.Goal) bool {
	return goal.Neurons != nil && l.HiddenNeurons() > int(*goal.Neurons)
}

// Meets reports whether all that a goal names holds at this moment.
func (l *Lab) Meets(goal *demos.Goal) bool {
	return !l.IsPast(goal) && !l.IsTooLargeFor(goal) && goal.IsReachedBy(l.GoalScore(goal))
}
