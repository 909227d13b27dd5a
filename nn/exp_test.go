package nn

import (
	"math"
	"testing"
)

func TestExpsAgreesWithTheStandardLibrary(t *testing.T) {
	var in []float64
	for x := -699.0; x < 699; x += 0.0137 {
		in = append(in, x, x/1000)
	}
	out := make([]float64, len(in))
	exps(out, -1, in)
	for k, x := range in {
		if want := math.Exp(-x); !near(out[k]/want, 1, 1e-15) {
			t.Fatalf("exp(%g) is %g, want %g", -x, out[k], want)
		}
	}
	exps(out, 1, []float64{math.Inf(1), math.Inf(-1), math.NaN(), 0})
	// The comparisons are negated so that NaN fails them.
	if !(out[0] >= 1e300) || !(out[1] <= 1e-300) || !math.IsNaN(out[2]) || out[3] != 1 {
		t.Errorf("the extremes gave %v", out[:4])
	}
}
