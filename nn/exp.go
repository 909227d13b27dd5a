package nn

import "math"

// Tanh and the sigmoid need eˣ for every neuron and point. This one is small enough for the compiler to copy into
// a loop, which is much faster than a call to math.Exp for each value, and it is as exact to the last few bits.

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

// exp returns eˣ for an x within reach, as 2^(n/expSteps) times a short series for the rest.
func exp(x float64) float64 {
	shifted := x*(expSteps/math.Ln2) + rounder
	n, bits := shifted-rounder, math.Float64bits(shifted)
	r := x - n*stepHigh - n*stepLow
	power := math.Float64frombits(expTable[bits%expSteps] + (bits/expSteps)<<52)
	return power + power*(r+r*r*(1.0/2+r*(1.0/6+r*(1.0/24))))
}

func withinReach(x float64) float64 {
	if x > expReach {
		x = expReach
	} else if x < -expReach {
		x = -expReach
	}
	return x
}

// exps sets out[k] = exp(factor·in[k]).
func exps(out []float64, factor float64, in []float64) {
	out = out[:len(in)]
	for k, x := range in {
		out[k] = exp(withinReach(factor * x))
	}
}

// sCurves sets out[k] = base + height/(1 + exp(factor·in[k])), which is the form of both tanh and the sigmoid.
// It takes four values at a time, which share one check of their reach and keep the processor busy.
func sCurves(out []float64, base, height, factor float64, in []float64) {
	curve := func(x float64) float64 { return base + height/(1+exp(x)) }
	out = out[:len(in)]
	k := 0
	for ; k < len(in)-3; k += 4 {
		x0, x1, x2, x3 := factor*in[k], factor*in[k+1], factor*in[k+2], factor*in[k+3]
		if !((x0*x0+x1*x1)+(x2*x2+x3*x3) <= expReach*expReach) { // written with ! so that NaN counts too
			break
		}
		out[k], out[k+1], out[k+2], out[k+3] = curve(x0), curve(x1), curve(x2), curve(x3)
	}
	for ; k < len(in); k++ {
		out[k] = curve(withinReach(factor * in[k]))
	}
}
