package nn

import (
	"math"
	"reflect"
	"slices"
	"testing"
)

func near(a, b, within float64) bool { return math.Abs(a-b) <= within }

func TestATraceIsTheEpochThatTrains(t *testing.T) {
	softmax := tiny(3, 2)
	softmax.Output, softmax.Outputs = Softmax, 3
	squashed := tiny(4)
	squashed.Activation, squashed.Bias = Sigmoid, false
	for name, each := range map[string]struct {
		shape  Shape
		adjust func(*Training)
	}{
		"plain":   {tiny(3), func(*Training) {}},
		"softmax": {softmax, func(t *Training) { t.Optimizer, t.Rate = Adam, 0.01 }},
		"summed":  {squashed, func(t *Training) { t.Loss, t.Reduction = Squared, Sum }},
		"batches": {tiny(2), func(t *Training) { t.Batch, t.Shuffle = 5, true }},
		"penalty": {tiny(), func(t *Training) { t.Penalty, t.PenaltyRate = L2, 0.1 }},
	} {
		t.Run(name, func(t *testing.T) {
			training, examples := plainDescent, xorPoints(12)
			each.adjust(&training)
			traced := start(each.shape, training, 1, examples)
			trace, err := traced.TraceEpoch(examples, 7)
			if want := run(t, start(each.shape, training, 1, examples), 1); err != nil || !reflect.DeepEqual(traced.State().Clone(), want) {
				t.Fatalf("tracing reached %v, %v; want %v", traced.State(), err, want)
			}
			place := slices.Index(trace.Indices, 7)
			journey, _ := trace.Follow(examples[7])
			nudges := trace.Nudges(t.Context())
			if len(nudges) != len(traced.State().Weights) {
				t.Fatalf("%d nudges for %d weights", len(nudges), len(traced.State().Weights))
			}
			for k, nudge := range nudges {
				pulls, gradient := trace.Pulls(k), trace.Gradient[k]
				if !near(nudge.Slope(), gradient, 1e-7) || !near(training.share(len(pulls))*sum(pulls), gradient, 1e-12) || !near(pulls[place], journey.Pulls[k], 1e-12) {
					t.Errorf("weight %d: gradient %g, finite difference %g, pulls %v, own pull %g", k, gradient, nudge.Slope(), pulls, journey.Pulls[k])
				}
				if training.Optimizer == SGD && !near(trace.After[k], trace.Before[k]-training.Rate*(gradient+trace.Penalty[k]), 1e-12) {
					t.Errorf("weight %d went from %g to %g", k, trace.Before[k], trace.After[k])
				}
			}
			if out := journey.Layers[len(journey.Layers)-1]; each.shape.Outputs == 1 && !near(journey.CostSlope*out.Slope[0], out.Delta[0], 1e-12) {
				t.Errorf("the last two links give %g·%g, but δ is %g", journey.CostSlope, out.Slope[0], out.Delta[0])
			}
		})
	}
}
