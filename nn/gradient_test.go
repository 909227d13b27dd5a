package nn

import (
	"math"
	"slices"
	"testing"
)

func trainerAt(shape Shape, weights []float64, examples []Example) *Trainer {
	trainer := NewTrainer(shape, plainDescent, 1, State{Weights: weights})
	trainer.SetExamples(examples)
	return trainer
}

func TestLayerGradientsAgreeWithFiniteDifferences(t *testing.T) {
	const nudge = 1e-6
	examples := xorPoints(20)
	for _, activation := range []Activation{Tanh, Sigmoid, ReLU, Linear} {
		shape := tiny(4, 3, 5)
		shape.Activation = activation
		weights := shape.DrawUniform(3, 1, 0.1)
		costWith := func(k int, change float64) float64 {
			nudged := slices.Clone(weights)
			nudged[k] += change
			return trainerAt(shape, nudged, examples).Score().Cost
		}
		var squares, counts [4]float64
		for k := range weights {
			if l, _, input := shape.Locate(k); input >= 0 {
				slope := (costWith(k, nudge) - costWith(k, -nudge)) / (2 * nudge)
				squares[l] += slope * slope
				counts[l]++
			}
		}
		trainer := trainerAt(shape, weights, examples)
		trainer.Training.Penalty, trainer.Training.PenaltyRate = L2, 1
		layers := trainer.LayerGradients()
		for l := range squares {
			if want := math.Sqrt(squares[l] / counts[l]); want == 0 || !near(layers[l].Size/want, 1, 1e-5) {
				t.Errorf("%s, layer %d: the size is %g, and finite differences give %g", activation, l, layers[l].Size, want)
			}
		}
	}
}

func TestLayerGradientsCountDeadAndSaturatedNeurons(t *testing.T) {
	// The first neuron's sum is always far below zero, the second's far above, and the third's is x₁.
	weights := []float64{0, 0, 0, 0, 1, 0, -9, 9, 0, 1, 1, 1, 0}
	for activation, want := range map[Activation][2]int{ReLU: {1, 0}, Tanh: {0, 2}, Sigmoid: {0, 2}, Linear: {0, 0}} {
		shape := tiny(3)
		shape.Activation = activation
		layers := trainerAt(shape, weights, xorPoints(20)).LayerGradients()
		if got := [2]int{layers[0].Dead, layers[0].Saturated}; got != want || layers[1].Dead+layers[1].Saturated > 0 {
			t.Errorf("%s: got %+v, want %v dead and saturated in the hidden layer", activation, layers, want)
		}
	}
}

func TestRootMeanSquareKeepsTinyAndHugeValues(t *testing.T) {
	for _, size := range []float64{1e-200, 1e200} {
		if got := rootMeanSquare([]float64{size, -size}); !near(got/size, 1, 1e-12) {
			t.Errorf("got %g, want %g", got, size)
		}
	}
	if got := rootMeanSquare([]float64{1, math.NaN()}); !math.IsInf(got, 1) {
		t.Errorf("got %g for an overflow, want +Inf", got)
	}
}
