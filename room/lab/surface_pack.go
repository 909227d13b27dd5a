package lab

import (
	"encoding/base64"
	"math"
	"math/bits"
	"slices"

	"github.com/chalknet/chalknet/nn"
)

// A surface goes to every screen and into the recording, so it is packed into a few hundred
// bytes. features/surface/unpack.js reverses each step here.

const (
	// A height is right to within half of this, as a part of the whole range.
	surfaceStep = 1.0 / 64
	curveStep   = 1.0 / 512 // along one weight, where heights are read off an axis
	// Costs that overflow stand this high, clear of all that do not.
	overflowHeight = 1.1
)

// packed is a list of whole numbers, most of them 0 or small.
type packed []byte

// MarshalText writes the bytes in base64.
func (p packed) MarshalText() ([]byte, error) { return base64.RawStdEncoding.AppendEncode(nil, p), nil }

// UnmarshalText reads what MarshalText writes.
func (p *packed) UnmarshalText(text []byte) (err error) {
	*p, err = base64.RawStdEncoding.AppendDecode(nil, text)
	return err
}

// setCosts packs a grid whose sides are each 1, or 1 more than a power of two.
func (s *Surface) setCosts(costs [][]float64) {
	all := slices.Concat(costs...)
	finite := slices.DeleteFunc(slices.Clone(all), func(cost float64) bool { return cost > nn.Limit })
	if s.Clipped = len(finite) < len(all); len(finite) == 0 {
		finite = []float64{nn.Limit}
	}
	slices.Sort(finite)
	s.Side, s.Low, s.High = len(costs[0]), Rounded(finite[0], 6), Rounded(finite[len(finite)-1], 6)
	step := curveStep
	if len(costs) > 1 {
		step, s.Knee = surfaceStep, Rounded(max(finite[len(finite)/2]-s.Low, (s.High-s.Low)/1e6)/8, 2)
	}
	for k, cost := range all {
		all[k] = s.heightOf(cost)
	}
	s.Heights = packNumbers(surprises(all, s.Side, step))
}

// heightOf places a cost from 0 at Low to 1 at High.
func (s *Surface) heightOf(cost float64) float64 {
	above, span := min(max(cost, s.Low), s.High)-s.Low, s.High-s.Low
	switch {
	case cost > nn.Limit:
		return overflowHeight
	case span == 0:
		return 0
	case s.Knee == 0:
		return above / span
	}
	return math.Log1p(above/s.Knee) / math.Log1p(span/s.Knee)
}

// surprises says, in whole steps, how far each height lies from a guess made from those before it. On smooth
// ground nearly all are 0. It leaves the heights as a reader will find them, so that errors do not add up.
func surprises(heights []float64, side int, step float64) (found []int64) {
	refine(heights, side, func(at int, guess, fineness float64) {
		steps := math.Round((heights[at] - guess) * fineness / step)
		heights[at], found = guess+steps*step/fineness, append(found, int64(steps))
	})
	return found
}

// refine visits the corners of a grid, and then the places halfway between those that it has visited, until
// none is left. Each comes with a guess at its height. Early ones steer many guesses, and so get finer steps.
func refine(heights []float64, side int, visit func(at int, guess, fineness float64)) {
	const finest = 8
	rows := len(heights) / side
	for row := 0; row < rows; row += side - 1 {
		visit(row*side, 0, finest)
		visit(row*side+side-1, 0, finest)
	}
	for gap := side / 2; gap > 0; gap /= 2 {
		fillIn := func(first, pitch int) {
			for k := gap; k < side; k += 2 * gap {
				near := func(gaps int) float64 { return heights[first+(k+gaps*gap)*pitch] }
				visit(first+k*pitch, interpolate(near, k > gap, k+gap < side-1), float64(min(gap, finest)))
			}
		}
		for row := 0; row < rows; row += 2 * gap {
			fillIn(row*side, 1)
		}
		for column := 0; column < side && rows > 1; column += gap {
			fillIn(column, side)
		}
	}
}

// interpolate follows the polynomial through the neighbours at ±1, and those at −3 and 3 where there are any.
func interpolate(near func(gaps int) float64, hasBefore, hasAfter bool) float64 {
	switch {
	case hasBefore && hasAfter:
		return (9*(near(-1)+near(1)) - near(-3) - near(3)) / 16
	case hasBefore:
		return (6*near(-1) + 3*near(1) - near(-3)) / 8
	case hasAfter:
		return (3*near(-1) + 6*near(1) - near(3)) / 8
	}
	return (near(-1) + near(1)) / 2
}

// packNumbers writes each number that is not 0 as the count of zeros before it plus one, its size and its sign.
// The first two are in Elias's gamma code: a 0 for each binary digit after the first, and then the digits.
func packNumbers(numbers []int64) (out packed) {
	written := 0
	write := func(value uint64, digits int) {
		for digit := digits - 1; digit >= 0; digit-- {
			if written%8 == 0 {
				out = append(out, 0)
			}
			out[written/8] |= byte(value>>digit&1) << (7 - written%8)
			written++
		}
	}
	gamma := func(value uint64) { write(value, 2*bits.Len64(value)-1) }
	last := -1
	for k, number := range numbers {
		if number != 0 {
			gamma(uint64(k - last))
			gamma(uint64(max(number, -number)))
			write(uint64(number)>>63, 1)
			last = k
		}
	}
	return out
}
