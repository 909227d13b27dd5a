package nn

import (
	"math"
	"slices"
)

// Training holds the rules by which a network learns.
type Training struct {
	Loss        Loss      `json:"loss"`
	Reduction   Reduction `json:"reduction"`
	Rate        float64   `json:"rate"`
	Batch       int       `json:"batch"` // points an update; 0 is all
	Shuffle     bool      `json:"shuffle"`
	Optimizer   Optimizer `json:"optimizer"`
	Penalty     Penalty   `json:"penalty"`
	PenaltyRate float64   `json:"penaltyRate"`
}

// Reduction is the way that the points' costs and gradients become one.
type Reduction string

// Optimizer is the way that a gradient becomes a change of weights.
type Optimizer string

// Penalty is a pull of every weight, but no bias, towards zero.
type Penalty string

// The choices, spelled as scenes spell them.
const (
	Mean Reduction = "mean"
	Sum  Reduction = "sum"

	SGD      Optimizer = "sgd"
	Momentum Optimizer = "momentum"
	Adam     Optimizer = "adam"

	NoPenalty Penalty = "none"
	L1        Penalty = "l1"
	L2        Penalty = "l2"
)

const (
	velocityDecay = 0.9
	squareDecay   = 0.999
	adamEpsilon   = 1e-8
)

// State is all that training changes. With the same examples and rules, the same
// state always leads to the same next one.
type State struct {
	Epoch    int       `json:"epoch"`
	Weights  []float64 `json:"weights"`
	Velocity []float64 `json:"velocity,omitempty"` // momentum and Adam
	Square   []float64 `json:"square,omitempty"`   // Adam
	Updates  int       `json:"updates,omitempty"`  // Adam
}

// Clone returns a copy that shares no memory with s.
func (s State) Clone() State {
	var clone State
	clone.set(s)
	return clone
}

func (s *State) set(from State) {
	s.Epoch, s.Updates = from.Epoch, from.Updates
	s.Weights = append(s.Weights[:0], from.Weights...)
	s.Velocity = append(s.Velocity[:0], from.Velocity...)
	s.Square = append(s.Square[:0], from.Square...)
}

// share returns the part that each of n points has in the batch's cost.
func (t *Training) share(n int) float64 {
	if t.Reduction == Sum || n == 0 {
		return 1
	}
	return 1 / float64(n)
}

// pull returns what the penalty adds to the gradient of weight w.
func (t *Training) pull(w float64) float64 {
	switch {
	case t.Penalty == L2:
		return t.PenaltyRate * w
	case t.Penalty == L1 && w != 0:
		return math.Copysign(t.PenaltyRate, w)
	default:
		return 0
	}
}

func (t *Training) penalise(network, gradient []Layer) {
	if t.Penalty == NoPenalty {
		return
	}
	for l, layer := range network {
		for j, weights := range layer.W {
			slopes := gradient[l].W[j]
			for i, w := range weights {
				slopes[i] += t.pull(w)
			}
		}
	}
}

// descend moves the weights one step against the gradient.
func (t *Training) descend(s *State, gradient []float64) {
	switch t.Optimizer {
	case SGD:
		addScaled(s.Weights, -t.Rate, gradient)
	case Momentum:
		s.Velocity = zerosIfEmpty(s.Velocity, len(gradient))
		for k, g := range gradient {
			s.Velocity[k] = velocityDecay*s.Velocity[k] + g
		}
		addScaled(s.Weights, -t.Rate, s.Velocity)
	case Adam:
		s.Velocity = zerosIfEmpty(s.Velocity, len(gradient))
		s.Square = zerosIfEmpty(s.Square, len(gradient))
		s.Updates++
		// Both averages start at zero, so early ones are scaled up to their true size.
		velocityScale := 1 / (1 - math.Pow(velocityDecay, float64(s.Updates)))
		squareScale := 1 / (1 - math.Pow(squareDecay, float64(s.Updates)))
		for k, g := range gradient {
			s.Velocity[k] = velocityDecay*s.Velocity[k] + (1-velocityDecay)*g
			s.Square[k] = squareDecay*s.Square[k] + (1-squareDecay)*g*g
			s.Weights[k] -= t.Rate * velocityScale * s.Velocity[k] / (math.Sqrt(squareScale*s.Square[k]) + adamEpsilon)
		}
	}
}

func zerosIfEmpty(values []float64, n int) []float64 {
	if len(values) > 0 {
		return values
	}
	return slices.Repeat([]float64{0}, n)
}
