package lab

import (
	"testing"

	"github.com/chalknet/chalknet/demos"
)

func TestGradientsFollowTheLab(t *testing.T) {
	w := watch(t, `"xor-two-neurons"`)
	w.must(w.ShowView(demos.GradientsView))
	w.look()
	first := w.view.Gradients
	if first == nil || len(first.Layers) != 2 || first.Layers[0].Size <= 0 {
		t.Fatalf("before training the screen has %+v", first)
	}
	w.must(w.Train(40))
	w.run(1000)
	if last := w.view.Gradients; last.Epoch != 40 || last.Layers[0] == first.Layers[0] {
		t.Errorf("after 40 epochs the screen has %+v", last)
	}
	w.Clear()
	w.look()
	if layers := w.view.Gradients.Layers; len(layers) != 0 {
		t.Errorf("with no points the screen has %+v", layers)
	}
	for _, forged := range [][]LayerGradient{nil, {{}}, {{Size: -1}, {}}, {{Dead: 3}, {}}, {{}, {Saturated: -1}}} {
		if (&Gradients{Layers: forged}).check(w.view.Setup) == nil {
			t.Errorf("a recording may hold the gradients %+v", forged)
		}
	}
}

func TestAGradientThatOverflowsSaysSo(t *testing.T) {
	w := watch(t, `{"data": {"points": [[0.5, 0.5, 1]]}, "network": {"hidden": [1, 1, 1, 1, 1, 1], "activation": "linear", "output": "linear"}}`)
	state := w.trainer.State().Clone()
	for k := range state.Weights {
		state.Weights[k] = 1e29
	}
	w.trainer.SetState(state)
	if layer := w.gradients().Layers[0]; layer != (LayerGradient{Overflows: true}) {
		t.Errorf("the first layer is %+v", layer)
	}
}
