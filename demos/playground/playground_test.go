package playground_test

import (
	"encoding/json"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/playground"
	"github.com/chalknet/chalknet/nn"
)

const (
	site     = "https://playground.tensorflow.org/#"
	settings = "activation=relu&batchSize=7&dataset=spiral&learningRate=0.1&regularization=L2&regularizationRate=0.003&noise=15&networkShape=5,3" +
		"&seed=0.12345&showTestData=true&discretize=true&percTrainData=80&x=false&y=true&xTimesY=true&sinX=true&cosX=true&noise_hide=true&playButton_hide=false"
)

func open(t *testing.T, link string) demos.Scene {
	t.Helper()
	scene, err := demos.FromLink(link)
	if err != nil || !playground.IsLink(link) {
		t.Fatalf("%s: %v", link, err)
	}
	return scene
}

func TestABareLinkOpensPlaygroundsDefaults(t *testing.T) {
	scene := open(t, "playground.tensorflow.org")
	network := nn.Shape{Features: []nn.Feature{nn.X1, nn.X2}, Hidden: []int{4, 2}, Activation: nn.Tanh, Output: nn.Tanh, Outputs: 1, Bias: true}
	training := nn.Training{Loss: nn.Squared, Reduction: nn.Mean, Rate: 0.03, Batch: 10, Shuffle: true, Optimizer: nn.SGD, Penalty: nn.NoPenalty}
	if !scene.Network.Equal(network) || scene.Training != training || scene.Range != [2]float64{-6, 6} ||
		scene.Recipe.Shape != "circle" || len(scene.Points) != 250 || len(scene.HeldOut) != 250 || !scene.HideHeldOut || scene.Hard {
		t.Errorf("got %+v", scene.Setup)
	}
	for _, layer := range network.Layers(scene.Start()) {
		if weights := slices.Concat(layer.W...); slices.Min(weights) < -0.5 || slices.Max(weights) > 0.5 || slices.Min(layer.B) != 0.1 || slices.Max(layer.B) != 0.1 {
			t.Errorf("it starts at %+v", layer)
		}
	}
}

func TestEverySettingIsRead(t *testing.T) {
	scene := open(t, site+settings)
	network := nn.Shape{Features: []nn.Feature{nn.X2, nn.X1TimesX2, nn.SinX1}, Hidden: []int{5, 3}, Activation: nn.ReLU, Output: nn.Tanh, Outputs: 1, Bias: true}
	training := nn.Training{Loss: nn.Squared, Reduction: nn.Mean, Rate: 0.1, Batch: 7, Shuffle: true, Optimizer: nn.SGD, Penalty: nn.L2, PenaltyRate: 0.003}
	if !scene.Network.Equal(network) || scene.Training != training || scene.Recipe.Shape != "spiral" || scene.Recipe.Noise != 15 ||
		len(scene.HeldOut) != 100 || !scene.Hard || scene.HideHeldOut || *scene.Controls&(demos.NoiseControl|demos.TrainControl) != demos.TrainControl {
		t.Errorf("got %+v", scene.Setup)
	}
	if other := open(t, strings.Replace(site+settings, "seed=0.12345", "seed=0.5", 1)); slices.Equal(other.Points, scene.Points) || slices.Equal(other.Start(), scene.Start()) {
		t.Error("another seed gave the same points or the same start")
	}
	for _, copied := range []string{
		site + url.QueryEscape(settings), strings.ReplaceAll(site+settings, "&", "&amp;"), " <" + site + settings + ">.\n",
		strings.Replace(site+settings, "#", "%23", 1), strings.Replace(site+settings, "&x", "\r\n&x", 1), "http://course.example/nn/#" + settings,
	} {
		if !reflect.DeepEqual(open(t, copied), scene) {
			t.Errorf("%s opens something else", copied)
		}
	}
	scene = open(t, site+"problem=regression&regDataset=reg-gauss&networkShape=&initZero=true")
	if scene.Network.Output != nn.Linear || len(scene.Network.Hidden) != 0 || len(scene.Points) != 600 || slices.Max(scene.Start()) != 0 {
		t.Errorf("got %+v", scene.Setup)
	}
}

func TestAFaultNamesTheLinksOwnKey(t *testing.T) {
	for link, want := range map[string]string{
		site + "learningRate=fast": "learningRate", site + "learningRate=NaN": "learningRate", site + "networkShape=9": "networkShape",
		site + "dataset=moon": "dataset", site + "x=false&y=false": "feature", site + "noise=%zz": "escape",
		"https://example.com/#top": "not a link to TensorFlow Playground", site + strings.Repeat("a", 9000): "at most 8 KB",
	} {
		if _, err := demos.FromLink(link); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s gave %v, want %s", link, err, want)
		}
	}
}

func FuzzLink(f *testing.F) {
	f.Add(site + settings)
	f.Add(site + "problem=regression&percTrainData=10&networkShape=,1,")
	f.Fuzz(func(t *testing.T, link string) {
		file, err := playground.Scene(link)
		if err != nil {
			return
		}
		scene, err := demos.Parse(file)
		if _, encodeErr := json.Marshal(scene.Setup); err != nil || encodeErr != nil || len(scene.Points) == 0 {
			t.Errorf("the link passed, but its scene did not: %v, %v", err, encodeErr)
		}
	})
}
