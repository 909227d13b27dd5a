package nn

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// textbookCost takes one point at a time through the formulas as a textbook has them. It shares no maths with the package.
func textbookCost(shape Shape, training Training, weights []float64, examples []Example) (total float64) {
	squash := map[Activation]func(float64) float64{
		Tanh: math.Tanh, Sigmoid: func(z float64) float64 { return 1 / (1 + math.Exp(-z)) },
		ReLU: func(z float64) float64 { return max(z, 0) }, Linear: func(z float64) float64 { return z }, Softmax: math.Exp,
	}
	for _, e := range examples {
		a, rest := []float64{e.X1, e.X2, e.X1 * e.X2}[:len(shape.Features)], weights
		for l, neurons := range append(slices.Clone(shape.Hidden), shape.Outputs) {
			z := make([]float64, neurons)
			for j := range z {
				for _, input := range a {
					z[j], rest = z[j]+rest[0]*input, rest[1:]
				}
			}
			for j := range z {
				if shape.Bias {
					z[j], rest = z[j]+rest[0], rest[1:]
				}
				if l < len(shape.Hidden) {
					z[j] = squash[shape.Activation](z[j])
				} else {
					z[j] = squash[shape.Output](z[j])
				}
			}
			a = z
		}
		switch {
		case shape.Output == Softmax:
			all := 0.0
			for _, power := range a {
				all += power
			}
			total -= math.Log(a[int(e.Y)] / all)
		case shape.Output == Tanh:
			total += halfSquare(a[0] - (2*e.Y - 1))
		case training.Loss == Squared:
			total += halfSquare(a[0] - e.Y)
		default:
			total -= e.Y*math.Log(a[0]) + (1-e.Y)*math.Log(1-a[0])
		}
	}
	if training.Reduction == Mean {
		total /= float64(len(examples))
	}
	return total
}

func TestTheSurfaceMatchesTheTextbookOnRandomNetworks(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 200 {
		shape := Shape{
			Features: []Feature{X1, X2, X1TimesX2}[:2+random.IntN(2)], Hidden: []int{3, 2, 4}[:random.IntN(4)], Bias: random.IntN(3) > 0,
			Activation: []Activation{Tanh, Sigmoid, ReLU, Linear}[random.IntN(4)], Output: []Activation{Sigmoid, Sigmoid, Tanh, Linear, Softmax}[trial%5], Outputs: 1,
		}
		training := Training{Loss: Squared, Reduction: []Reduction{Mean, Sum}[random.IntN(2)], Penalty: L2, PenaltyRate: 1}
		if trial%5 == 0 || shape.Output == Softmax {
			training.Loss = CrossEntropy
		}
		examples := xorPoints([]int{1, 7, 40, 600}[trial%4]) // the last is more than one product's worth
		if shape.Output == Softmax {
			shape.Outputs = 2 + random.IntN(3)
			for k := range examples {
				examples[k].Y = float64(random.IntN(shape.Outputs))
			}
		}
		weights, along := make([]float64, shape.Size()), random.Perm(shape.Size())[:1+min(trial%7, 1)]
		for k := range weights {
			weights[k] = 2*random.Float64() - 1
		}
		x, y := []float64{-2, 0.3, 1.5}, []float64{-1, 2}[:2*len(along)-2]
		costs, _ := NewSurface(shape, training, weights, examples, along).Costs(t.Context(), x, y)
		jumping := NewSurface(shape, training, weights, examples, along)
		for j := range max(len(y), 1) {
			for i := range x {
				if weights[along[0]] = x[i]; len(y) > 0 {
					weights[along[1]] = y[j]
				}
				if want := textbookCost(shape, training, weights, examples); !(math.Abs(costs[j][i]-want) <= 1e-9*(1+want)) {
					t.Fatalf("%+v with %+v along %v: costs[%d][%d] is %v, want %v", shape, training, along, j, i, costs[j][i], want)
				}
				if got := jumping.At([2]float64{x[i], weights[along[len(along)-1]]}); got != costs[j][i] {
					t.Fatalf("%+v along %v: At gives %v for costs[%d][%d], which is %v", shape, along, got, j, i, costs[j][i])
				}
			}
		}
	}
}

func TestTheSurfaceStaysFiniteAndCanBeCancelled(t *testing.T) {
	shape := Shape{Features: []Feature{X1, X2}, Hidden: []int{2, 2}, Activation: Linear, Output: Linear, Outputs: 1}
	surface := NewSurface(shape, Training{Loss: Squared}, slices.Repeat([]float64{1e150}, shape.Size()), xorPoints(9), []int{8, 9})
	costs, _ := surface.Costs(t.Context(), []float64{-1e150, 1}, []float64{1e150})
	if want := []float64{math.MaxFloat64, math.MaxFloat64}; !slices.Equal(costs[0], want) {
		t.Errorf("got %v", costs)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := surface.Valley(ctx, []float64{0, 0}, 9); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkSurface(b *testing.B) {
	for _, points := range []int{100, 1000} {
		b.Run(fmt.Sprint(points, " points"), func(b *testing.B) {
			shape, examples, axis := tiny(3), xorPoints(points), Evenly(-4, 4, 48)
			for b.Loop() {
				_, _ = NewSurface(shape, plainDescent, shape.Draw(1), examples, []int{0, 1}).Costs(b.Context(), axis, axis)
			}
		})
	}
}

func halfSquare(miss float64) float64 { return miss * miss / 2 }
