package nn

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func tiny(hidden ...int) Shape {
	return Shape{Features: []Feature{X1, X2}, Hidden: hidden, Activation: Tanh, Output: Sigmoid, Outputs: 1, Bias: true}
}

var plainDescent = Training{Loss: CrossEntropy, Reduction: Mean, Rate: 1, Optimizer: SGD, Penalty: NoPenalty}

func xorPoints(count int) []Example {
	random := rand.New(rand.NewPCG(1, 2))
	examples := make([]Example, count)
	for k := range examples {
		examples[k] = Example{X1: 2*random.Float64() - 1, X2: 2*random.Float64() - 1}
		if examples[k].X1*examples[k].X2 > 0 {
			examples[k].Y = 1
		}
	}
	return examples
}

func start(shape Shape, training Training, seed int64, examples []Example) *Trainer {
	trainer := NewTrainer(shape, training, seed, State{Weights: shape.Draw(1)})
	trainer.SetExamples(examples)
	return trainer
}

func run(tb testing.TB, trainer *Trainer, epochs int) State {
	tb.Helper()
	for range epochs {
		if err := trainer.Epoch(); err != nil {
			tb.Fatal(err)
		}
	}
	return trainer.State().Clone()
}

func TestASavedStateGoesOnExactlyAsTheOriginal(t *testing.T) {
	training := plainDescent
	training.Rate, training.Batch, training.Shuffle, training.Optimizer = 0.01, 7, true, Adam
	original := start(tiny(4, 3), training, 5, xorPoints(30))
	resumed := NewTrainer(tiny(4, 3), training, 5, run(t, original, 10))
	resumed.SetExamples(xorPoints(30))
	if want, got := run(t, original, 10), run(t, resumed, 10); !reflect.DeepEqual(got, want) {
		t.Errorf("resumed run reached %v, want %v", got, want)
	}
}

func TestAdvancingIsTheSameAsTraining(t *testing.T) {
	training := plainDescent
	training.Optimizer = Adam
	leader, follower := start(tiny(3), training, 1, xorPoints(20)), start(tiny(3), training, 1, xorPoints(20))
	for epoch := range 3 {
		follower.Advance(run(t, leader, 1))
		if follower.Score() != leader.Score() || !reflect.DeepEqual(follower.Previous(), leader.Previous()) || !reflect.DeepEqual(follower.State(), leader.State()) {
			t.Fatalf("epoch %d: went from %v to %v, want %v to %v", epoch, follower.Previous(), follower.State(), leader.Previous(), leader.State())
		}
	}
}

func TestTheSeedChangesTheOrderOnlyWhenShuffling(t *testing.T) {
	for _, shuffle := range []bool{false, true} {
		training := plainDescent
		training.Batch, training.Shuffle = 5, shuffle
		a, b := run(t, start(tiny(3), training, 1, xorPoints(20)), 3), run(t, start(tiny(3), training, 2, xorPoints(20)), 3)
		if same := slices.Equal(a.Weights, b.Weights); same == shuffle {
			t.Errorf("shuffle %v: two seeds gave the same weights: %v", shuffle, same)
		}
	}
}

func TestDivergenceKeepsTheLastFiniteState(t *testing.T) {
	for _, shape := range []Shape{tiny(), tiny(4), tiny(8, 8, 8, 8, 8, 8)} {
		shape.Activation, shape.Output = Linear, Linear
		training := plainDescent
		training.Loss, training.Rate, training.Optimizer = Squared, 1000, Momentum
		trainer := start(shape, training, 1, xorPoints(20))
		var before State
		var err error
		for err == nil && before.Epoch < 100 {
			before, err = trainer.State().Clone(), trainer.Epoch()
		}
		if !errors.Is(err, ErrDiverged) || !reflect.DeepEqual(trainer.State().Clone(), before) {
			t.Errorf("%v: error %v, state %v, want divergence and %v", shape.Hidden, err, trainer.State(), before)
		}
		if cost := trainer.Score().Cost; !(cost <= Limit) {
			t.Errorf("%v: stopped at cost %g", shape.Hidden, cost)
		}
	}
}

func TestASureAndWrongAnswerCostsItsLogit(t *testing.T) {
	trainer := NewTrainer(tiny(), plainDescent, 1, State{Weights: []float64{0, 0, -5000}})
	trainer.SetExamples([]Example{{Y: 1}})
	if got, want := trainer.Score(), (Score{Cost: 5000, Total: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAnAnswerOfExactlyOneHalfMeansOrange(t *testing.T) {
	trainer := NewTrainer(tiny(), plainDescent, 1, State{Weights: []float64{0, 0, 0}})
	trainer.SetExamples([]Example{{Y: 0}, {Y: 0}, {Y: 1}})
	if score := trainer.Score(); score.Correct != 2 || math.Abs(score.Cost-math.Ln2) > 1e-15 {
		t.Errorf("got %+v, want 2 correct at a cost of ln 2", score)
	}
}

func TestAKeptScoreFollowsEveryChange(t *testing.T) {
	examples, heldOut := xorPoints(20), xorPoints(5)
	trainer := start(tiny(3), plainDescent, 1, examples)
	trainer.SetHeldOut(heldOut)
	for step, change := range []func(){
		func() { run(t, trainer, 1) },
		func() { trainer.Training.Batch = 3; run(t, trainer, 1) },
		func() { trainer.Training.Loss = Squared },
		func() { trainer.Training.Reduction = Sum },
		func() { trainer.SetState(State{Weights: tiny(3).Draw(2)}) },
		func() { examples[0].Y = 1 - examples[0].Y; trainer.SetExamples(examples) },
		func() { heldOut[0].X1++; trainer.SetHeldOut(heldOut) },
	} {
		before := [2]Score{trainer.Score(), trainer.HeldOutScore()}
		change()
		fresh := NewTrainer(tiny(3), trainer.Training, 1, trainer.State())
		fresh.SetExamples(examples)
		fresh.SetHeldOut(heldOut)
		got, want := [2]Score{trainer.Score(), trainer.HeldOutScore()}, [2]Score{fresh.Score(), fresh.HeldOutScore()}
		if got != want || got == before {
			t.Errorf("change %d: the scores went from %v to %v, want %v", step, before, got, want)
		}
	}
}

func TestAnEpochAllocatesNothing(t *testing.T) {
	for _, batch := range []int{0, 7} {
		training := plainDescent
		training.Batch, training.Shuffle = batch, true
		trainer := start(tiny(4, 2), training, 1, xorPoints(30))
		if allocations := testing.AllocsPerRun(20, func() { _, _ = trainer.Epoch(), trainer.Score() }); allocations > 0 {
			t.Errorf("batch %d: %v allocations an epoch", batch, allocations)
		}
	}
}

func BenchmarkEpoch(b *testing.B) {
	largest := tiny(8, 8, 8, 8, 8, 8)
	largest.Features = slices.DeleteFunc(slices.Clone(Features), func(f Feature) bool { return f == X3 })
	for _, each := range []struct {
		name          string
		shape         Shape
		points, batch int
	}{
		{"2-4-1/30/all", tiny(4), 30, 0},
		{"2-4-1/900/all", tiny(4), 900, 0},
		{"2-4-2-1/250/10", tiny(4, 2), 250, 10},
		{"7-8x6-1/250/10", largest, 250, 10},
	} {
		b.Run(each.name, func(b *testing.B) {
			each.shape.Output = Tanh
			training := plainDescent
			training.Loss, training.Rate, training.Batch = Squared, 0.03, each.batch
			trainer := start(each.shape, training, 1, xorPoints(each.points))
			for b.Loop() {
				_ = trainer.Epoch()
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "epochs/s")
		})
	}
}
