package nn

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// naive works the measures out from their definitions, for a network with no hidden layer. It shares no code with nn.
type naive struct {
	shape    Shape
	weights  []float64
	examples []Example
}

func (n naive) sums(e Example) (z []float64) {
	for j := range n.shape.Outputs {
		z = append(z, n.weights[2*j]*e.X1+n.weights[2*j+1]*e.X2+n.weights[2*n.shape.Outputs+j])
	}
	return z
}

// logOdds is that of class 1.
func (n naive) logOdds(e Example) float64 {
	z := n.sums(e)
	if len(z) == 2 {
		return z[1] - z[0]
	}
	return z[0]
}

func (n naive) predict(e Example) int {
	z := n.sums(e)
	switch threshold := *n.shape.Threshold; {
	case n.shape.Output == Softmax:
		return slices.Index(z, slices.Max(z))
	case n.shape.Output == Tanh && z[0] > 0, n.shape.Output == Sigmoid && z[0] > math.Log(threshold/(1-threshold)):
		return 1
	}
	return 0
}

// share is the part of the examples that pass a test, among those that pass another. With none it is NaN.
func (n naive) share(test, among func(Example) bool) float64 {
	var part, whole float64
	for _, e := range n.examples {
		if among(e) {
			if whole++; test(e) {
				part++
			}
		}
	}
	return part / whole
}

// auc compares every positive example with every negative one.
func (n naive) auc() float64 {
	var wins, pairs float64
	for _, positive := range n.examples {
		for _, negative := range n.examples {
			if positive.Y != 1 || negative.Y != 0 {
				continue
			}
			if pairs++; n.logOdds(positive) > n.logOdds(negative) {
				wins++
			} else if n.logOdds(positive) == n.logOdds(negative) {
				wins += 0.5
			}
		}
	}
	return wins / pairs
}

// randomCase keeps to small whole numbers, so that sums are exact and ties are common. A large scale saturates the outputs.
func randomCase(random *rand.Rand) naive {
	shape := Shape{Features: []Feature{X1, X2}, Output: []Activation{Sigmoid, Tanh, Softmax}[random.IntN(3)], Outputs: 1, Bias: true}
	shape.Threshold = new([]float64{0, 0.5, 1, random.Float64()}[random.IntN(4)])
	if shape.Output == Softmax {
		shape.Outputs = 2 + random.IntN(3)
	}
	n, scale := naive{shape: shape}, []float64{0, 0.25, 1, 1024}[random.IntN(4)]
	whole := func() float64 { return float64(random.IntN(7) - 3) }
	for range shape.Size() {
		n.weights = append(n.weights, scale*whole())
	}
	for range random.IntN(1 + random.IntN(40)) {
		n.examples = append(n.examples, Example{X1: whole(), X2: whole(), Y: float64(random.IntN(shape.Classes()))})
	}
	return n
}

func (n naive) trainer() *Trainer {
	trainer := NewTrainer(n.shape, Training{Loss: Squared}, 1, State{Weights: n.weights})
	trainer.SetExamples(n.examples)
	trainer.SetHeldOut(n.examples)
	return trainer
}

func TestMeasuresAgreeWithTheirDefinitions(t *testing.T) {
	for seed := range uint64(2000) {
		n := randomCase(rand.New(rand.NewPCG(seed, 0)))
		got := n.trainer().Evaluate()
		agree := func(name string, got *float64, want float64) {
			t.Helper()
			if (got == nil) != math.IsNaN(want) || got != nil && !(math.Abs(*got-want) < 1e-12) {
				t.Fatalf("seed %d: %s is not %v", seed, name, want)
			}
		}
		var counts [4][4]int
		for _, e := range n.examples {
			counts[int(e.Y)][n.predict(e)]++
		}
		right := 0
		for class := range n.shape.Classes() {
			if want := counts[class][:n.shape.Classes()]; !slices.Equal(got.Confusion[class], want) {
				t.Fatalf("seed %d: row %d is %v, want %v", seed, class, got.Confusion[class], want)
			}
			isTruly, isPredicted := func(e Example) bool { return int(e.Y) == class }, func(e Example) bool { return n.predict(e) == class }
			agree("precision", got.Confusion.Precision(class), n.share(isTruly, isPredicted))
			agree("recall", got.Confusion.Recall(class), n.share(isPredicted, isTruly))
			right += counts[class][class]
		}
		agree("accuracy", got.Confusion.Accuracy(), float64(right)/float64(len(n.examples)))
		if held := n.trainer().EvaluateHeldOut(); got.Correct != right || !reflect.DeepEqual(held, got) {
			t.Fatalf("seed %d: %d are right, but the same points give %+v, and held out %+v", seed, right, got, held)
		}
		if n.shape.Classes() > 2 {
			agree("the AUC", got.ROC.AUC(), math.NaN())
			continue
		}
		agree("the AUC", got.ROC.AUC(), n.auc())
		agree("the area under its corners", got.ROC.Thinned(100).AUC(), n.auc())
		if present := [2]int{counts[0][1], counts[1][1]}; got.ROC != nil && !slices.Contains(got.ROC, present) {
			t.Fatalf("seed %d: the present point, %v, is not on %v", seed, present, got.ROC)
		}
	}
}

func TestAThresholdOnABinsEdgeCutsTheHistogramsAsItDoesThePoints(t *testing.T) {
	for seed := range uint64(500) {
		n, edge := randomCase(rand.New(rand.NewPCG(seed, 1))), OutputBins/2
		if n.shape.Output == Sigmoid {
			edge = int(seed % (OutputBins + 1))
			n.shape.Threshold = new(float64(edge) / OutputBins)
		}
		got := n.trainer().Evaluate()
		for class, bins := range got.Histograms {
			halves := Confusion{bins[:edge], bins[edge:]}
			if sides := []int{halves.Members(0), halves.Members(1)}; !slices.Equal(sides, got.Confusion[class]) {
				t.Fatalf("seed %d: edge %d cuts %v, but the row is %v", seed, edge, bins, got.Confusion[class])
			}
		}
	}
}

func TestAThinnedROCKeepsItsShape(t *testing.T) {
	for seed := range uint64(30) {
		random, curve := rand.New(rand.NewPCG(seed, 2)), ROC{{0, 0}}
		count := []int{100, 200, 5000}[seed%3]
		for k := range count {
			next, class := curve[k], k%2 // a staircase has the most corners
			if seed >= 3 && random.Float64() < 0.8 {
				class = int(math.Round(random.Float64()*0.6 + 0.4*float64(count-k)/float64(count)))
			}
			next[class]++
			curve = append(curve, next)
		}
		thinned, end := curve.Thinned(64), curve[count]
		rates := func(p [2]int) complex128 {
			return complex(float64(p[0])/float64(end[0]), float64(p[1])/float64(end[1]))
		}
		segment, worst := 0, 0.0
		for _, point := range curve[1:] {
			along := rates(thinned[segment+1]) - rates(thinned[segment])
			worst = max(worst, math.Abs(imag((rates(point)-rates(thinned[segment]))/along))*math.Hypot(real(along), imag(along)))
			if point == thinned[segment+1] {
				segment++
			}
		}
		if len(thinned) > 64 || segment != len(thinned)-1 || worst > 0.015 {
			t.Errorf("seed %d: %d of %d points are kept, and stray by %.4f", seed, len(thinned), len(curve), worst)
		}
	}
}

func BenchmarkEvaluate5000Points(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 3))
	n := naive{shape: Shape{Features: []Feature{X1, X2}, Output: Sigmoid, Outputs: 1, Bias: true}, weights: []float64{1, 2, 0}}
	for k := range 5000 {
		n.examples = append(n.examples, Example{X1: random.NormFloat64() + float64(k%2), X2: random.NormFloat64(), Y: float64(k % 2)})
	}
	trainer := n.trainer()
	for b.Loop() {
		trainer.Evaluate().ROC.Thinned(64)
	}
}
