package lab

import (
	"math"
	"strconv"
)

// Rounded keeps so many significant digits, which makes a number short in an update.
func Rounded(value float64, digits int) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64) // it is a number
	return short
}

// NarrowCost converts a cost without letting it become infinite or NaN.
func NarrowCost(cost float64) float32 {
	if !(cost < math.MaxFloat32) {
		return math.MaxFloat32
	}
	return float32(max(cost, 0))
}
