package demos

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/nn"
)

func trainer(t *testing.T, name string) (Scene, *nn.Trainer) {
	t.Helper()
	scene, err := BuiltIn(name)
	if err != nil {
		t.Fatal(err)
	}
	trainer := nn.NewTrainer(scene.Network, scene.Training, scene.Seed, nn.State{Weights: scene.Start()})
	trainer.SetExamples(scene.Points)
	trainer.SetHeldOut(scene.HeldOut)
	return scene, trainer
}

func train(t *testing.T, trainer *nn.Trainer, epochs int) nn.Score {
	t.Helper()
	for range epochs {
		if err := trainer.Epoch(); err != nil {
			t.Fatal(err)
		}
	}
	return trainer.Score()
}

func TestEverySceneFileIsListedAndDescribed(t *testing.T) {
	files, err := builtIn.ReadDir("scenes")
	if err != nil || len(files) != len(Names) {
		t.Fatalf("%d files for %d names: %v", len(files), len(Names), err)
	}
	for _, file := range files {
		scene, err := BuiltIn(strings.TrimSuffix(file.Name(), ".json"))
		if err != nil || scene.Title == "" || scene.Notes == "" {
			t.Errorf("%s: title %q, notes %q, error %v", file.Name(), scene.Title, scene.Notes, err)
		}
	}
}

func TestTheDemosGiveTheirResults(t *testing.T) {
	for _, want := range []struct {
		name                         string
		neurons, fewest, most, total int
		lowestCost, highestCost      float64
	}{
		{"blobs", 1, 20, 20, 20, 0, 0.05},
		{"xor-one-neuron", 1, 18, 18, 24, 0.48, 0.50},
		{"xor-two-neurons", 2, 24, 24, 24, 0, 0.05},
		{"xor-stuck", 2, 12, 14, 24, 0.3, 0.5},
		{"xor", 3, 24, 24, 24, 0, 0.03},
		{"circle-two-neurons", 2, 23, 23, 28, 0.2, 0.5},
		{"circle", 3, 28, 28, 28, 0, 0.1},
		{"rate-too-large", 3, 17, 19, 24, 1, 20},
		{"overfitting", 4, 28, 28, 30, 0.2, 0.3},
	} {
		scene, learner := trainer(t, want.name)
		got := train(t, learner, 200)
		if !slices.Equal(scene.Network.Hidden, []int{want.neurons}) || got.Total != want.total ||
			got.Correct < want.fewest || got.Correct > want.most || got.Cost < want.lowestCost || got.Cost > want.highestCost {
			t.Errorf("hidden %v gave %+v, want %+v", scene.Network.Hidden, got, want)
		}
	}
}

func TestTheScenesOfTheAnalysesMakeTheirCase(t *testing.T) {
	for name, want := range map[string]float64{"wave": 0.002, "two-valleys": 0.008, "rare-positives": 0.091, "vanishing-gradients": math.Ln2} {
		if _, learner := trainer(t, name); math.Abs(train(t, learner, 200).Cost-want) > 0.0005 {
			t.Errorf("%s ends at %+v, want a cost of %v", name, learner.Score(), want)
		}
	}

	scene, _ := trainer(t, "vanishing-gradients")
	scene.Network.Activation, scene.Init = nn.ReLU, "he"
	mended := nn.NewTrainer(scene.Network, scene.Training, scene.Seed, nn.State{Weights: scene.Start()})
	mended.SetExamples(scene.Points)
	if got := train(t, mended, 200); got.Correct != 100 {
		t.Errorf("ReLU and He's start scored %+v", got)
	}
}

func TestDemosThatAreComparedShareTheirPoints(t *testing.T) {
	for name, twin := range map[string]string{
		"xor-one-neuron": "xor", "xor-two-neurons": "xor", "xor-stuck": "xor", "rate-too-large": "xor", "circle-two-neurons": "circle",
	} {
		a, _ := trainer(t, name)
		b, _ := trainer(t, twin)
		if !slices.Equal(a.Points, b.Points) || name == "rate-too-large" && !slices.Equal(a.Start(), b.Start()) {
			t.Errorf("%s differs from %s", name, twin)
		}
	}
}

func TestTwoNeuronsSolveXORWithABand(t *testing.T) {
	scene, learner := trainer(t, "xor-two-neurons")
	train(t, learner, 200)
	w := scene.Network.Layers(learner.State().Weights)[0].W
	if sine := math.Sin(math.Atan2(w[0][1], w[0][0]) - math.Atan2(w[1][1], w[1][0])); math.Abs(sine) > 0.15 {
		t.Errorf("the lines %v are not parallel", w)
	}
}

func TestTooLargeARateKeepsJumping(t *testing.T) {
	_, learner := trainer(t, "rate-too-large")
	rises, last := 0, train(t, learner, 100).Cost
	for range 100 {
		cost := train(t, learner, 1).Cost
		if cost > last+0.5 {
			rises++
		}
		last = cost
	}
	if rises < 20 {
		t.Errorf("the cost jumped up only %d times in the last 100 epochs", rises)
	}
}

func TestOverfittingMissesOnlyTheOddPointsAndThenCatchesThem(t *testing.T) {
	scene, learner := trainer(t, "overfitting")
	train(t, learner, 200)
	learner.SetExamples(scene.Points[28:])
	if odd := learner.Score(); odd.Correct != 0 {
		t.Errorf("after 200 epochs the two odd points scored %+v", odd)
	}
	learner.SetExamples(scene.Points)
	if got := train(t, learner, 2000); got.Correct != 30 || got.Cost >= 0.02 {
		t.Errorf("after 2,000 more: %+v", got)
	}
}

func TestTheScenesWithHeldOutPointsMakeTheirCase(t *testing.T) {
	after200 := func(name string) (training, heldOut nn.Score) {
		_, learner := trainer(t, name)
		return train(t, learner, 200), learner.HeldOutScore()
	}
	for _, name := range []string{"spiral", "circle-features"} {
		if _, heldOut := after200(name); heldOut.Total == 0 || 100*heldOut.Correct < 95*heldOut.Total {
			t.Errorf("%s: %+v held out", name, heldOut)
		}
	}
	overfit, overfitHeld := after200("held-out")
	cured, curedHeld := after200("l2-penalty")
	if overfit.Correct <= cured.Correct || curedHeld.Correct <= overfitHeld.Correct || 3*curedHeld.Cost > overfitHeld.Cost {
		t.Errorf("without a penalty %+v and %+v; with one %+v and %+v", overfit, overfitHeld, cured, curedHeld)
	}
}
