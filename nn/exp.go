package nn

import "math"

// Training spends most of its time on eˣ. One loop over a whole layer is much
// faster than a call to math.Exp for each value, and as exact to the last few bits.

const (
	expSteps = 256
	// ln 2 / expSteps in two parts, the first short enough to multiply exactly.
	stepHigh = 0x1.62e42feep-1 / expSteps
	stepLow  = math.Ln2/expSteps - stepHigh
	// Adding this leaves a sum's whole part in its low bits.
	rounder = 0x1.8p52
	// Past this, eˣ is as good as 0 or infinite to every activation.
	expReach = 700
)

// expTable holds the bits of 2^(k/expSteps).
var expTable = func() (table [expSteps]uint64) {
	for k := range table {
		table[k] = math.Float64bits(math.Exp2(float64(k) / expSteps))
	}
	return table
}()

// exps sets out[k] = exp(factor·in[k]), as 2^(n/expSteps) times a short series for the rest.
func exps(out []float64, factor float64, in []float64) {
	out = out[:len(in)]
	for k, x := range in {
		x *= factor
		if x > expReach {
			x = expReach
		} else if x < -expReach {
			x = -expReach
		}
		shifted := x*(expSteps/math.Ln2) + rounder
		n, bits := shifted-rounder, math.Float64bits(shifted)
		r := x - n*stepHigh - n*stepLow
		power := math.Float64frombits(expTable[bits%expSteps] + (bits/expSteps)<<52)
		out[k] = power + power*(r+r*r*(1.0/2+r*(1.0/6+r*(1.0/24))))
	}
}
