package nn

import "math"

// Example is one point to learn from: its coordinates and its label.
type Example struct {
	X1, X2, X3 float64
	Y          float64
}

// Feature is one input of a network, computed from an example's coordinates.
type Feature string

// The features, spelled as scenes spell them.
const (
	X1        Feature = "x1"
	X2        Feature = "x2"
	X3        Feature = "x3"
	X1Squared Feature = "x1^2"
	X2Squared Feature = "x2^2"
	X1TimesX2 Feature = "x1*x2"
	SinX1     Feature = "sin(x1)"
	SinX2     Feature = "sin(x2)"
)

// Features lists every feature.
var Features = []Feature{X1, X2, X3, X1Squared, X2Squared, X1TimesX2, SinX1, SinX2}

func (f Feature) of(e Example) float64 {
	switch f {
	case X1:
		return e.X1
	case X2:
		return e.X2
	case X3:
		return e.X3
	case X1Squared:
		return e.X1 * e.X1
	case X2Squared:
		return e.X2 * e.X2
	case X1TimesX2:
		return e.X1 * e.X2
	case SinX1:
		return math.Sin(e.X1)
	case SinX2:
		return math.Sin(e.X2)
	}
	panic("nn: unknown feature " + f)
}
