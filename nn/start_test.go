package nn

import (
	"slices"
	"testing"
)

func TestEachStartHasItsTextbookVariance(t *testing.T) {
	const inputs, neurons = 100, 300
	shape := tiny(inputs, neurons)
	for name, start := range map[string]struct {
		weights  []float64
		variance float64
	}{"He": {shape.DrawHe(1), 2.0 / inputs}, "Xavier": {shape.Draw(1), 2.0 / (inputs + neurons)}} {
		weights := slices.Concat(shape.Layers(start.weights)[1].W...)
		mean, spread := sum(weights)/float64(len(weights)), rootMeanSquare(weights)
		if !near(mean/spread, 0, 0.02) || !near(spread*spread/start.variance, 1, 0.02) {
			t.Errorf("%s: the mean is %g and the variance %g, want 0 and %g", name, mean, spread*spread, start.variance)
		}
	}
}

// Stored scenes name only a seed. These numbers are what the first release drew.
func TestXaviersDrawNeverChanges(t *testing.T) {
	want := []float64{-0.6407297109043978, 0.0022569302744735436, -0.025809913531202114, 0.6124135610900151, -0.4500008881929334, 0.0725763969460762, -1.087829259070443, -1.3981899163459535, 0}
	if got := tiny(2).Draw(1); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
